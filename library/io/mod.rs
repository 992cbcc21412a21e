//! Reading and writing bytes, whatever they come from or go to.

mod adapters;
mod buffered;
mod cursor;
mod error;
mod pipe;
mod read;
mod stdio;
mod vectored;
mod write;

pub use self::adapters::*;
pub use self::buffered::{BufReader, BufWriter, IntoInnerError, LineWriter, WriterPanicked};
pub use self::cursor::{Cursor, Seek, SeekFrom};
pub use self::error::{Error, ErrorKind, Result};
pub(crate) use self::pipe::pipe_end;
pub use self::pipe::{PipeReader, PipeWriter, pipe};
pub use self::read::{BufRead, Read, read_to_string};
pub use self::stdio::*;
pub use self::vectored::{IoSlice, IoSliceMut};
pub(crate) use self::vectored::{all_buffers, gather, scatter};
pub(crate) use self::write::unbuffered;
pub use self::write::{Write, copy};

/// The traits, to import all at once.
pub mod prelude {
    pub use super::{BufRead, Read, Seek, Write};
}

const BUFFER_SIZE: usize = 8 * 1024;
const LINE_CAPACITY: usize = 1024;
