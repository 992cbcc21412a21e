//! Moving about in a stream, and bytes in memory that act as one.

use super::adapters::inner_access;
use super::read::read_buffered;
use super::{BufRead, Error, ErrorKind, Read, Result, Write, all_buffers, unbuffered};

/// A position in a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeekFrom {
    Start(u64),
    End(i64),
    Current(i64),
}

/// A stream with a position that can be moved.
pub trait Seek {
    /// Moves to `target`, and returns its distance from the start.
    fn seek(&mut self, target: SeekFrom) -> Result<u64>;

    /// Moves to the start.
    fn rewind(&mut self) -> Result<()> {
        self.seek(SeekFrom::Start(0)).map(drop)
    }

    /// The distance from the start.
    fn stream_position(&mut self) -> Result<u64> {
        self.seek(SeekFrom::Current(0))
    }

    /// Moves on, or back, by `offset`.
    fn seek_relative(&mut self, offset: i64) -> Result<()> {
        self.seek(SeekFrom::Current(offset)).map(drop)
    }
}

impl<S: ?Sized + Seek> Seek for &mut S {
    fn seek(&mut self, target: SeekFrom) -> Result<u64> {
        S::seek(&mut **self, target)
    }
}

impl<S: ?Sized + Seek> Seek for Box<S> {
    fn seek(&mut self, target: SeekFrom) -> Result<u64> {
        S::seek(&mut **self, target)
    }
}

/// Bytes in memory, with a position to read or write at.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cursor<T> {
    inner: T,
    pos: u64,
}

impl<T> Cursor<T> {
    /// A cursor at the start of `inner`.
    pub const fn new(inner: T) -> Cursor<T> {
        Cursor { inner, pos: 0 }
    }

    /// Unwraps the bytes.
    pub fn into_inner(self) -> T {
        self.inner
    }

    inner_access!(T, const);

    /// The distance from the start.
    pub const fn position(&self) -> u64 {
        self.pos
    }

    /// Moves to `position`, which may be past the end.
    pub const fn set_position(&mut self, position: u64) {
        self.pos = position
    }
}

impl<T: AsRef<[u8]>> Seek for Cursor<T> {
    fn seek(&mut self, target: SeekFrom) -> Result<u64> {
        let (origin, offset) = match target {
            SeekFrom::Start(position) => (position, 0),
            SeekFrom::End(offset) => (self.inner.as_ref().len() as u64, offset),
            SeekFrom::Current(offset) => (self.pos, offset),
        };
        let message = "invalid seek to a negative or overflowing position";
        self.pos = origin
            .checked_add_signed(offset)
            .ok_or_else(|| Error::library(ErrorKind::InvalidInput, message))?;
        Ok(self.pos)
    }
}

impl<T: AsRef<[u8]>> Read for Cursor<T> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        read_buffered(self, buffer)
    }

    all_buffers!(read);
}

impl<T: AsRef<[u8]>> BufRead for Cursor<T> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        let bytes = self.inner.as_ref();
        Ok(&bytes[bytes.len().min(self.pos as usize)..])
    }

    fn consume(&mut self, count: usize) {
        self.pos += count as u64
    }
}

/// Writes over what is there, as far as it goes.
fn overwrite(room: &mut [u8], position: &mut u64, bytes: &[u8]) -> Result<usize> {
    let start = room.len().min(*position as usize);
    let count = (&mut room[start..]).write(bytes)?;
    *position += count as u64;
    Ok(count)
}

fn grow_and_write(vec: &mut Vec<u8>, position: &mut u64, bytes: &[u8]) -> Result<usize> {
    vec.resize(vec.len().max((*position as usize).saturating_add(bytes.len())), 0);
    overwrite(vec, position, bytes)
}

unbuffered!(Cursor<&mut [u8]>, |this, bytes| overwrite(this.inner, &mut this.pos, bytes));
unbuffered!(Cursor<Box<[u8]>>, |this, bytes| overwrite(&mut this.inner, &mut this.pos, bytes));
unbuffered!(Cursor<Vec<u8>>, |this, bytes| grow_and_write(&mut this.inner, &mut this.pos, bytes));
unbuffered!(Cursor<&mut Vec<u8>>, |this, bytes| grow_and_write(this.inner, &mut this.pos, bytes));

impl<const N: usize> Write for Cursor<[u8; N]> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        overwrite(&mut self.inner, &mut self.pos, bytes)
    }

    all_buffers!(write);

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}
