//! Compares what cutaway does with what is expected.

use std::path::Path;

use anyhow::Result;

use crate::examples::Example;
use crate::oracle::Expected;
use crate::trial::{CompileError, Mode, TIMED_OUT, Trial};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Pass,
    Unsupported,
    RejectedValid,
    WrongError,
    /// One of the checks that `docs/language.md` lists as not built.
    AcceptedInvalid,
    WrongOutput,
    Crash,
    Timeout,
}

impl Verdict {
    pub fn is_a_bug(self) -> bool {
        self >= Verdict::WrongOutput
    }
}

pub fn judge(
    compiler: &Path,
    example: &Example,
    mode: Mode,
    expected: &Expected,
) -> Result<Verdict> {
    let trial = Trial::new(example)?;
    let should_run = matches!(expected, Expected::Runs { .. });
    let is_interpreted = mode == Mode::Interpret && should_run;
    let arguments: &[&str] = match mode {
        Mode::Interpret if should_run => &["run", "--interpret"],
        Mode::Release => &["-O"],
        Mode::Debug | Mode::Interpret => &[],
    };

    let build = trial.compile(compiler, arguments)?;
    let errors = build.errors();
    if build.status == 1 && !errors.is_empty() {
        return Ok(of_errors(&errors, expected));
    }
    if build.status == TIMED_OUT {
        return Ok(Verdict::Timeout);
    }
    // The interpreter ends with the status of the program.
    if build.status != 0 && !is_interpreted {
        return Ok(Verdict::Crash);
    }

    let Expected::Runs { status, stdout } = expected else { return Ok(Verdict::AcceptedInvalid) };
    let run = if is_interpreted { build } else { trial.run()? };
    let prints_the_same = stdout.as_ref().is_none_or(|it| *it == trial.comparable(&run.stdout));
    Ok(match run.status {
        TIMED_OUT => Verdict::Timeout,
        found if found == *status && prints_the_same => Verdict::Pass,
        _ => Verdict::WrongOutput,
    })
}

/// The verdict on a compiler that has refused the example.
fn of_errors(errors: &[CompileError], expected: &Expected) -> Verdict {
    let has_code = |code| errors.iter().any(|error| error.code.as_ref() == Some(code));
    let is_unsupported = errors.iter().any(|error| error.message.starts_with("unsupported:"));
    match expected {
        Expected::Rejected { code } if has_code(code) => Verdict::Pass,
        _ if is_unsupported => Verdict::Unsupported,
        Expected::Rejected { .. } => Verdict::WrongError,
        Expected::Runs { .. } | Expected::Nothing => Verdict::RejectedValid,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_expected_code_passes() {
        let expected = Expected::Rejected { code: "E0502".to_owned() };
        let verdict = |code: &str| {
            let error = CompileError { code: Some(code.to_owned()), message: String::new() };
            of_errors(&[error], &expected)
        };
        assert_eq!(verdict("E0502"), Verdict::Pass);
        assert_eq!(verdict("E0499"), Verdict::WrongError);
    }
}
