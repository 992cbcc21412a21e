//! `cutaway run`: builds an executable in a temporary folder, and stands in for it while it runs.
//!
//! Whoever started cutaway knows only cutaway's process. So a signal for it is passed on to the
//! program, and if it is killed outright, Linux kills the program too. The executable stays until
//! the program has ended, which may look for it with `current_exe`.

use std::ffi::c_int;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::{io, mem, ptr};

use native::{Compiler, Emit};
use rustix::process::{self, Pid, Signal};
use session::Failure;
use signal_hook::consts::{SIGALRM, SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;
use signal_hook::low_level::emulate_default_handler;
use tempfile::TempDir;

use super::arguments::Run;
use super::commands::error;
use super::job::Job;
use super::terminal::Terminal;

const EXECUTABLE: &str = "program";
const PASSED_ON: [c_int; 7] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM];

struct Ending {
    status: ExitStatus,
    /// The signals that came to cutaway while the program ran.
    received: Vec<c_int>,
}

/// Gives the exit status.
pub fn run(request: &Run, job: Job) -> u8 {
    let name = job.program_name();
    let config = job.config.clone();
    let mut built = None;
    let status = job.one_shot().run(|compiler, _| {
        built = Some(build(compiler)?);
        Ok(())
    });
    let Some(directory) = built else { return status };

    let mut program = config.command_to_run(&directory.path().join(EXECUTABLE), &name);
    program.args(&request.args).envs(config.variables.iter().cloned());
    let ending = stand_in_for(program);
    drop(directory);

    let report = |failure| Terminal::new(&request.program.flags).report_failure(&failure);
    let Ending { status, received } = match ending {
        Ok(ending) => ending,
        Err(cause) => {
            let other = || error(format!("cannot run the program: {cause}"));
            report(config.missing_emulator(&cause).map_or_else(other, Failure::from));
            return 1;
        }
    };
    let Some(signal) = status.signal() else { return status.code().map_or(1, |code| code as u8) };
    if received.contains(&signal) {
        // A shell leaves its loop at Ctrl-C only if the command has died of it.
        let _ = emulate_default_handler(signal);
    }
    report(error(format!("the program was stopped ({status})")));
    // This is how a shell reports a signal.
    128 + signal as u8
}

fn build(compiler: &Compiler) -> Result<TempDir, Failure> {
    if !compiler.is_executable() {
        return Err(error("a library has no `main` to run".to_owned()));
    }
    let directory = tempfile::Builder::new().prefix("cutaway-run-").tempdir();
    let directory =
        directory.map_err(|cause| error(format!("cannot make a temporary directory: {cause}")))?;
    compiler.build(&[Emit::Link], Some(&directory.path().join(EXECUTABLE)))?;
    Ok(directory)
}

fn stand_in_for(mut program: Command) -> io::Result<Ending> {
    // What `nohup` has had us ignore, the program must inherit as ignored.
    let heeded = PASSED_ON.into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = SignalsInfo::<WithRawSiginfo>::new(heeded.chain([SIGCHLD]))?;
    die_with_this_process(&mut program);
    let mut child = program.spawn()?;

    let mut received = Vec::new();
    loop {
        for arrival in signals.wait() {
            received.push(arrival.si_signo);
            if let Some(signal) = to_pass_on(&arrival) {
                // A program that has changed its user is out of reach, and is still waited for.
                let _ = process::kill_process(Pid::from_child(&child), signal);
            }
        }
        if let Some(status) = child.try_wait()? {
            return Ok(Ending { status, received });
        }
    }
}

fn to_pass_on(arrival: &libc::siginfo_t) -> Option<Signal> {
    match arrival.si_signo {
        SIGCHLD => None,
        // The terminal sends Ctrl-C and Ctrl-\ to the program as well, and once is enough.
        SIGINT | SIGQUIT if arrival.si_code == libc::SI_KERNEL => None,
        number => Signal::from_named_raw(number),
    }
}

fn is_ignored(signal: c_int) -> bool {
    // SAFETY: a `sigaction` may be all zeros, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

fn die_with_this_process(program: &mut Command) {
    let cutaway = process::getpid();
    let ask_linux = move || {
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        // cutaway may have died before that was asked.
        if process::getppid() != Some(cutaway) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        Ok(())
    };
    // SAFETY: between `fork` and `exec` this makes two system calls, and neither locks nor allocates.
    unsafe { program.pre_exec(ask_linux) };
}
