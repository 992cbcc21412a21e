//! What each subcommand asks of the compiler.

use std::path::Path;

use base::{Diagnostic, Level};
use native::{Against, Compiler, Config};
use session::Failure;
use show::{AsmDetail, MirForm, Selection, View};

use super::arguments::{Arguments, Command, Dataflow, Graph, Program, Run, Show};
use super::job::Job;
use super::running::run;
use super::terminal::{Terminal, to_stderr};
use super::viewing::Viewing;
use super::watch::watch;
use super::{doctor, manual};
use crate::api::Tool;

/// Gives the exit status.
pub fn execute(arguments: Arguments, tool: Option<&Tool>) -> u8 {
    let Some(command) = &arguments.command else { return arguments.compile.execute(tool) };
    let compiling = |program: &Program| Job::new(&program.flags, &program.file, tool);
    let viewing = |view: &Viewing| view.job(tool);

    match command {
        Command::Check(request) if request.watch => compiling(&request.program).run(watch),
        Command::Check(request) => check(compiling(&request.program)),
        Command::Show(request) => show(request, compiling(&request.program)),
        Command::Run(request) if request.interpret || request.trace => {
            interpret(request, compiling(&request.program))
        }
        Command::Run(request) => run(request, compiling(&request.program).one_shot()),
        Command::View(request) => viewing(request).run(|compiler, _| request.run(compiler)),
        Command::Export(request) => viewing(&request.view).run(|compiler, _| request.run(compiler)),
        Command::Learn(request) => request.execute(),
        Command::Doctor(flags) => doctor::execute(flags),
        Command::Completions { shell } => manual::completions(*shell),
        Command::Man { directory } => manual::pages(directory),
    }
}

fn check(job: Job) -> u8 {
    job.one_shot().run(|compiler, _| compiler.session().check())
}

fn show(request: &Show, mut job: Job) -> u8 {
    // What an edit costs is shown for the units that an incremental build would have.
    if request.after.is_some() {
        job.config.codegen_units.get_or_insert(Config::INCREMENTAL_UNITS);
    }
    job.config.watched_input = request.stdin.clone();
    job.run(|compiler, terminal| {
        if request.stdin.is_some() && !request.stage.is_a_run() {
            let misplaced = "`--stdin` goes with the stages `interpret` and `memory`";
            return Err(Failure::usage(Diagnostic::new(Level::Error, misplaced)));
        }
        if let Some(new) = &request.after {
            if request.stage != View::Queries {
                let misplaced = "`--after` goes with the stage `queries`";
                return Err(Failure::usage(Diagnostic::new(Level::Error, misplaced)));
            }
            compiler.edit_to(new)?;
        }
        print_view(request, compiler, terminal)?;
        // An early stage can be shown for a program with errors, but the command still fails.
        compiler.session().stop_on_errors()
    })
}

fn print_view(request: &Show, compiler: &Compiler, terminal: Terminal) -> Result<(), Failure> {
    let selection = selection(request);
    if request.json {
        let json = show::json(compiler.session(), request.stage, &selection)?;
        return terminal.print(&format!("{json}\n"));
    }

    let mut listing = match request.against.as_deref().map(Against::named) {
        Some(against) => {
            let diff = compiler.compare(request.stage, &selection, &against, request.all)?;
            show::side_by_side(&diff)
        }
        None => show::listing(compiler.session(), request.stage, &selection)?,
    };
    if request.why && request.stage == View::Asm {
        show::add_instruction_meanings(&mut listing);
    }
    if !request.html {
        show::fold_repeated_reasons(request.stage, &mut listing);
        return terminal.print_listing(&listing, request.why, request.all);
    }
    if request.all {
        for line in &mut listing.lines {
            line.noise = None;
        }
    }
    terminal.print(&tui::web_fragment(compiler, &listing)?)
}

fn selection(request: &Show) -> Selection {
    let all = request.all;
    let as_graph = request.graph.map(|graph| match graph {
        Graph::Text => MirForm::TextGraph { all },
        Graph::Dot => MirForm::DotGraph { all },
    });
    let with_facts = request.dataflow.map(|analysis| match analysis {
        Dataflow::Liveness => MirForm::Liveness,
        Dataflow::Initialized => MirForm::Initialized,
    });
    let shows_reasons = request.why || request.html;
    Selection {
        syntax: request.syntax.map(Into::into),
        detail: if shows_reasons { AsmDetail::Reasons } else { AsmDetail::Arrows },
        function: request.function.clone(),
        line: request.line,
        visit: request.visit,
        unfolds: all && request.stage == View::Memory,
        pass: request.pass.clone(),
        step: request.step.clone(),
        variable: request.variable.clone(),
        form: as_graph.or(with_facts),
    }
}

fn interpret(request: &Run, job: Job) -> u8 {
    let mut status = None;
    let failure = job.run(|compiler, terminal| {
        // Warnings come before anything that the program prints.
        compiler.session().check()?;
        for warning in compiler.take_diagnostics() {
            terminal.report(compiler, &warning);
        }

        // The program's name is what one would type to start its executable.
        let name = Path::new(".").join(request.program.file.trim_end_matches(".rs")).into();
        let arguments = [vec![name], request.args.clone()].concat();
        let mut print = |line: &str| to_stderr(&(line.replace(char::is_control, " ") + "\n"));
        let ending = compiler.interpret(arguments, request.trace.then_some(&mut print))?;
        for found in &ending.diagnostics {
            terminal.report(compiler, found);
        }
        status = Some(ending.status);
        Ok(())
    });
    status.unwrap_or(failure)
}

pub fn error(message: String) -> Failure {
    Diagnostic::new(Level::Error, message).into()
}
