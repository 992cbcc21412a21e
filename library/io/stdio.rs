//! The standard streams. Standard output is held back until a line is complete; standard error
//! is not.

use super::{
    BufRead, BufReader, Error, LINE_CAPACITY, Lines, Read, Result, Write, all_buffers, unbuffered,
};
use crate::fmt::{self, Arguments};
use crate::os::fd::{AsFd, AsRawFd, BorrowedFd, RawFd};
use crate::panic::{RefUnwindSafe, UnwindSafe};
use crate::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use crate::sys::{self, Held, ReentrantLock};
use crate::thread::Context;

static STDIN: OnceLock<Mutex<BufReader<RawStdin>>> = OnceLock::new();
static STDOUT_LOCK: ReentrantLock = ReentrantLock::new();
static STDERR_LOCK: ReentrantLock = ReentrantLock::new();

/// Guarded by `STDOUT_LOCK`.
static mut PENDING: LineBuffer =
    LineBuffer { bytes: [0; LINE_CAPACITY], len: 0, capacity: LINE_CAPACITY };

struct LineBuffer {
    bytes: [u8; LINE_CAPACITY],
    len: usize,
    /// 0 once the process is ending, when nothing would flush it again.
    capacity: usize,
}

impl LineBuffer {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if !bytes.contains(&b'\n') {
            return self.hold(bytes);
        }
        let unfinished = bytes.iter().rev().take_while(|&&byte| byte != b'\n').count();
        let (lines, rest) = bytes.split_at(bytes.len() - unfinished);
        self.hold(lines)?;
        self.flush()?;
        self.hold(rest)
    }

    fn hold(&mut self, bytes: &[u8]) -> Result<()> {
        if self.len + bytes.len() > self.capacity {
            self.flush()?;
            if bytes.len() >= self.capacity {
                return write_all(sys::STDOUT, bytes);
            }
        }
        let (start, end) = (self.len, self.len + bytes.len());
        self.bytes[start..end].copy_from_slice(bytes);
        self.len = end;
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        let len = crate::mem::replace(&mut self.len, 0);
        write_all(sys::STDOUT, &self.bytes[..len])
    }
}

/// A standard stream that the program has closed swallows what it is given.
fn write_all(file: i32, bytes: &[u8]) -> Result<()> {
    match sys::write_all(file, bytes) {
        Ok(()) | Err(sys::EBADF) => Ok(()),
        Err(code) => Err(Error::from_raw_os_error(code)),
    }
}

struct RawStdin;

impl Read for RawStdin {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        match sys::read_some(sys::STDIN, buffer) {
            Err(sys::EBADF) => Ok(0),
            result => result.map_err(Error::from_raw_os_error),
        }
    }
}

/// Defines the handle to a stream, and the function that gives one.
macro_rules! handle {
    ($Handle:ident, $function:ident) => {
        /// A handle to the standard stream of this name.
        pub struct $Handle(&'static ());

        /// A handle to the standard stream of this name.
        pub fn $function() -> $Handle {
            $Handle(&())
        }
    };
}

handle!(Stdin, stdin);
handle!(Stdout, stdout);
handle!(Stderr, stderr);

/// Standard input, kept from other threads.
pub struct StdinLock<'a>(MutexGuard<'a, BufReader<RawStdin>>);

/// Standard output, kept from other threads.
pub struct StdoutLock<'a>(Held<'a>);

/// Standard error, kept from other threads.
pub struct StderrLock<'a>(Held<'a>);

impl UnwindSafe for StdoutLock<'_> {}
impl RefUnwindSafe for StdoutLock<'_> {}
impl UnwindSafe for StderrLock<'_> {}
impl RefUnwindSafe for StderrLock<'_> {}

impl Stdin {
    /// Keeps the stream for this thread.
    pub fn lock(&self) -> StdinLock<'static> {
        let reader = STDIN.get_or_init(|| Mutex::new(BufReader::new(RawStdin)));
        StdinLock(reader.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Appends a line, with its newline.
    pub fn read_line(&self, text: &mut String) -> Result<usize> {
        self.lock().read_line(text)
    }

    /// The lines, without their endings.
    pub fn lines(self) -> Lines<StdinLock<'static>> {
        self.lock().lines()
    }
}

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        self.lock().read(buffer)
    }
}

impl Read for &Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        self.lock().read(buffer)
    }
}

impl Read for StdinLock<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        self.0.read(buffer)
    }
}

impl BufRead for StdinLock<'_> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        self.0.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.0.consume(count)
    }
}

impl Stdout {
    /// Keeps the stream for this thread.
    pub fn lock(&self) -> StdoutLock<'static> {
        StdoutLock(STDOUT_LOCK.lock())
    }
}

impl Stderr {
    /// Keeps the stream for this thread.
    pub fn lock(&self) -> StderrLock<'static> {
        StderrLock(STDERR_LOCK.lock())
    }
}

impl Write for StdoutLock<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        unsafe { (*(&raw mut PENDING)).write(bytes)? };
        Ok(bytes.len())
    }

    all_buffers!(write);

    fn flush(&mut self) -> Result<()> {
        unsafe { (*(&raw mut PENDING)).flush() }
    }
}

unbuffered!(StderrLock<'_>, |_, bytes| write_all(sys::STDERR, bytes).map(|()| bytes.len()));

macro_rules! write_under_lock {
    ($($Handle:ty),*) => {$(
        impl Write for $Handle {
            fn write(&mut self, bytes: &[u8]) -> Result<usize> {
                self.lock().write(bytes)
            }

            all_buffers!(write);

            fn flush(&mut self) -> Result<()> {
                self.lock().flush()
            }

            fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result<()> {
                self.lock().write_fmt(arguments)
            }
        }
    )*};
}

write_under_lock!(Stdout, &Stdout, Stderr, &Stderr);

/// A stream that may lead to a terminal.
pub trait IsTerminal {
    /// Whether it does.
    fn is_terminal(&self) -> bool;
}

macro_rules! descriptors {
    ($($Stream:ident $(<$life:lifetime>)? => $file:ident),*) => {$(
        impl AsRawFd for $Stream $(<$life>)? {
            #[inline]
            fn as_raw_fd(&self) -> RawFd {
                sys::$file
            }
        }

        impl AsFd for $Stream $(<$life>)? {
            #[inline]
            fn as_fd(&self) -> BorrowedFd<'_> {
                unsafe { BorrowedFd::borrow_raw(sys::$file) }
            }
        }

        impl IsTerminal for $Stream $(<$life>)? {
            #[inline]
            fn is_terminal(&self) -> bool {
                self.as_fd().is_terminal()
            }
        }

        impl fmt::Debug for $Stream $(<$life>)? {
            #[inline]
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($Stream)).finish_non_exhaustive()
            }
        }
    )*};
}

descriptors! {
    Stdin => STDIN, Stdout => STDOUT, Stderr => STDERR,
    StdinLock<'_> => STDIN, StdoutLock<'_> => STDOUT, StderrLock<'_> => STDERR
}

/// Inside a test, the text is kept for the report.
fn print(mut stream: impl Write, arguments: Arguments<'_>, newline: bool) -> Result<()> {
    let ending = if newline { "\n" } else { "" };
    if let Some(capture) = &Context::current().capture {
        let text = fmt::format(arguments) + ending;
        capture.lock().unwrap_or_else(PoisonError::into_inner).push_str(&text);
        return Ok(());
    }
    stream.write_fmt(arguments)?;
    stream.write_all(ending.as_bytes())
}

/// What `print!` calls.
pub(crate) fn print_to_stdout(arguments: Arguments<'_>, newline: bool) {
    if let Err(error) = print(stdout().lock(), arguments, newline) {
        panic!("failed printing to stdout: {error}");
    }
}

/// What `eprint!` calls.
pub(crate) fn print_to_stderr(arguments: Arguments<'_>, newline: bool) {
    if let Err(error) = print(stderr().lock(), arguments, newline) {
        panic!("failed printing to stderr: {error}");
    }
}

/// Prints a line about something that has gone wrong, where a further panic would be no help.
pub(crate) fn report(arguments: Arguments<'_>) {
    let _ = print(stderr().lock(), arguments, true);
}

/// It does not wait for a thread that holds the stream, which may never let go.
pub(crate) fn flush_at_exit() {
    if let Some(_held) = STDOUT_LOCK.try_lock() {
        let pending = unsafe { &mut *(&raw mut PENDING) };
        let _ = pending.flush();
        pending.capacity = 0;
    }
}
