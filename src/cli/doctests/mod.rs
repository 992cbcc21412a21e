//! Runs the examples in a library's documentation, when cargo has cutaway as its `RUSTDOC`.
//!
//! rustdoc would give each example to rustc, which cannot read a library that cutaway has compiled.
//! So cutaway does that job too. `examples` finds them, `program` makes each a whole program, and
//! here each is compiled and run as a test.

mod examples;
mod program;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use base::{StageId, Symbol};
use clap::Args;
use libtest_mimic::{Failed, Trial};
use native::{Compiler, Config, Emit};
use session::{Failure, Fallible};
use show::ErrorFormat;

use super::STACK_SIZE;
use super::terminal::Terminal;
use examples::{Example, Expectation};

/// The flags of rustdoc that rustc lacks. cargo always passes the first.
#[derive(Args)]
pub struct DocTests {
    #[arg(long, hide = true, requires = "test")]
    test_run_directory: Option<PathBuf>,
    #[arg(long, hide = true, requires = "test_run_directory", allow_hyphen_values = true)]
    test_args: Vec<String>,
    /// The *runner* that cargo has been given for the target, such as an emulator.
    #[arg(long, hide = true, requires = "test_run_directory")]
    test_runtool: Option<String>,
    #[arg(long, hide = true, requires = "test_runtool", allow_hyphen_values = true)]
    test_runtool_arg: Vec<String>,
}

/// What all the examples of one library have in common.
#[derive(Clone)]
struct Bench {
    library: Config,
    directory: PathBuf,
    captures: bool,
    /// A program and its arguments, which run each example. It may be empty.
    runner: Vec<String>,
}

impl DocTests {
    pub fn are_wanted(&self) -> bool {
        self.test_run_directory.is_some()
    }

    /// Gives the exit status.
    pub fn execute(&self, config: Config, terminal: Terminal) -> u8 {
        let library = Config { test: false, lint_levels: Vec::new(), ..config };
        let mut documented = library.clone();
        documented.cfg.extend(["doc", "doctest"].map(|name| (name.to_owned(), None)));
        let compiler = Compiler::new(documented);
        let examples = match find_examples(&compiler) {
            Ok(examples) => examples,
            Err(failure) => {
                terminal.report_all(&compiler, &Err(failure.clone()));
                return failure.exit_status();
            }
        };

        let words = self.test_args.iter().flat_map(|words| words.split_whitespace());
        let arguments = libtest_mimic::Arguments::from_iter(["doctests"].into_iter().chain(words));
        let directory = self.test_run_directory.clone().unwrap_or_default();
        let runner = self.test_runtool.iter().chain(&self.test_runtool_arg).cloned().collect();
        let bench = Bench { library, directory, captures: !arguments.nocapture, runner };
        let trials = examples.into_iter().map(|example| bench.clone().trial(example)).collect();
        if libtest_mimic::run(&arguments, trials).has_failed() { 101 } else { 0 }
    }
}

/// Under `cfg(doc)` a crate may hold code for other systems, whose names mean nothing here.
fn find_examples(compiler: &Compiler) -> Fallible<Vec<Example>> {
    let session = compiler.session();
    let examples = session.with_queries(examples::of_crate)?;

    let is_fatal =
        |(found, stage): (base::Diagnostic, StageId)| found.is_error() && stage != StageId::Resolve;
    if session.finders().into_iter().any(is_fatal) {
        session.stop_on_errors()?;
    }
    Ok(examples)
}

impl Bench {
    fn trial(self, example: Example) -> Trial {
        let (name, is_ignored) = (example.name(), example.tags.is_ignored);
        let run = move || stacker::grow(STACK_SIZE, || self.try_out(&example));
        Trial::test(name, run).with_ignored_flag(is_ignored)
    }

    fn try_out(&self, example: &Example) -> Result<(), Failed> {
        let scratch = tempfile::Builder::new().prefix("cutaway-doctest-").tempdir()?;
        let executable = scratch.path().join("example");
        let compiler = Compiler::new(self.config_for(example));
        let built = compiler.build(&[Emit::Link], Some(&executable));

        match (example.tags.expectation, built) {
            (Expectation::IsRefused, Ok(())) => {
                Err("it compiled, but is marked `compile_fail`".into())
            }
            (Expectation::IsRefused, Err(failure)) if is_a_verdict(&compiler, &failure) => Ok(()),
            (_, Err(failure)) => Err(report(&compiler, &failure).into()),
            (Expectation::Compiles, Ok(())) => Ok(()),
            (Expectation::Succeeds | Expectation::Panics, Ok(())) => self.run(&executable, example),
        }
    }

    fn config_for(&self, example: &Example) -> Config {
        // It is beside the real file, for `include_str!`, and is shown under that file's name.
        let input = format!("{}.example", example.file);
        let edition = example.tags.edition.unwrap_or(self.library.edition);
        let text = program::around(example, Symbol::new(&self.library.crate_name()), edition);
        Config {
            remapped_paths: vec![(input.clone().into(), example.file.as_str().into())],
            sources: vec![(input.clone(), text.into_bytes())],
            input,
            crate_name: Some("rust_out".to_owned()),
            crate_types: Vec::new(),
            edition,
            test: example.tags.has_harness,
            mode: query::Mode::OneShot,
            ..self.library.clone()
        }
    }

    fn command_for(&self, executable: &Path) -> Command {
        let Some((runner, arguments)) = self.runner.split_first() else {
            return self.library.command_to_run(executable, &executable.to_string_lossy());
        };
        let mut command = Command::new(runner);
        command.args(arguments).arg(executable);
        command
    }

    fn run(&self, executable: &Path, example: &Example) -> Result<(), Failed> {
        let mut program = self.command_for(executable);
        if !self.captures {
            program.stdout(Stdio::inherit()).stderr(Stdio::inherit());
        }
        let output = program.current_dir(&self.directory).output().map_err(|cause| {
            let missing = self.library.missing_emulator(&cause).filter(|_| self.runner.is_empty());
            missing.map_or(cause.to_string(), |missing| missing.message)
        })?;

        let should_panic = example.tags.expectation == Expectation::Panics;
        match (should_panic, output.status.success()) {
            (false, true) | (true, false) => Ok(()),
            (true, true) => Err("it ran to its end, but is marked `should_panic`".into()),
            (false, false) => {
                let printed =
                    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
                Err(format!("it failed ({})\n{printed}", output.status).into())
            }
        }
    }
}

/// Whether the program is wrong. A gap in cutaway, or a missing linker, does not show that.
fn is_a_verdict(compiler: &Compiler, failure: &Failure) -> bool {
    let is_a_mistake =
        |found: &base::Diagnostic| found.is_error() && !found.message.starts_with("unsupported:");
    matches!(failure, Failure::Error(_)) && compiler.diagnostics().iter().any(is_a_mistake)
}

fn report(compiler: &Compiler, failure: &Failure) -> String {
    let mut all = compiler.diagnostics();
    all.push(failure.diagnostic().clone());
    all.iter()
        .map(|found| show::render(compiler.session(), found, ErrorFormat::Human, false))
        .collect()
}
