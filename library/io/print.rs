//! What `print!` and `eprint!` call. Standard output is held back until a line
//! is complete; standard error is not.

use crate::fmt::{self, Arguments, Write};
use crate::sys::{self, ReentrantLock};

const CAPACITY: usize = 1024;
static STDOUT_LOCK: ReentrantLock = ReentrantLock::new();
static STDERR_LOCK: ReentrantLock = ReentrantLock::new();

/// Guarded by `STDOUT_LOCK`.
static mut PENDING: LineBuffer = LineBuffer { bytes: [0; CAPACITY], len: 0 };

struct LineBuffer {
    bytes: [u8; CAPACITY],
    len: usize,
}

impl LineBuffer {
    fn write(&mut self, bytes: &[u8]) -> Result<(), i32> {
        if self.len + bytes.len() > CAPACITY {
            self.flush()?;
            return sys::write_all(sys::STDOUT, bytes);
        }
        let (start, end) = (self.len, self.len + bytes.len());
        self.bytes[start..end].copy_from_slice(bytes);
        self.len = end;
        if bytes.contains(&b'\n') { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), i32> {
        let len = crate::mem::replace(&mut self.len, 0);
        sys::write_all(sys::STDOUT, &self.bytes[..len])
    }
}

/// One of the two streams, while its lock is held.
struct Stream {
    file: i32,
    outcome: Result<(), i32>,
}

impl Write for Stream {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.outcome = if self.file == sys::STDOUT {
            unsafe { (*(&raw mut PENDING)).write(text.as_bytes()) }
        } else {
            sys::write_all(self.file, text.as_bytes())
        };
        self.outcome.map_err(|_| fmt::Error)
    }
}

fn print(
    file: i32,
    lock: &ReentrantLock,
    arguments: Arguments<'_>,
    newline: bool,
) -> Result<(), i32> {
    let _held = lock.lock();
    let mut stream = Stream { file, outcome: Ok(()) };
    let result = fmt::write(&mut stream, arguments)
        .and_then(|()| if newline { stream.write_str("\n") } else { Ok(()) });
    stream.outcome?;
    assert!(
        result.is_ok(),
        "a formatting trait implementation returned an error when the underlying stream did not"
    );
    Ok(())
}

pub fn print_to_stdout(arguments: Arguments<'_>, newline: bool) {
    if let Err(error) = print(sys::STDOUT, &STDOUT_LOCK, arguments, newline) {
        panic!("failed printing to stdout: os error {}", error);
    }
}

/// A failure is ignored, since the panic that reported it would fail too.
pub fn print_to_stderr(arguments: Arguments<'_>, newline: bool) {
    let _ = print(sys::STDERR, &STDERR_LOCK, arguments, newline);
}

pub(crate) fn flush_stdout() -> Result<(), i32> {
    let _held = STDOUT_LOCK.lock();
    unsafe { (*(&raw mut PENDING)).flush() }
}
