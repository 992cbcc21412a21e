//! A buffer in the kernel, with an end to write to and an end to read from.

use super::{Error, Result};
use crate::fs::File;
use crate::os::fd::{AsFd, FromRawFd};
use crate::sys::files;

/// Defines a stream that is a `File` under another name, which can only `read` or `write`.
macro_rules! pipe_end {
    ($(#[$doc:meta])* $End:ident, $direction:ident $(, $shared:tt)?) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $End(pub(crate) $crate::fs::File);

        $crate::io::pipe_end!(@ $direction $End);
        $($crate::io::pipe_end!(@ $direction $shared $End);)?
        $crate::os::fd::owns_descriptor!($End, 0);
    };
    (@ read $End:ty) => {
        impl $crate::io::Read for $End {
            #[inline]
            fn read(&mut self, buffer: &mut [u8]) -> $crate::io::Result<usize> {
                $crate::io::Read::read(&mut &self.0, buffer)
            }

            $crate::io::all_buffers!(read);
        }
    };
    (@ write $End:ty) => {
        $crate::io::unbuffered!($End, |end, bytes| $crate::io::Write::write(&mut &end.0, bytes));
    };
}

pub(crate) use pipe_end;

pipe_end! {
    /// The end of a pipe that bytes come out of. It is finished when every writer is dropped.
    PipeReader, read, &
}
pipe_end! {
    /// The end of a pipe that bytes go into.
    PipeWriter, write, &
}

/// A new pipe. Programs that this one starts do not inherit it.
pub fn pipe() -> Result<(PipeReader, PipeWriter)> {
    let mut ends = [0; 2];
    if unsafe { files::pipe2(&raw mut ends, files::CLOSE_ON_EXEC) } < 0 {
        return Err(Error::last_os_error());
    }
    let [reader, writer] = ends.map(|end| unsafe { File::from_raw_fd(end) });
    Ok((PipeReader(reader), PipeWriter(writer)))
}

impl PipeReader {
    /// A second handle to this end.
    pub fn try_clone(&self) -> Result<PipeReader> {
        Ok(self.as_fd().try_clone_to_owned()?.into())
    }
}

impl PipeWriter {
    /// A second handle to this end.
    pub fn try_clone(&self) -> Result<PipeWriter> {
        Ok(self.as_fd().try_clone_to_owned()?.into())
    }
}
