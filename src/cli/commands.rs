//! What each subcommand asks of the compiler.

use std::path::Path;

use base::{Diagnostic, Level};
use native::{Against, Compiler, Config};
use session::Failure;
use show::{AsmDetail, MirForm, Selection, View};

use super::arguments::{Arguments, Command, Dataflow, Graph, Run, Show};
use super::job::{Job, Needs};
use super::package::{self, Request, Subject};
use super::running::run;
use super::terminal::{Terminal, to_stderr};
use super::viewing::Viewing;
use super::watch::watch;
use super::{doctor, manual};
use crate::api::Tool;

/// Gives the exit status.
pub fn execute(arguments: Arguments, tool: Option<&Tool>) -> u8 {
    let Some(command) = &arguments.command else { return arguments.compile.execute(tool) };
    match command {
        Command::Check(request) if request.watch => {
            with_job(&request.program.request(), Needs::Dependencies, tool, |job| job.run(watch))
        }
        Command::Check(request) => check(&request.program.request(), tool),
        Command::Show(request) => {
            with_job(&request.program.request(), needs_of(request), tool, |job| show(request, job))
        }
        Command::Run(request) => {
            let start = if request.interpret || request.trace { interpret } else { run };
            with_job(&request.program.request(), Needs::SomethingToRun, tool, |job| {
                start(request, job)
            })
        }
        Command::View(view) => {
            with_job(&view.request(), Viewing::needs(), tool, |job| view.execute(job))
        }
        Command::Export(export) => {
            with_job(&export.view.request(), Needs::SomethingToSee, tool, |job| export.execute(job))
        }
        Command::Build(_) => become_cargo("build"),
        Command::Test(_) => become_cargo("test"),
        Command::Bench(_) => become_cargo("bench"),
        Command::Learn(request) => request.execute(),
        Command::Doctor(flags) => doctor::execute(flags),
        Command::Completions { shell } => manual::completions(*shell),
        Command::Man { directory } => manual::pages(directory),
    }
}

fn with_job(
    request: &Request,
    needs: Needs,
    tool: Option<&Tool>,
    work: impl FnOnce(Job) -> u8,
) -> u8 {
    match Job::open(request, needs, tool) {
        Ok(job) => work(job),
        Err(failure) => Terminal::new(request.flags).give_up(&failure),
    }
}

fn become_cargo(subcommand: &str) -> u8 {
    Terminal::usual().give_up(&package::pass_on(subcommand))
}

/// In a package, checks each crate that `cargo check` would, until one fails.
fn check(request: &Request, tool: Option<&Tool>) -> u8 {
    let check_one = |job: Job| job.one_shot().run(|compiler, _| compiler.session().check());
    let check_all = || {
        let crates = match request.subject()? {
            Subject::LoneFile(file) => return Ok(check_one(Job::alone(file, request.flags, tool))),
            Subject::Crates(crates) => crates,
        };
        for chosen in &crates {
            let status = check_one(Job::of(chosen, request, Needs::Dependencies, tool)?);
            if status != 0 {
                return Ok(status);
            }
        }
        Ok(0)
    };
    check_all().unwrap_or_else(|failure| Terminal::new(request.flags).give_up(&failure))
}

/// Tokens and the AST need no other crate, unless a function must be found by its name.
fn needs_of(request: &Show) -> Needs {
    let is_of_the_text = matches!(request.stage, View::Tokens | View::Ast);
    if is_of_the_text && request.function.is_none() { Needs::Nothing } else { Needs::Dependencies }
}

fn show(request: &Show, mut job: Job) -> u8 {
    // What an edit costs is shown for the units that an incremental build would have.
    if request.after.is_some() {
        job.config.codegen_units.get_or_insert(Config::INCREMENTAL_UNITS);
    }
    let selection = Selection { file: job.file, ..selection(request) };
    job.reading(request.stdin.as_deref()).run(|compiler, terminal| {
        if request.stdin.is_some() && !request.stage.is_a_run() {
            let misplaced = "`--stdin` goes with the stages `interpret` and `memory`";
            return Err(Failure::usage(Diagnostic::new(Level::Error, misplaced)));
        }
        if let Some(new) = &request.after {
            if request.stage != View::Queries {
                let misplaced = "`--after` goes with the stage `queries`";
                return Err(Failure::usage(Diagnostic::new(Level::Error, misplaced)));
            }
            compiler.edit_to(selection.file, new)?;
        }
        print_view(request, &selection, compiler, terminal)?;
        // An early stage can be shown for a program with errors, but the command still fails.
        compiler.session().stop_on_errors()
    })
}

fn print_view(
    request: &Show,
    selection: &Selection,
    compiler: &Compiler,
    terminal: Terminal,
) -> Result<(), Failure> {
    if request.json {
        let json = show::json(compiler.session(), request.stage, selection)?;
        return terminal.print(&format!("{json}\n"));
    }

    let mut listing = match request.against.as_deref().map(Against::named) {
        Some(against) => {
            let diff = compiler.compare(request.stage, selection, &against, request.all)?;
            show::side_by_side(&diff)
        }
        None => show::listing(compiler.session(), request.stage, selection)?,
    };
    if request.why && request.stage == View::Asm {
        show::add_instruction_meanings(compiler.config().target.arch, &mut listing);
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
    terminal.print(&tui::web_fragment(compiler, selection.file, &listing)?)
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
        file: None,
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
    let name = Path::new(".").join(job.program_name()).into();
    let mut status = None;
    let failure = job.run(|compiler, terminal| {
        // Warnings come before anything that the program prints.
        compiler.session().check()?;
        for warning in compiler.take_diagnostics() {
            terminal.report(compiler, &warning);
        }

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
