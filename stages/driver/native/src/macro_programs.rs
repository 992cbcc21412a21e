//! Runs the program of a crate of procedural macros, and carries messages to it and back.
//!
//! Each call gets a process of its own, so no call can be affected by an earlier one. The messages
//! go over a socket, each after its length. What the macro prints goes to a file, and so can spoil
//! neither those nor the viewer's screen.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Command;
use std::rc::Rc;
use std::time::{Duration, Instant};

use base::{DefId, HashMap};
use query::Providers;
use syntax::{Handle, MacroPrograms, MacroRun};

use crate::Callbacks;
use crate::compiler::Project;

/// One call that takes longer than this is taken to loop for ever.
const PATIENCE: Duration = Duration::from_secs(60);
/// After this long, the user may stop it.
const SLOW: Duration = Duration::from_millis(500);
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// How much of what a macro prints is shown.
const MOST_PRINTED: u64 = 1 << 20;

type Answer<'a> = &'a mut dyn FnMut(&[u8]) -> Option<Vec<u8>>;

pub(crate) fn provide(providers: &mut Providers, project: Rc<Project>) {
    providers.set::<syntax::macro_programs>(move |_, ()| Handle(project.clone()));
}

/// The calls that did not end by themselves, each with what became of it.
///
/// To explain a stage is to run it again, and nobody should have to wait for the same call twice.
#[derive(Default)]
pub(crate) struct StoppedMacros(RefCell<HashMap<(DefId, Vec<u8>), String>>);

impl StoppedMacros {
    pub(crate) fn any(&self) -> bool {
        !self.0.borrow().is_empty()
    }
}

impl MacroPrograms for Project {
    fn run(&self, krate: DefId, request: Vec<u8>, answer: Answer) -> MacroRun {
        let failed = |failure| MacroRun { printed: String::new(), failure: Some(failure) };
        let Some(program) = self.externs().ok().and_then(|externs| externs.program_of(krate))
        else {
            return failed(format!("has no code, since the crate `{krate}` was only checked"));
        };

        let call = (krate, request);
        if let Some(failure) = self.stopped_macros.0.borrow().get(&call) {
            return failed(failure.clone());
        }
        self.run_program(program, call, answer)
            .unwrap_or_else(|cause| failed(format!("could not be run: {cause}")))
    }
}

impl Project {
    fn run_program(
        &self,
        program: &Path,
        (krate, request): (DefId, Vec<u8>),
        answer: Answer,
    ) -> io::Result<MacroRun> {
        let (socket, its_end) = UnixStream::pair()?;
        let output = tempfile::tempfile()?;
        let mut line = Line::new(socket, &*self.callbacks)?;
        let mut child = Command::new(program)
            .current_dir(self.config.source_directory())
            .envs(self.config.variables.iter().cloned())
            .stdin(OwnedFd::from(its_end))
            .stdout(output.try_clone()?)
            .stderr(output.try_clone()?)
            .spawn()?;

        let failure = match line.converse(&request, answer) {
            Ok(()) => None,
            Err(stop) if stop.kind() == io::ErrorKind::TimedOut => {
                self.stopped_macros.0.borrow_mut().insert((krate, request), stop.to_string());
                Some(stop.to_string())
            }
            Err(_) => Some(format!("ended its process ({})", child.wait()?)),
        };
        if line.next_question > SLOW {
            self.callbacks.slow_macro_has_ended();
        }

        // It has nothing more to say, and may have left threads running.
        child.kill()?;
        child.wait()?;
        Ok(MacroRun { printed: read_back(output)?, failure })
    }
}

/// The compiler's end of the socket, at which it does not wait for ever.
struct Line<'a> {
    socket: UnixStream,
    callbacks: &'a dyn Callbacks,
    opened_at: Instant,
    /// How long after that the user is next asked whether to go on.
    next_question: Duration,
}

impl<'a> Line<'a> {
    fn new(socket: UnixStream, callbacks: &'a dyn Callbacks) -> io::Result<Line<'a>> {
        socket.set_read_timeout(Some(BETWEEN_LOOKS))?;
        Ok(Line { socket, callbacks, opened_at: Instant::now(), next_question: SLOW })
    }

    fn converse(&mut self, request: &[u8], answer: Answer) -> io::Result<()> {
        let mut reply = self.exchange(request)?;
        while let Some(message) = answer(&reply) {
            reply = self.exchange(&message)?;
        }
        Ok(())
    }

    fn exchange(&mut self, message: &[u8]) -> io::Result<Vec<u8>> {
        self.socket.write_all(&[&(message.len() as u32).to_le_bytes()[..], message].concat())?;

        let mut length = [0; 4];
        self.read_exact(&mut length)?;
        let mut reply = vec![0; u32::from_le_bytes(length) as usize];
        self.read_exact(&mut reply)?;
        Ok(reply)
    }

    /// The end of a sentence that starts "it", once the macro is to be stopped.
    fn reason_to_stop(&mut self) -> Option<String> {
        let waited = self.opened_at.elapsed();
        if waited < self.next_question {
            return None;
        }
        self.next_question = waited + BETWEEN_LOOKS;

        if waited > PATIENCE {
            return Some(format!("was stopped after {} seconds", PATIENCE.as_secs()));
        }
        self.callbacks.should_stop_macro().then(|| "was interrupted".to_owned())
    }
}

impl Read for Line<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some(reason) = self.reason_to_stop() {
                return Err(io::Error::new(io::ErrorKind::TimedOut, reason));
            }
            match self.socket.read(buffer) {
                Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => {}
                outcome => return outcome,
            }
        }
    }
}

fn read_back(mut output: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    output.rewind()?;
    output.take(MOST_PRINTED).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
