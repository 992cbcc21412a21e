//! What each subcommand asks of the compiler.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command as Process;

use base::{Diagnostic, Level};
use driver::{Compiler, Config, Emit, Failure, MirView, Selection, Stage};

use crate::arguments::{Arguments, Command, Program, Run, Show};
use crate::flags::Flags;
use crate::terminal::{Terminal, to_stderr};
use crate::viewing::View;
use crate::watch::watch;

/// Gives the exit status.
pub fn execute(arguments: Arguments) -> u8 {
    match &arguments.command {
        None => compile(&arguments),
        Some(Command::Check(request)) => with_program(&request.program, |compiler, terminal| {
            if request.watch { watch(compiler, terminal) } else { compiler.check() }
        }),
        Some(Command::Show(request)) => {
            let Program { file, flags } = &request.program;
            let mut config = flags.config(file);
            if request.after.is_some() {
                config.codegen_units.get_or_insert(Config::INCREMENTAL_UNITS);
            }
            with_compiler(flags, config, |compiler, terminal| show(request, compiler, terminal))
        }
        Some(Command::Run(request)) if request.interpret || request.trace => interpret(request),
        Some(Command::Run(request)) => run(request),
        Some(Command::View(request)) => with_view(request, |_, _| request.run()),
        Some(Command::Export(request)) => {
            with_view(&request.view, |compiler, _| request.run(compiler))
        }
    }
}

fn compile(arguments: &Arguments) -> u8 {
    if let Some(explanation) = arguments.explain {
        return Terminal::new(&arguments.flags).print(&explanation.to_string()).map_or(1, |()| 0);
    }
    let mut config = arguments.flags.config(arguments.file.as_deref().unwrap_or_default());
    if arguments.emit.iter().any(|kind| kind.needs_one_unit()) {
        config.codegen_units = Some(1);
    }
    with_compiler(&arguments.flags, config, |compiler, terminal| match arguments.print {
        Some(_) => terminal.print(&format!("{}\n", compiler.sysroot()?.display())),
        None => compiler.build(&arguments.emit, arguments.output.as_deref()),
    })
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
    } else {
        terminal.print_listing(
            &compiler.listing(request.stage, &selection)?,
            request.why,
            request.all,
        )?;
    }
    compiler.stop_on_errors()
}

fn interpret(request: &Run) -> u8 {
    let mut status = None;
    let failure = with_program(&request.program, |compiler, terminal| {
        let name = request.program.file.trim_end_matches(".rs").into();
        let arguments = [vec![name], request.args.clone()].concat();
        let mut print = |line: &str| to_stderr(&(line.replace(char::is_control, " ") + "\n"));
        let ending = compiler.interpret(arguments, request.trace.then_some(&mut print))?;
        ending.diagnostics.iter().for_each(|found| terminal.report(compiler, found));
        status = Some(ending.status);
        Ok(())
    });
    status.unwrap_or(failure)
}

fn run(request: &Run) -> u8 {
    let mut built = None;
    let status = with_program(&request.program, |compiler, _| {
        let directory = tempfile::Builder::new().prefix("cutaway-run-").tempdir();
        let directory = directory
            .map_err(|cause| error(format!("cannot make a temporary directory: {cause}")))?;
        compiler.build(&[Emit::Link], Some(&directory.path().join("program")))?;
        built = Some(directory);
        Ok(())
    });
    let Some(directory) = built else { return status };
    let mut program = Process::new(directory.path().join("program"));
    let child =
        program.arg0(request.program.file.trim_end_matches(".rs")).args(&request.args).spawn();
    // A running program needs no file, and this way Ctrl-C leaves none behind.
    drop(directory);
    let (problem, status) = match child.and_then(|mut child| child.wait()) {
        Ok(finished) => match finished.signal() {
            None => return finished.code().map_or(1, |code| code as u8),
            // This is how a shell reports a signal.
            Some(signal) => (format!("the program was stopped ({finished})"), 128 + signal as u8),
        },
        Err(cause) => (format!("cannot run the program: {cause}"), 1),
    };
    with_program(&request.program, |_, _| Err(error(problem)));
    status
}

fn with_view(view: &View, work: impl FnOnce(&mut Compiler, Terminal) -> Result<(), Failure>) -> u8 {
    with_compiler(&view.flags, view.flags.config(view.file_and_line().0), work)
}

fn with_program(
    program: &Program,
    work: impl FnOnce(&mut Compiler, Terminal) -> Result<(), Failure>,
) -> u8 {
    with_compiler(&program.flags, program.flags.config(&program.file), work)
}

/// Does the work, prints every diagnostic, and gives the exit status.
fn with_compiler(
    flags: &Flags,
    config: Config,
    work: impl FnOnce(&mut Compiler, Terminal) -> Result<(), Failure>,
) -> u8 {
    let terminal = Terminal::new(flags);
    let usual_trace = || format!("{}.trace.json", config.stem()).into();
    let trace = flags.timings.clone().map(|chosen| chosen.unwrap_or_else(usual_trace));
    let mut compiler = Compiler::with_callbacks(config, Box::new(terminal));
    trace.iter().for_each(|_| compiler.start_timing());
    if flags.edition.as_str() < "2021" {
        let warning = format!("edition {} is compiled as edition 2021", flags.edition);
        terminal.report(&compiler, &Diagnostic::new(Level::Warning, warning));
    }
    let mut outcome = work(&mut compiler, terminal);
    if let Some(trace) = trace {
        outcome = outcome.and(compiler.finish_timing(&trace).map(|table| to_stderr(&table)));
    }
    terminal.report_all(&compiler, &outcome);
    outcome.map_or_else(|failure| failure.exit_status(), |()| 0)
}

pub fn error(message: String) -> Failure {
    Diagnostic::new(Level::Error, message).into()
}
