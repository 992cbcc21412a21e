//! What every subcommand that compiles has in common: a compiler is made from the flags, it does
//! some work, and then its diagnostics are printed.

use std::path::PathBuf;

use base::Symbol;
use hir::HirQueries;
use native::{Compiler, Config};
use session::{Failure, Fallible};

use super::flags::Flags;
use super::package::{self, Crate, Request, Subject};
use super::terminal::{Terminal, to_stderr};
use crate::api::Tool;

pub struct Job {
    pub config: Config,
    /// The file that the user has named, if it is not the root of its crate.
    pub file: Option<Symbol>,
    /// Whether only expansion can tell if that file is part of the build.
    is_file_in_doubt: bool,
    pub terminal: Terminal,
    tool: Option<Tool>,
    /// Where to write the timings, if they are wanted.
    trace: Option<PathBuf>,
}

/// What a subcommand needs of the crates below its own, in a package.
#[derive(Clone, Copy, PartialEq)]
pub enum Needs {
    Nothing,
    Dependencies,
    /// The same, unless the crate is a library, which is refused without them.
    SomethingToRun,
    /// The same. But if the user has named no crate, and a library of theirs has errors, it is that
    /// library which they will want to see.
    SomethingToSee,
}

impl Job {
    pub fn new(flags: &Flags, config: Config, tool: Option<&Tool>) -> Job {
        let usual_trace = || format!("{}.trace.json", config.stem()).into();
        Job {
            trace: flags.timings.clone().map(|chosen| chosen.unwrap_or_else(usual_trace)),
            terminal: Terminal::new(flags),
            tool: tool.cloned(),
            file: None,
            is_file_in_doubt: false,
            config,
        }
    }

    pub fn alone(file: &str, flags: &Flags, tool: Option<&Tool>) -> Job {
        Job::new(flags, flags.config(file), tool)
    }

    /// For a lone file, or for the one crate of a package that the request means.
    pub fn open(request: &Request, needs: Needs, tool: Option<&Tool>) -> Fallible<Job> {
        match request.subject()? {
            Subject::LoneFile(file) => Ok(Job::alone(file, request.flags, tool)),
            Subject::Crates(crates) => Job::of(&Crate::main_one(crates)?, request, needs, tool),
        }
    }

    pub fn of(
        chosen: &Crate,
        request: &Request,
        needs: Needs,
        tool: Option<&Tool>,
    ) -> Fallible<Job> {
        let is_named = request.file.is_some() || request.package.names_a_crate();
        let config = match needs {
            Needs::Nothing => chosen.unbuilt(),
            Needs::SomethingToRun if chosen.is_a_library() => chosen.unbuilt(),
            Needs::SomethingToSee if !is_named => {
                let built = chosen.build()?;
                match built.broken_library {
                    Some(broken) => broken.build()?.config,
                    None => built.config,
                }
            }
            Needs::Dependencies | Needs::SomethingToRun | Needs::SomethingToSee => {
                chosen.build()?.config
            }
        };

        let file = chosen.file_in(&config);
        let is_file_in_doubt = needs != Needs::Nothing && chosen.may_leave_file_out();
        Ok(Job { file, is_file_in_doubt, ..Job::new(request.flags, config, tool) })
    }

    /// The file that the program reads as its standard input, while a stage shows it running.
    pub fn reading(mut self, input: Option<&str>) -> Job {
        self.config.watched_input = input.map(|path| self.config.name_for(path));
        self
    }

    /// What one would type to start the program's executable.
    pub fn program_name(&self) -> String {
        if self.config.upstream.is_some() {
            return self.config.stem().to_owned();
        }
        self.config.input.trim_end_matches(".rs").to_owned()
    }

    /// For work that neither follows edits nor shows a stage.
    pub fn one_shot(mut self) -> Job {
        self.config.mode = query::Mode::OneShot;
        self
    }

    /// Does the work, prints every diagnostic, and gives the exit status.
    pub fn run(self, work: impl FnOnce(&mut Compiler, Terminal) -> Result<(), Failure>) -> u8 {
        let Job { mut config, terminal, tool, trace, file, is_file_in_doubt } = self;
        if config.input == "-"
            && let Err(failure) = config.read_standard_input()
        {
            return terminal.give_up(&failure);
        }

        let mut compiler = match tool {
            Some(tool) => tool.compiler(config, Box::new(terminal)),
            None => Compiler::with_callbacks(config, Box::new(terminal)),
        };
        let timing = trace.map(|trace| (compiler.start_timing(), trace));

        let checked = match file {
            Some(file) if is_file_in_doubt => require_compiled(file, &compiler),
            Some(_) | None => Ok(()),
        };
        let mut outcome = checked.and_then(|()| work(&mut compiler, terminal));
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

/// A file that is no part of this build would seem to have no errors.
fn require_compiled(file: Symbol, compiler: &Compiler) -> Fallible<()> {
    compiler.session().with_queries(|cx| drop(cx.resolved()))?;
    // If the crate has errors, those come first.
    let is_sound = compiler.session().stop_on_errors().is_ok();
    if is_sound && !compiler.input_names().contains(&file) {
        return Err(package::left_out(file));
    }
    Ok(())
}
