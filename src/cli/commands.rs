//! What each subcommand asks of the compiler.

use std::path::Path;

use base::{Diagnostic, Level};
use driver::{Compiler, Config, Failure, MirView, Selection, Stage};

use super::arguments::{Arguments, Command, Program, Run, Show};
use super::job::Job;
use super::running::run;
use super::terminal::{Terminal, to_stderr};
use super::viewing::View;
use super::watch::watch;
use super::{doctor, manual};
use crate::api::Tool;

/// Gives the exit status.
pub fn execute(arguments: Arguments, tool: Option<&Tool>) -> u8 {
    let program = |it: &Program| Job::new(&it.flags, &it.file, tool);
    let view = |it: &View| Job::new(&it.flags, it.file_and_line().0, tool);
    match &arguments.command {
        None => arguments.compile.execute(tool),
        Some(Command::Check(request)) if request.watch => program(&request.program).run(watch),
        Some(Command::Check(request)) => {
            program(&request.program).one_shot().run(|it, _| it.check())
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
    let view = graph.as_deref().or(dataflow.as_deref()).map(|name| match name {
        "text" => MirView::TextGraph { all: request.all },
        "dot" => MirView::DotGraph { all: request.all },
        "liveness" => MirView::Liveness,
        _ => MirView::Initialized,
    });
    let selection = Selection { function: function.clone(), line: *line, pass: pass.clone(), view };
    if let Some(new) = &request.after {
        if request.stage != Stage::Queries {
            let misplaced =
                Diagnostic::new(Level::Error, "`--after` goes with the stage `queries`");
            return Err(Failure::Usage(Box::new(misplaced)));
        }
        compiler.edit_to(new)?;
    }
    if request.json {
        terminal.print(&format!("{}\n", compiler.json(request.stage, &selection)?))?;
    } else if request.html {
        let mut listing = compiler.listing(request.stage, &selection)?;
        listing.lines.iter_mut().filter(|_| request.all).for_each(|line| line.noise = None);
        terminal.print(&tui::web_fragment(compiler, &listing)?)?;
    } else {
        terminal.print_listing(
            &compiler.listing(request.stage, &selection)?,
            request.why,
            request.all,
        )?;
    }
    compiler.stop_on_errors()
}

fn interpret(request: &Run, job: Job) -> u8 {
    let mut status = None;
    let failure = job.run(|compiler, terminal| {
        // Warnings come before anything that the program prints.
        compiler.check()?;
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
