//! Places for bytes to go.

use super::error::unless_interrupted;
use super::{BUFFER_SIZE, Error, ErrorKind, IoSlice, Read, Result};
use crate::collections::VecDeque;
use crate::{fmt, mem};

/// A place for bytes to go.
pub trait Write {
    /// Writes some of `bytes`, and says how many.
    fn write(&mut self, bytes: &[u8]) -> Result<usize>;

    /// As `write`, from several buffers in turn. A writer may stop after the first with any bytes.
    fn write_vectored(&mut self, slices: &[IoSlice<'_>]) -> Result<usize> {
        self.write(slices.iter().find(|slice| !slice.is_empty()).map_or(&[], |slice| &**slice))
    }

    /// Passes on whatever is being held back.
    fn flush(&mut self) -> Result<()>;

    /// Writes all of `bytes`.
    fn write_all(&mut self, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            match unless_interrupted(self.write(bytes))? {
                Some(0) => {
                    return Err(Error::library(
                        ErrorKind::WriteZero,
                        "failed to write whole buffer",
                    ));
                }
                count => bytes = &bytes[count.unwrap_or(0)..],
            }
        }
        Ok(())
    }

    /// What `write!` calls.
    fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> Result<()> {
        let mut writer = TextWriter { bytes: self, outcome: Ok(()) };
        let formatted = fmt::write(&mut writer, arguments);
        blame_stream(formatted, writer.outcome)
    }

    /// Lends the writer to an adapter.
    fn by_ref(&mut self) -> &mut Self
    where
        Self: Sized,
    {
        self
    }
}

/// Keeps the real error, which `fmt::Error` has no room for.
struct TextWriter<'a, W: ?Sized> {
    bytes: &'a mut W,
    outcome: Result<()>,
}

impl<W: ?Sized + Write> fmt::Write for TextWriter<'_, W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.bytes.write_all(text.as_bytes()).map_err(|error| {
            self.outcome = Err(error);
            fmt::Error
        })
    }
}

/// Formatting may fail only because the stream did.
fn blame_stream(formatted: fmt::Result, written: Result<()>) -> Result<()> {
    written?;
    assert!(
        formatted.is_ok(),
        "a formatting trait implementation returned an error when the underlying stream did not"
    );
    Ok(())
}

/// Writes all that `reader` has, and says how much it was.
pub fn copy<R: ?Sized + Read, W: ?Sized + Write>(reader: &mut R, writer: &mut W) -> Result<u64> {
    let (mut total, mut buffer) = (0, [0u8; BUFFER_SIZE]);
    loop {
        let Some(count) = unless_interrupted(reader.read(&mut buffer))? else { continue };
        if count == 0 {
            return Ok(total);
        }
        writer.write_all(&buffer[..count])?;
        total += count as u64;
    }
}

macro_rules! write_through {
    ($Pointer:ty) => {
        impl<W: ?Sized + Write> Write for $Pointer {
            fn write(&mut self, bytes: &[u8]) -> Result<usize> {
                W::write(&mut **self, bytes)
            }

            fn write_vectored(&mut self, slices: &[IoSlice<'_>]) -> Result<usize> {
                W::write_vectored(&mut **self, slices)
            }

            fn flush(&mut self) -> Result<()> {
                W::flush(&mut **self)
            }

            fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
                W::write_all(&mut **self, bytes)
            }

            fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> Result<()> {
                W::write_fmt(&mut **self, arguments)
            }
        }
    };
}

write_through!(&mut W);
write_through!(Box<W>);

/// Implements `Write` for a type that holds nothing back.
macro_rules! unbuffered {
    ($Writer:ty, |$this:pat_param, $bytes:ident| $write:expr) => {
        impl $crate::io::Write for $Writer {
            #[inline]
            fn write(&mut self, $bytes: &[u8]) -> $crate::io::Result<usize> {
                let $this = self;
                $write
            }

            $crate::io::all_buffers!(write);

            #[inline]
            fn flush(&mut self) -> $crate::io::Result<()> {
                Ok(())
            }
        }
    };
}

pub(crate) use unbuffered;

unbuffered!(Vec<u8>, |vec, bytes| {
    vec.extend_from_slice(bytes);
    Ok(bytes.len())
});
unbuffered!(VecDeque<u8>, |queue, bytes| {
    queue.extend(bytes);
    Ok(bytes.len())
});
unbuffered!(&mut [u8], |room, bytes| {
    let count = bytes.len().min(room.len());
    let (written, rest) = mem::take(room).split_at_mut(count);
    written.copy_from_slice(&bytes[..count]);
    *room = rest;
    Ok(count)
});
