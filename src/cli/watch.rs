//! `cutaway check --watch`. One compiler lives on, so each check redoes only what the edit affects.

use std::thread;
use std::time::{Duration, Instant};

use native::Compiler;
use session::Failure;

use super::terminal::Terminal;

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// Returns only if the program cannot be read at the start, or the output cannot be written.
pub fn watch(compiler: &mut Compiler, terminal: Terminal) -> Result<(), Failure> {
    compiler.session().source()?;
    loop {
        let start = Instant::now();
        let outcome = compiler.session().check();
        let (milliseconds, reruns) =
            (start.elapsed().as_millis(), compiler.session().cx().reruns());
        terminal.report_all(compiler, &outcome);
        let verdict = if outcome.is_ok() { "no errors" } else { "failed" };
        let bodies = reruns.iter().filter(|&&query| query == "typeck").count();
        terminal.print(&format!(
            "{verdict} in {milliseconds} ms; queries run again: {}; bodies typechecked again: {bodies}\n",
            reruns.len()
        ))?;
        while !compiler.reload_if_edited() {
            thread::sleep(BETWEEN_LOOKS);
        }
    }
}
