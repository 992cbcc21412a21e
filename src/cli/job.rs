//! What every subcommand that compiles has in common: a compiler is made from the flags, it does
//! some work, and then its diagnostics are printed.

use std::path::PathBuf;

use native::{Compiler, Config};
use session::Failure;

use super::flags::Flags;
use super::terminal::{Terminal, to_stderr};
use crate::api::Tool;

pub struct Job {
    pub config: Config,
    pub terminal: Terminal,
    tool: Option<Tool>,
    /// Where to write the timings, if they are wanted.
    trace: Option<PathBuf>,
}

impl Job {
    pub fn new(flags: &Flags, file: &str, tool: Option<&Tool>) -> Job {
        let config = flags.config(file);
        let usual_trace = || format!("{}.trace.json", config.stem()).into();
        Job {
            trace: flags.timings.clone().map(|chosen| chosen.unwrap_or_else(usual_trace)),
            terminal: Terminal::new(flags),
            tool: tool.cloned(),
            config,
        }
    }

    /// For work that neither follows edits nor shows a stage.
    pub fn one_shot(mut self) -> Job {
        self.config.mode = query::Mode::OneShot;
        self
    }

    /// Does the work, prints every diagnostic, and gives the exit status.
    pub fn run(self, work: impl FnOnce(&mut Compiler, Terminal) -> Result<(), Failure>) -> u8 {
        let Job { mut config, terminal, tool, trace } = self;
        if config.input == "-"
            && let Err(failure) = config.read_standard_input()
        {
            terminal.report_failure(&failure);
            return failure.exit_status();
        }

        let mut compiler = match tool {
            Some(tool) => tool.compiler(config, Box::new(terminal)),
            None => Compiler::with_callbacks(config, Box::new(terminal)),
        };
        let timing = trace.map(|trace| (compiler.start_timing(), trace));

        let mut outcome = work(&mut compiler, terminal);
        if let Some((started, trace)) = timing {
            let table = compiler.finish_timing(started, &trace);
            outcome = outcome.and(table.map(|table| to_stderr(&table)));
        }
        terminal.report_all(&compiler, &outcome);
        // The process is about to end, which frees everything at once.
        std::mem::forget(compiler);
        outcome.map_or_else(|failure| failure.exit_status(), |()| 0)
    }
}
