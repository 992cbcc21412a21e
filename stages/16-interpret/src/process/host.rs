//! All that an interpreted program can reach outside itself.

use std::cell::RefCell;
use std::io;
use std::time::Duration;

/// The world as a program sees it. A file is known by its number, and 0, 1 and 2 are the standard
/// streams. The `raw_os_error` of a failure is the target's `errno`.
pub trait Host {
    /// The first is the program's name.
    fn arguments(&self) -> Vec<Vec<u8>>;
    /// Each is `NAME=VALUE`.
    fn environment(&self) -> Vec<Vec<u8>>;
    fn process_id(&self) -> u32;
    /// The time since 1970 began, on a clock that never goes back.
    fn now(&self) -> Duration;
    fn sleep(&mut self, time: Duration);
    fn read(&mut self, file: i32, buffer: &mut [u8]) -> io::Result<usize>;
    fn write(&mut self, file: i32, bytes: &[u8]) -> io::Result<usize>;
    fn file_call(&mut self, call: FileCall) -> io::Result<Answer>;
}

/// A request to the file system. Flags and modes are Linux's.
pub enum FileCall {
    Open { path: Vec<u8>, flags: i32, mode: u32 },
    Close(i32),
    Duplicate(i32),
    Seek(i32, io::SeekFrom),
    Resize(i32, u64),
    Sync(i32),
    IsTerminal(i32),
    StatusOfFile(i32),
    Status { path: Vec<u8>, follows_link: bool },
    ReadLink(Vec<u8>),
    RealPath(Vec<u8>),
    List(Vec<u8>),
    Change(Vec<u8>, Change),
}

/// Something done to a path, which gives nothing back.
pub enum Change {
    SetMode(u32),
    RemoveFile,
    RenameTo(Vec<u8>),
    LinkAs(Vec<u8>),
    MakeDirectory(u32),
    RemoveDirectory,
    EnterDirectory,
}

/// What a [`FileCall`] gives.
pub enum Answer {
    /// A file, a position, a truth, or else 0.
    Number(u64),
    Path(Vec<u8>),
    Names(Vec<Vec<u8>>),
    Status {
        mode: u32,
        size: u64,
        modified: (i64, u32),
    },
}

/// A host with no input and no files, where time passes only in sleep.
pub(crate) struct Sandbox<'a> {
    output: &'a RefCell<Vec<u8>>,
    slept: Duration,
}

impl<'a> Sandbox<'a> {
    pub fn new(output: &'a RefCell<Vec<u8>>) -> Sandbox<'a> {
        Sandbox { output, slept: Duration::ZERO }
    }
}

impl Host for Sandbox<'_> {
    fn arguments(&self) -> Vec<Vec<u8>> {
        vec![b"program".to_vec()]
    }

    fn environment(&self) -> Vec<Vec<u8>> {
        Vec::new()
    }

    fn process_id(&self) -> u32 {
        1
    }

    fn now(&self) -> Duration {
        self.slept
    }

    fn sleep(&mut self, time: Duration) {
        self.slept = self.slept.saturating_add(time);
    }

    fn read(&mut self, _: i32, _: &mut [u8]) -> io::Result<usize> {
        Ok(0)
    }

    fn write(&mut self, _: i32, bytes: &[u8]) -> io::Result<usize> {
        self.output.borrow_mut().extend(bytes);
        Ok(bytes.len())
    }

    fn file_call(&mut self, _: FileCall) -> io::Result<Answer> {
        const PERMISSION_DENIED: i32 = 13;
        Err(io::Error::from_raw_os_error(PERMISSION_DENIED))
    }
}
