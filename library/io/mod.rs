//! Reading and writing bytes, whatever they come from or go to.

mod adapters;
mod buffered;
mod cursor;
mod error;
mod read;
mod stdio;
mod write;

pub use self::adapters::*;
pub use self::buffered::{BufReader, BufWriter, IntoInnerError, LineWriter};
pub use self::cursor::{Cursor, Seek, SeekFrom};
pub use self::error::{Error, ErrorKind, Result};
pub use self::read::{BufRead, Read, read_to_string};
pub use self::stdio::*;
pub(crate) use self::write::unbuffered;
pub use self::write::{Write, copy};

/// The traits, to import all at once.
pub mod prelude {
    pub use super::{BufRead, Read, Seek, Write};
}

const BUFFER_SIZE: usize = 8 * 1024;
