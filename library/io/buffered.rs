//! Buffers that turn many small reads or writes into a few large ones.

use super::adapters::inner_access;
use super::error::unless_interrupted;
use super::read::read_buffered;
use super::{
    BUFFER_SIZE, BufRead, Error, ErrorKind, LINE_CAPACITY, Read, Result, Seek, SeekFrom, Write,
    all_buffers,
};
use crate::mem::{self, ManuallyDrop};
use crate::ops::Range;
use crate::{fmt, ptr, result};

/// A reader that reads ahead.
pub struct BufReader<R: ?Sized> {
    buffer: Vec<u8>,
    unread: Range<usize>,
    inner: R,
}

impl<R: Read> BufReader<R> {
    /// Wraps `inner`.
    pub fn new(inner: R) -> Self {
        Self::with_capacity(BUFFER_SIZE, inner)
    }

    /// Wraps `inner`, with a buffer of `capacity` bytes.
    pub fn with_capacity(capacity: usize, inner: R) -> Self {
        BufReader { buffer: vec![0; capacity], unread: 0..0, inner }
    }
}

impl<R: ?Sized> BufReader<R> {
    inner_access!(R);

    /// What has been read ahead.
    pub fn buffer(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    /// The size of the buffer.
    pub fn capacity(&self) -> usize {
        self.buffer.len()
    }

    /// Unwraps the reader. What was read ahead is lost.
    pub fn into_inner(self) -> R
    where
        R: Sized,
    {
        self.inner
    }
}

impl<R: ?Sized + Read> Read for BufReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        if self.buffer().is_empty() && buffer.len() >= self.capacity() {
            self.unread = 0..0;
            return self.inner.read(buffer);
        }
        read_buffered(&mut &mut *self, buffer)
    }

    all_buffers!(read);
}

impl<R: ?Sized + Read> BufRead for BufReader<R> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        if self.buffer().is_empty() {
            self.unread = 0..self.inner.read(&mut self.buffer)?;
        }
        Ok(self.buffer())
    }

    fn consume(&mut self, count: usize) {
        self.unread.start = self.unread.end.min(self.unread.start.saturating_add(count));
    }
}

impl<R: ?Sized + Seek> BufReader<R> {
    /// Moves on, or back, by `offset`. The buffer is kept if the new place is in it.
    pub fn seek_relative(&mut self, offset: i64) -> Result<()> {
        match self.unread.start.checked_add_signed(offset as isize) {
            Some(start) if start <= self.unread.end => self.unread.start = start,
            _ => drop(self.seek(SeekFrom::Current(offset))?),
        }
        Ok(())
    }
}

impl<R: ?Sized + Seek> Seek for BufReader<R> {
    fn seek(&mut self, mut target: SeekFrom) -> Result<u64> {
        if let SeekFrom::Current(offset) = &mut target {
            *offset = offset.saturating_sub(self.buffer().len() as i64);
        }
        let position = self.inner.seek(target)?;
        self.unread = 0..0;
        Ok(position)
    }

    fn stream_position(&mut self) -> Result<u64> {
        Ok(self.inner.stream_position()? - self.buffer().len() as u64)
    }

    fn seek_relative(&mut self, offset: i64) -> Result<()> {
        BufReader::seek_relative(self, offset)
    }
}

impl<R: ?Sized + fmt::Debug> fmt::Debug for BufReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fullness = format_args!("{}/{}", self.buffer().len(), self.capacity());
        f.debug_struct("BufReader")
            .field("reader", &&self.inner)
            .field("buffer", &fullness)
            .finish()
    }
}

/// A writer that holds bytes back until it has many, is flushed, or is dropped.
pub struct BufWriter<W: ?Sized + Write> {
    buffer: Vec<u8>,
    /// Still set after a panic in `inner`, which `drop` must then not call again.
    is_writing: bool,
    inner: W,
}

impl<W: Write> BufWriter<W> {
    /// Wraps `inner`.
    pub fn new(inner: W) -> Self {
        Self::with_capacity(BUFFER_SIZE, inner)
    }

    /// Wraps `inner`, with a buffer of `capacity` bytes.
    pub fn with_capacity(capacity: usize, inner: W) -> Self {
        BufWriter { buffer: Vec::with_capacity(capacity), is_writing: false, inner }
    }

    /// Writes out the buffer, and unwraps the writer.
    pub fn into_inner(mut self) -> result::Result<W, IntoInnerError<Self>> {
        if let Err(error) = self.write_out() {
            return Err(IntoInnerError(self, error));
        }
        Ok(self.into_parts().0)
    }

    /// Unwraps the writer, and the bytes that it has not been given.
    pub fn into_parts(mut self) -> (W, result::Result<Vec<u8>, WriterPanicked>) {
        let bytes = mem::take(&mut self.buffer);
        let bytes = if self.is_writing { Err(WriterPanicked(bytes)) } else { Ok(bytes) };
        (unsafe { ptr::read(&ManuallyDrop::new(self).inner) }, bytes)
    }
}

/// The writer panicked, so it may have taken some of these bytes.
#[derive(Debug)]
pub struct WriterPanicked(Vec<u8>);
crate::error::plain_error!(
    WriterPanicked,
    "BufWriter inner writer panicked, what data remains unwritten is not known"
);

impl WriterPanicked {
    /// Unwraps the bytes.
    pub fn into_inner(self) -> Vec<u8> {
        self.0
    }
}

impl<W: ?Sized + Write> BufWriter<W> {
    inner_access!(W);

    /// What is being held back.
    pub fn buffer(&self) -> &[u8] {
        &self.buffer
    }

    /// The size of the buffer.
    pub fn capacity(&self) -> usize {
        self.buffer.capacity()
    }

    fn write_out(&mut self) -> Result<()> {
        while !self.buffer.is_empty() {
            self.is_writing = true;
            let result = self.inner.write(&self.buffer);
            self.is_writing = false;
            match unless_interrupted(result)? {
                Some(0) => {
                    return Err(Error::library(
                        ErrorKind::WriteZero,
                        "failed to write the buffered data",
                    ));
                }
                count => drop(self.buffer.drain(..count.unwrap_or(0))),
            }
        }
        Ok(())
    }

    /// Takes `bytes` into the buffer, and says so, unless they would fill it by themselves.
    fn hold(&mut self, bytes: &[u8]) -> Result<bool> {
        if bytes.len() >= self.capacity() - self.buffer.len() && !self.make_room(bytes.len())? {
            return Ok(false);
        }
        unsafe { self.buffer.append_moved(bytes.as_ptr(), bytes.len()) };
        Ok(true)
    }

    #[cold]
    fn make_room(&mut self, count: usize) -> Result<bool> {
        if count > self.capacity() - self.buffer.len() {
            self.write_out()?;
        }
        Ok(count < self.capacity())
    }
}

impl<W: ?Sized + Write> Write for BufWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        if self.hold(bytes)? { Ok(bytes.len()) } else { self.inner.write(bytes) }
    }

    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        if self.hold(bytes)? { Ok(()) } else { self.inner.write_all(bytes) }
    }

    all_buffers!(write);

    fn flush(&mut self) -> Result<()> {
        self.write_out()?;
        self.inner.flush()
    }
}

impl<W: ?Sized + Write + Seek> Seek for BufWriter<W> {
    fn seek(&mut self, target: SeekFrom) -> Result<u64> {
        self.write_out()?;
        self.inner.seek(target)
    }
}

impl<W: ?Sized + Write> Drop for BufWriter<W> {
    fn drop(&mut self) {
        if !self.is_writing {
            let _ = self.write_out();
        }
    }
}

impl<W: ?Sized + Write + fmt::Debug> fmt::Debug for BufWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fullness = format_args!("{}/{}", self.buffer.len(), self.capacity());
        f.debug_struct("BufWriter")
            .field("writer", &&self.inner)
            .field("buffer", &fullness)
            .finish()
    }
}

/// A writer that holds bytes back until a line is complete.
#[derive(Debug)]
pub struct LineWriter<W: ?Sized + Write>(BufWriter<W>);

impl<W: Write> LineWriter<W> {
    /// Wraps `inner`.
    pub fn new(inner: W) -> Self {
        Self::with_capacity(LINE_CAPACITY, inner)
    }

    /// Wraps `inner`, with a buffer of `capacity` bytes.
    pub fn with_capacity(capacity: usize, inner: W) -> Self {
        LineWriter(BufWriter::with_capacity(capacity, inner))
    }

    /// The writer, for direct use.
    pub fn get_mut(&mut self) -> &mut W {
        self.0.get_mut()
    }

    /// Writes out the buffer, and unwraps the writer.
    pub fn into_inner(self) -> result::Result<W, IntoInnerError<Self>> {
        self.0
            .into_inner()
            .map_err(|IntoInnerError(writer, error)| IntoInnerError(LineWriter(writer), error))
    }
}

impl<W: ?Sized + Write> LineWriter<W> {
    /// The writer.
    pub fn get_ref(&self) -> &W {
        self.0.get_ref()
    }
}

impl<W: ?Sized + Write> Write for LineWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        let Some(last) = bytes.iter().rposition(|&byte| byte == b'\n') else {
            return self.0.write(bytes);
        };
        self.0.write_out()?;
        let count = self.0.inner.write(&bytes[..=last])?;
        if count <= last {
            return Ok(count);
        }
        Ok(count + self.0.write(&bytes[count..]).unwrap_or(0))
    }

    all_buffers!(write);

    fn flush(&mut self) -> Result<()> {
        self.0.flush()
    }
}

/// A buffer could not be written out. This holds the writer and the error.
#[derive(Debug)]
pub struct IntoInnerError<W>(W, Error);

impl<W> IntoInnerError<W> {
    /// Why it failed.
    pub fn error(&self) -> &Error {
        &self.1
    }

    /// Unwraps the error.
    pub fn into_error(self) -> Error {
        self.1
    }

    /// Unwraps the buffered writer.
    pub fn into_inner(self) -> W {
        self.0
    }

    /// Unwraps both.
    pub fn into_parts(self) -> (Error, W) {
        (self.1, self.0)
    }
}

impl<W> From<IntoInnerError<W>> for Error {
    fn from(error: IntoInnerError<W>) -> Error {
        error.1
    }
}

impl<W> fmt::Display for IntoInnerError<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.1, f)
    }
}

impl<W: Send + fmt::Debug> crate::error::Error for IntoInnerError<W> {}
