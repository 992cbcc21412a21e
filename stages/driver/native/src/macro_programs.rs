//! Runs the program of a crate of procedural macros, and carries messages to it and back.
//!
//! Each call gets a process of its own, so no call can be affected by an earlier one. The messages
//! go over a socket, each after its length. What the macro prints goes to a file, and so can spoil
//! neither those nor the viewer's screen.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Child, Command};
use std::rc::Rc;
use std::time::{Duration, Instant};

use base::DefId;
use query::Providers;
use syntax::{Handle, MacroPrograms, MacroRun};

use crate::compiler::Project;

/// One call that takes longer than this is taken to loop for ever.
const PATIENCE: Duration = Duration::from_secs(60);
/// How much of what a macro prints is shown.
const MOST_PRINTED: u64 = 1 << 20;

type Answer<'a> = &'a mut dyn FnMut(&[u8]) -> Option<Vec<u8>>;

pub(crate) fn provide(providers: &mut Providers, project: Rc<Project>) {
    providers.set::<syntax::macro_programs>(move |_, ()| Handle(project.clone()));
}

impl MacroPrograms for Project {
    fn run(&self, krate: DefId, request: Vec<u8>, answer: Answer) -> MacroRun {
        let failed = |failure| MacroRun { printed: String::new(), failure: Some(failure) };
        let Some(program) = self.externs().ok().and_then(|externs| externs.program_of(krate))
        else {
            return failed(format!("has no code, since the crate `{krate}` was only checked"));
        };
        run(program, request, answer)
            .unwrap_or_else(|cause| failed(format!("could not be run: {cause}")))
    }
}

fn run(program: &Path, request: Vec<u8>, answer: Answer) -> io::Result<MacroRun> {
    let (socket, its_end) = UnixStream::pair()?;
    let output = tempfile::tempfile()?;
    let mut child = Command::new(program)
        .stdin(OwnedFd::from(its_end))
        .stdout(output.try_clone()?)
        .stderr(output.try_clone()?)
        .spawn()?;

    let failure = match converse(socket, request, answer) {
        Ok(()) => None,
        Err(cause) => Some(what_went_wrong(&cause, &mut child)?),
    };
    // It has nothing more to say, and may have left threads running.
    child.kill()?;
    child.wait()?;
    Ok(MacroRun { printed: read_back(output)?, failure })
}

fn converse(mut socket: UnixStream, request: Vec<u8>, answer: Answer) -> io::Result<()> {
    let deadline = Instant::now() + PATIENCE;
    let mut next = Some(request);
    while let Some(message) = next {
        let time_left = deadline.checked_duration_since(Instant::now());
        socket.set_read_timeout(Some(time_left.ok_or(io::ErrorKind::WouldBlock)?))?;
        socket.write_all(&[&(message.len() as u32).to_le_bytes()[..], &message].concat())?;

        let mut length = [0; 4];
        socket.read_exact(&mut length)?;
        let mut reply = vec![0; u32::from_le_bytes(length) as usize];
        socket.read_exact(&mut reply)?;
        next = answer(&reply);
    }
    Ok(())
}

/// The end of a sentence that starts "it".
fn what_went_wrong(cause: &io::Error, child: &mut Child) -> io::Result<String> {
    if cause.kind() == io::ErrorKind::WouldBlock {
        return Ok(format!("was stopped after {} seconds", PATIENCE.as_secs()));
    }
    Ok(format!("ended its process ({})", child.wait()?))
}

fn read_back(mut output: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    output.rewind()?;
    output.take(MOST_PRINTED).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
