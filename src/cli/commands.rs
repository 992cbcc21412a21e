//! What each subcommand asks of the compiler.

use std::path::Path;

use base::{Diagnostic, Level};
use native::{Compiler, Config};
use session::Failure;
use show::{MirForm, Selection, View};

use super::arguments::{Arguments, Command, Program, Run, Show};
use super::job::Job;
use super::running::run;
use super::terminal::{Terminal, to_stderr};
use super::viewing::Viewing;
use super::watch::watch;
use super::{doctor, manual};
use crate::api::Tool;

/// Gives the exit status.
pub fn execute(arguments: Arguments, tool: Option<&Tool>) -> u8 {
    let program = |it: &Program| Job::new(&it.flags, &it.file, tool);
    let view = |it: &Viewing| Job::new(&it.flags, it.file_and_line().0, tool);
    match &arguments.command {
        None => arguments.compile.execute(tool),
        Some(Command::Check(request)) if request.watch => program(&request.program).run(watch),
        Some(Command::Check(request)) => {
            program(&request.program).one_shot().run(|compiler, _| compiler.session().check())
        }
        Some(Command::Show(request)) => {
            let mut job = program(&request.program);
            if request.after.is_some() {
                job.config.codegen_units.get_or_insert(Config::INCREMENTAL_UNITS);
            }
            job.run(|compiler, terminal| show(request, compiler, terminal))
        }
        Some(Command::Run(request)) if request.interpret || request.trace => {
            interpret(request, program(&request.program))
        }
        Some(Command::Run(request)) => run(request, program(&request.program).one_shot()),
        Some(Command::View(request)) => view(request).run(|it, _| request.run(it)),
        Some(Command::Export(request)) => view(&request.view).run(|it, _| request.run(it)),
        Some(Command::Learn(request)) => request.execute(),
        Some(Command::Doctor(flags)) => doctor::execute(flags),
        Some(Command::Completions { shell }) => manual::completions(*shell),
        Some(Command::Man { directory }) => manual::pages(directory),
    }
}

fn show(request: &Show, compiler: &mut Compiler, terminal: Terminal) -> Result<(), Failure> {
    let Show { function, line, pass, graph, dataflow, .. } = request;
    let form = graph.as_deref().or(dataflow.as_deref()).map(|name| match name {
        "text" => MirForm::TextGraph { all: request.all },
        "dot" => MirForm::DotGraph { all: request.all },
        "liveness" => MirForm::Liveness,
        _ => MirForm::Initialized,
    });
    let selection = Selection { function: function.clone(), line: *line, pass: pass.clone(), form };
    if let Some(new) = &request.after {
        if request.stage != View::Queries {
            let misplaced =
                Diagnostic::new(Level::Error, "`--after` goes with the stage `queries`");
            return Err(Failure::Usage(Box::new(misplaced)));
        }
        compiler.edit_to(new)?;
    }
    if request.json {
        terminal
            .print(&format!("{}\n", show::json(compiler.session(), request.stage, &selection)?))?;
    } else if request.html {
        let mut listing = show::listing(compiler.session(), request.stage, &selection)?;
        listing.lines.iter_mut().filter(|_| request.all).for_each(|line| line.noise = None);
        terminal.print(&tui::web_fragment(compiler, &listing)?)?;
    } else {
        terminal.print_listing(
            &show::listing(compiler.session(), request.stage, &selection)?,
            request.why,
            request.all,
        )?;
    }
    compiler.session().stop_on_errors()
}

fn interpret(request: &Run, job: Job) -> u8 {
    let mut status = None;
    let failure = job.run(|compiler, terminal| {
        // Warnings come before anything that the program prints.
        compiler.session().check()?;
        compiler.take_diagnostics().iter().for_each(|found| terminal.report(compiler, found));
        // The program's name is what one would type to start its executable.
        let name = Path::new(".").join(request.program.file.trim_end_matches(".rs")).into();
        let arguments = [vec![name], request.args.clone()].concat();
        let mut print = |line: &str| to_stderr(&(line.replace(char::is_control, " ") + "\n"));
        let ending = compiler.interpret(arguments, request.trace.then_some(&mut print))?;
        ending.diagnostics.iter().for_each(|found| terminal.report(compiler, found));
        status = Some(ending.status);
        Ok(())
    });
    status.unwrap_or(failure)
}

pub fn error(message: String) -> Failure {
    Diagnostic::new(Level::Error, message).into()
}
