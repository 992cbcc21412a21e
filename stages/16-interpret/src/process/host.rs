//! All that an interpreted program can reach outside itself.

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
    /// Fills `buffer` with bytes from which a program can seed its random numbers.
    fn fill_randomly(&mut self, buffer: &mut [u8]) -> io::Result<()>;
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
