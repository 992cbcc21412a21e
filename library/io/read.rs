//! Sources of bytes.

use super::error::unless_interrupted;
use super::{
    BUFFER_SIZE, Bytes, Chain, Error, ErrorKind, IoSliceMut, Lines, Result, Split, Take,
    all_buffers,
};
use crate::collections::VecDeque;
use crate::{str, sys};

/// A source of bytes.
pub trait Read {
    /// Fills some of `buffer`, and says how much. Zero means the end.
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize>;

    /// As `read`, into several buffers in turn. A reader may stop after the first with any room.
    fn read_vectored(&mut self, slices: &mut [IoSliceMut<'_>]) -> Result<usize> {
        self.read(
            slices.iter_mut().find(|slice| !slice.is_empty()).map_or(&mut [], |slice| &mut **slice),
        )
    }

    /// Appends all that is left to `bytes`.
    fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize> {
        let (start, mut buffer) = (bytes.len(), [0u8; BUFFER_SIZE]);
        loop {
            match unless_interrupted(self.read(&mut buffer))? {
                Some(0) => return Ok(bytes.len() - start),
                Some(count) => bytes.extend_from_slice(&buffer[..count]),
                None => {}
            }
        }
    }

    /// Appends all that is left to `text`. It must be UTF-8.
    fn read_to_string(&mut self, text: &mut String) -> Result<usize> {
        let mut bytes = Vec::new();
        let result = self.read_to_end(&mut bytes);
        append_text(text, &bytes, result)
    }

    /// Fills the whole of `buffer`.
    fn read_exact(&mut self, buffer: &mut [u8]) -> Result<()> {
        let mut filled = 0;
        while filled < buffer.len() {
            match unless_interrupted(self.read(&mut buffer[filled..]))? {
                Some(0) => {
                    return Err(Error::library(
                        ErrorKind::UnexpectedEof,
                        "failed to fill whole buffer",
                    ));
                }
                count => filled += count.unwrap_or(0),
            }
        }
        Ok(())
    }

    /// Lends the reader to an adapter.
    fn by_ref(&mut self) -> &mut Self
    where
        Self: Sized,
    {
        self
    }

    /// One byte at a time.
    fn bytes(self) -> Bytes<Self>
    where
        Self: Sized,
    {
        Bytes(self)
    }

    /// This reader and then another.
    fn chain<R: Read>(self, second: R) -> Chain<Self, R>
    where
        Self: Sized,
    {
        Chain { first: self, second, is_first_done: false }
    }

    /// No more than `limit` bytes.
    fn take(self, limit: u64) -> Take<Self>
    where
        Self: Sized,
    {
        Take { inner: self, len: limit, limit }
    }
}

/// A source of bytes that has a buffer, and so can look for the end of a line.
pub trait BufRead: Read {
    /// The bytes in the buffer, refilled if there were none. None at all means the end.
    fn fill_buf(&mut self) -> Result<&[u8]>;

    /// Marks the first `count` of those bytes as read.
    fn consume(&mut self, count: usize);

    /// Appends the bytes up to and including `delimiter`.
    fn read_until(&mut self, delimiter: u8, bytes: &mut Vec<u8>) -> Result<usize> {
        scan(self, delimiter, |piece| bytes.extend_from_slice(piece))
    }

    /// Passes over the bytes up to and including `delimiter`.
    fn skip_until(&mut self, delimiter: u8) -> Result<usize> {
        scan(self, delimiter, |_| {})
    }

    /// Appends a line, with its newline.
    fn read_line(&mut self, text: &mut String) -> Result<usize> {
        let mut bytes = Vec::new();
        let result = self.read_until(b'\n', &mut bytes);
        append_text(text, &bytes, result)
    }

    /// The pieces between delimiters.
    fn split(self, delimiter: u8) -> Split<Self>
    where
        Self: Sized,
    {
        Split { inner: self, delimiter }
    }

    /// The lines, without their endings.
    fn lines(self) -> Lines<Self>
    where
        Self: Sized,
    {
        Lines(self)
    }
}

fn scan<R: ?Sized + BufRead>(
    reader: &mut R,
    delimiter: u8,
    mut take: impl FnMut(&[u8]),
) -> Result<usize> {
    let mut total = 0;
    loop {
        let Some(bytes) = unless_interrupted(reader.fill_buf())? else { continue };
        let found = sys::find_bytes(bytes, &[delimiter]);
        let count = found.map_or(bytes.len(), |index| index + 1);
        take(&bytes[..count]);
        reader.consume(count);
        total += count;
        if found.is_some() || count == 0 {
            return Ok(total);
        }
    }
}

/// What came before an error is kept too, since it cannot be read again.
fn append_text(text: &mut String, bytes: &[u8], reading: Result<usize>) -> Result<usize> {
    let Ok(more) = str::from_utf8(bytes) else {
        reading?;
        return Err(Error::library(ErrorKind::InvalidData, "stream did not contain valid UTF-8"));
    };
    text.push_str(more);
    reading
}

/// `read`, for a reader whose bytes are all in its buffer first.
pub(super) fn read_buffered(reader: &mut impl BufRead, buffer: &mut [u8]) -> Result<usize> {
    let bytes = reader.fill_buf()?;
    let count = bytes.len().min(buffer.len());
    buffer[..count].copy_from_slice(&bytes[..count]);
    reader.consume(count);
    Ok(count)
}

/// All that `reader` has, as text.
pub fn read_to_string<R: Read>(mut reader: R) -> Result<String> {
    let mut text = String::new();
    reader.read_to_string(&mut text)?;
    Ok(text)
}

macro_rules! read_through {
    ($Pointer:ty) => {
        impl<R: ?Sized + Read> Read for $Pointer {
            fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
                R::read(&mut **self, buffer)
            }

            fn read_vectored(&mut self, slices: &mut [IoSliceMut<'_>]) -> Result<usize> {
                R::read_vectored(&mut **self, slices)
            }

            fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize> {
                R::read_to_end(&mut **self, bytes)
            }

            fn read_to_string(&mut self, text: &mut String) -> Result<usize> {
                R::read_to_string(&mut **self, text)
            }

            fn read_exact(&mut self, buffer: &mut [u8]) -> Result<()> {
                R::read_exact(&mut **self, buffer)
            }
        }

        impl<R: ?Sized + BufRead> BufRead for $Pointer {
            fn fill_buf(&mut self) -> Result<&[u8]> {
                R::fill_buf(&mut **self)
            }

            fn consume(&mut self, count: usize) {
                R::consume(&mut **self, count)
            }

            fn read_until(&mut self, delimiter: u8, bytes: &mut Vec<u8>) -> Result<usize> {
                R::read_until(&mut **self, delimiter, bytes)
            }

            fn read_line(&mut self, text: &mut String) -> Result<usize> {
                R::read_line(&mut **self, text)
            }
        }
    };
}

read_through!(&mut R);
read_through!(Box<R>);

impl Read for &[u8] {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        read_buffered(self, buffer)
    }

    all_buffers!(read);
}

impl BufRead for &[u8] {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        Ok(*self)
    }

    fn consume(&mut self, count: usize) {
        *self = &self[count..]
    }
}

impl Read for VecDeque<u8> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        read_buffered(self, buffer)
    }
}

impl BufRead for VecDeque<u8> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        Ok(self.as_slices().0)
    }

    fn consume(&mut self, count: usize) {
        self.drain(..count);
    }
}
