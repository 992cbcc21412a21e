//! `cutaway doctor`: tries each thing that cutaway needs from the machine.
//!
//! It does what a real build does, and so gives the very errors and remedies that a build would.

use std::env;
use std::io::{self, IsTerminal};
use std::process::Command;

use base::{Diagnostic, Level};
use native::{Compiler, Emit};
use session::Failure;

use super::commands::error;
use super::flags::Flags;
use super::job::Job;
use super::terminal::Terminal;

const PROGRAM: &str = "fn main() { print!(\"{}\", 6 * 7) }";

/// The viewer has its panes side by side from this width on.
const WIDE_ENOUGH: u16 = 96;

/// What was found, or else what is wrong and what to do about it.
type Finding = Result<String, Failure>;

/// Gives the exit status: 1 if a program cannot be built and run.
pub fn execute(flags: &Flags) -> u8 {
    let mut job = Job::alone("doctor.rs", flags, None);
    job.config.sources.push(("doctor.rs".to_owned(), PROGRAM.into()));
    job.run(|compiler, terminal| {
        let has_llvm =
            report(terminal, "LLVM", native::try_llvm().map(|()| "it loads".to_owned()))?;
        let has_cache = report(terminal, "cache", cache(compiler))?;
        let can_try = has_llvm && has_cache;
        let linked = if can_try {
            linker(compiler)
        } else {
            Err(warning("not tried", "mend what is above first"))
        };
        let is_well = report(terminal, "linker", linked)?;
        report(terminal, "terminal", screen())?;
        report(terminal, "cargo", cargo())?;
        if is_well { Ok(()) } else { Err(error("cutaway cannot build programs here".to_owned())) }
    })
}

/// Says whether all was well.
fn report(terminal: Terminal, subject: &str, finding: Finding) -> Result<bool, Failure> {
    let (verdict, lines) = match finding.as_ref().map_err(Failure::diagnostic) {
        Ok(found) => ("ok", vec![found.clone()]),
        Err(problem) => {
            let remedies = problem.helps.iter().map(|help| format!("remedy: {help}"));
            let story = [&problem.message].into_iter().chain(&problem.notes).cloned();
            (if problem.is_error() { "FAILED" } else { "note" }, story.chain(remedies).collect())
        }
    };
    let lines = lines.iter().flat_map(|text| text.lines());
    let lines: Vec<String> = lines.map(|line| line.replace(char::is_control, " ")).collect();
    terminal.print(&format!("{subject:10}{verdict:8}{}\n", lines.join(&format!("\n{:18}", ""))))?;
    Ok(finding.is_ok())
}

fn cache(compiler: &Compiler) -> Finding {
    compiler.session().check()?;
    Ok(format!("the standard library is in {}", compiler.library_directory()?.display()))
}

fn linker(compiler: &Compiler) -> Finding {
    let unusable = |cause: io::Error| {
        let error = Diagnostic::new(Level::Error, format!("cannot run a new program: {cause}"));
        error.help("set `TMPDIR` to a directory that you can write to and run programs from")
    };
    let directory = tempfile::tempdir().map_err(unusable)?;
    let program = directory.path().join("program");
    compiler.build(&[Emit::Link], Some(&program))?;
    let config = compiler.config();
    let output = config.command_to_run(&program, "program").output();
    let output =
        output.map_err(|cause| config.missing_emulator(&cause).unwrap_or(unusable(cause)))?;
    if output.stdout != b"42" {
        return Err(error(format!("a program was linked, but it went wrong ({})", output.status)));
    }
    Ok("a program was linked, and it ran".to_owned())
}

fn screen() -> Finding {
    let is_capable =
        io::stdout().is_terminal() && env::var_os("TERM").is_some_and(|it| it != "dumb");
    let size = if is_capable { crossterm::terminal::size().ok() } else { None };
    match size {
        None => Err(warning(
            "the output is not a terminal that the viewer can draw on",
            "run `cutaway view` in one that sets `TERM`, or use `cutaway show` and `cutaway export`",
        )),
        Some((columns, _)) if columns < WIDE_ENOUGH => Err(warning(
            &format!("with {columns} columns, the viewer stacks its panes"),
            &format!("widen the window to {WIDE_ENOUGH}"),
        )),
        Some((columns, rows)) => Ok(format!("{columns} columns and {rows} rows")),
    }
}

fn cargo() -> Finding {
    match Command::new("cargo").arg("--version").output() {
        Ok(output) if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout).into()),
        _ => Err(warning(
            "there is none, and packages and exercises need it",
            "install Rust with rustup",
        )),
    }
}

fn warning(message: &str, remedy: &str) -> Failure {
    Diagnostic::new(Level::Warning, message).help(remedy).into()
}
