//! A process that this one started: talking to it, waiting for it, and how it ended.

use super::ExitStatus;
use crate::fs::{self, File};
use crate::io::{self, Read, pipe_end};
use crate::sys::process;
use crate::{fmt, str, thread};

pipe_end! {
    /// What is written here, the child reads. Dropping it ends the child's input.
    ChildStdin, write, &
}
pipe_end! {
    /// What the child writes to its standard output.
    ChildStdout, read
}
pipe_end! {
    /// What the child writes to its standard error.
    ChildStderr, read
}

/// A process that was started. Dropping this neither ends it nor waits for it.
#[derive(Debug)]
pub struct Child {
    /// Its standard input, if that was `piped`.
    pub stdin: Option<ChildStdin>,
    /// Its standard output, if that was `piped`.
    pub stdout: Option<ChildStdout>,
    /// Its standard error, if that was `piped`.
    pub stderr: Option<ChildStderr>,
    id: i32,
    /// The system tells this only once, and may then give `id` to another process.
    status: Option<ExitStatus>,
}

impl Child {
    pub(super) fn new(id: i32, [stdin, stdout, stderr]: [Option<File>; 3]) -> Child {
        Child {
            stdin: stdin.map(ChildStdin),
            stdout: stdout.map(ChildStdout),
            stderr: stderr.map(ChildStderr),
            id,
            status: None,
        }
    }

    /// The number that the system knows it by.
    pub fn id(&self) -> u32 {
        self.id as u32
    }

    /// Ends it at once, unless it has ended.
    pub fn kill(&mut self) -> io::Result<()> {
        if self.status.is_none() {
            fs::checked(|| unsafe { process::kill(self.id, process::SIGKILL) as isize })?;
        }
        Ok(())
    }

    /// Waits for it to end. Its input is closed first, since it may be waiting for that.
    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        self.stdin = None;
        Ok(self.reap(0)?.expect("`waitpid` waits"))
    }

    /// How it ended, if it has.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.reap(process::DO_NOT_WAIT)
    }

    fn reap(&mut self, flags: i32) -> io::Result<Option<ExitStatus>> {
        if self.status.is_none() {
            let mut raw = 0;
            let ended =
                fs::checked(|| unsafe { process::waitpid(self.id, &raw mut raw, flags) as isize })?;
            self.status = (ended != 0).then_some(ExitStatus(raw));
        }
        Ok(self.status)
    }

    /// Waits for it to end, and collects what it writes to the streams that were `piped`.
    #[inline]
    pub fn wait_with_output(mut self) -> io::Result<Output> {
        self.stdin = None;
        // The child stops when either pipe is full, so both are read at the same time.
        let errors = self.stderr.take();
        let errors = thread::Builder::new().spawn(move || read_all(errors))?;
        let stdout = read_all(self.stdout.take())?;
        let stderr = errors.join().expect("reading does not panic")?;
        Ok(Output { status: self.wait()?, stdout, stderr })
    }
}

fn read_all(stream: Option<impl Read>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if let Some(mut stream) = stream {
        stream.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// All that a process left.
#[derive(Clone, PartialEq, Eq)]
pub struct Output {
    /// How it ended.
    pub status: ExitStatus,
    /// What it wrote to its standard output.
    pub stdout: Vec<u8>,
    /// What it wrote to its standard error.
    pub stderr: Vec<u8>,
}

/// Bytes that are UTF-8 are shown as text.
impl fmt::Debug for Output {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Output");
        fields.field("status", &self.status);
        for (name, bytes) in [("stdout", &self.stdout), ("stderr", &self.stderr)] {
            match str::from_utf8(bytes) {
                Ok(text) => fields.field(name, &text),
                Err(_) => fields.field(name, bytes),
            };
        }
        fields.finish()
    }
}
