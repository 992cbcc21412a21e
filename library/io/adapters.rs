//! Readers made from other readers, or from nothing.

use super::{BufRead, ErrorKind, Read, Result, Seek, SeekFrom, all_buffers, unbuffered};

/// The bytes of a reader.
#[derive(Debug)]
pub struct Bytes<R>(pub(super) R);

impl<R: Read> Iterator for Bytes<R> {
    type Item = Result<u8>;

    fn next(&mut self) -> Option<Result<u8>> {
        let mut byte = [0];
        loop {
            match super::error::unless_interrupted(self.0.read(&mut byte)) {
                Ok(Some(count)) => return (count > 0).then_some(Ok(byte[0])),
                Ok(None) => {}
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

/// The lines of a reader.
#[derive(Debug)]
pub struct Lines<B>(pub(super) B);

impl<B: BufRead> Iterator for Lines<B> {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Result<String>> {
        let mut line = String::new();
        match self.0.read_line(&mut line) {
            Ok(0) => None,
            result => Some(result.map(|_| without_ending(line))),
        }
    }
}

fn without_ending(mut line: String) -> String {
    if let Some(rest) = line.strip_suffix('\n') {
        line.truncate(rest.strip_suffix('\r').unwrap_or(rest).len());
    }
    line
}

/// The pieces of a reader between delimiters.
#[derive(Debug)]
pub struct Split<B> {
    pub(super) inner: B,
    pub(super) delimiter: u8,
}

impl<B: BufRead> Iterator for Split<B> {
    type Item = Result<Vec<u8>>;

    fn next(&mut self) -> Option<Result<Vec<u8>>> {
        let mut piece = Vec::new();
        let result = self.inner.read_until(self.delimiter, &mut piece);
        piece.pop_if(|last| *last == self.delimiter);
        match result {
            Ok(0) => None,
            result => Some(result.map(|_| piece)),
        }
    }
}

/// One reader and then another.
#[derive(Debug)]
pub struct Chain<T, U> {
    pub(super) first: T,
    pub(super) second: U,
    pub(super) is_first_done: bool,
}

impl<T, U> Chain<T, U> {
    /// Unwraps the readers.
    pub fn into_inner(self) -> (T, U) {
        (self.first, self.second)
    }

    /// The readers.
    pub fn get_ref(&self) -> (&T, &U) {
        (&self.first, &self.second)
    }

    /// The readers, for reading from.
    pub fn get_mut(&mut self) -> (&mut T, &mut U) {
        (&mut self.first, &mut self.second)
    }
}

impl<T: Read, U: Read> Read for Chain<T, U> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        if !self.is_first_done {
            match self.first.read(buffer)? {
                0 if !buffer.is_empty() => self.is_first_done = true,
                count => return Ok(count),
            }
        }
        self.second.read(buffer)
    }
}

impl<T: BufRead, U: BufRead> BufRead for Chain<T, U> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        if !self.is_first_done {
            match self.first.fill_buf()? {
                [] => self.is_first_done = true,
                bytes => return Ok(bytes),
            }
        }
        self.second.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        if self.is_first_done { self.second.consume(count) } else { self.first.consume(count) }
    }
}

/// The start of a reader.
#[derive(Debug)]
pub struct Take<T> {
    pub(super) inner: T,
    /// What `limit` was at first.
    pub(super) len: u64,
    pub(super) limit: u64,
}

/// The ways to reach what a wrapper wraps.
macro_rules! inner_access {
    ($Inner:ty $(, $constant:ident)?) => {
        /// What is wrapped.
        pub $($constant)? fn get_ref(&self) -> &$Inner {
            &self.inner
        }

        /// What is wrapped, for direct use.
        pub $($constant)? fn get_mut(&mut self) -> &mut $Inner {
            &mut self.inner
        }
    };
}

pub(super) use inner_access;

impl<T> Take<T> {
    /// How many more bytes may be read.
    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// Changes how many more bytes may be read.
    pub fn set_limit(&mut self, limit: u64) {
        (self.len, self.limit) = (limit, limit)
    }

    /// Unwraps the reader.
    pub fn into_inner(self) -> T {
        self.inner
    }

    inner_access!(T);
}

impl<T: Read> Read for Take<T> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        if self.limit == 0 {
            return Ok(0);
        }
        let most = buffer.len().min(self.limit as usize);
        let count = self.inner.read(&mut buffer[..most])?;
        assert!(count as u64 <= self.limit, "number of read bytes exceeds limit");
        self.limit -= count as u64;
        Ok(count)
    }
}

impl<T: BufRead> BufRead for Take<T> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        if self.limit == 0 {
            return Ok(&[]);
        }
        let bytes = self.inner.fill_buf()?;
        Ok(&bytes[..bytes.len().min(self.limit as usize)])
    }

    fn consume(&mut self, count: usize) {
        let count = count.min(self.limit as usize);
        self.limit -= count as u64;
        self.inner.consume(count);
    }
}

/// Positions count from where the limit was set, and stop at the limit.
impl<T: Seek> Seek for Take<T> {
    fn seek(&mut self, target: SeekFrom) -> Result<u64> {
        let old = self.len - self.limit;
        let new = match target {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => old.checked_add_signed(offset),
            SeekFrom::End(offset) => self.len.checked_add_signed(offset),
        };
        let new = new.filter(|&new| new <= self.len).ok_or(ErrorKind::InvalidInput)?;
        let offset = new.checked_signed_diff(old).ok_or(ErrorKind::InvalidInput)?;
        self.inner.seek_relative(offset)?;
        self.limit = self.len - new;
        Ok(new)
    }
}

/// A reader that is always at its end.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Empty;

/// A reader that is always at its end.
pub const fn empty() -> Empty {
    Empty
}

impl Read for Empty {
    fn read(&mut self, _: &mut [u8]) -> Result<usize> {
        Ok(0)
    }
}

impl BufRead for Empty {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        Ok(&[])
    }

    fn consume(&mut self, _: usize) {}
}

impl Seek for Empty {
    fn seek(&mut self, _: SeekFrom) -> Result<u64> {
        Ok(0)
    }
}

/// A reader of one byte without end.
#[derive(Debug)]
pub struct Repeat(u8);

/// A reader of `byte` without end.
pub const fn repeat(byte: u8) -> Repeat {
    Repeat(byte)
}

impl Read for Repeat {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        buffer.fill(self.0);
        Ok(buffer.len())
    }

    all_buffers!(read);
}

/// A writer that throws everything away.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Sink;

/// A writer that throws everything away.
pub const fn sink() -> Sink {
    Sink
}

unbuffered!(Sink, |_, bytes| Ok(bytes.len()));
unbuffered!(Empty, |_, bytes| Ok(bytes.len()));
unbuffered!(&Sink, |_, bytes| Ok(bytes.len()));
unbuffered!(&Empty, |_, bytes| Ok(bytes.len()));
