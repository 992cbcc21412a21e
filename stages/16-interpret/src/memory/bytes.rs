//! What memory holds: bytes that know whether they were written, and of which pointer they are part.
//!
//! ```text
//! 0x0107_u16        =>        07 01
//! &x                =>        eight bytes of an address, each with the provenance of x
//! ```

use std::num::NonZeroU32;

use crate::errors::Undefined;
use crate::machine::{Fallible, undefined};

pub(crate) type Provenance = NonZeroU32;

/// A number or a thin pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Word {
    pub bits: u128,
    pub provenance: Option<Provenance>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Byte {
    /// `None` until it is written.
    pub value: Option<u8>,
    pub provenance: Option<Provenance>,
    /// It has no value because it lies between the fields of one.
    pub is_padding: bool,
}

impl From<u128> for Word {
    fn from(bits: u128) -> Word {
        Word { bits, provenance: None }
    }
}

impl Byte {
    pub const PADDING: Byte = Byte { value: None, provenance: None, is_padding: true };

    /// One that is no part of a pointer.
    pub fn plain(value: u8) -> Byte {
        Byte { value: Some(value), provenance: None, is_padding: false }
    }
}

impl Word {
    /// Also the null pointer, and what a C function gives when all went well.
    pub const ZERO: Word = Word { bits: 0, provenance: None };

    pub fn number(number: u64) -> Word {
        u128::from(number).into()
    }

    pub fn as_u64(self) -> u64 {
        self.bits as u64
    }

    pub fn is_null(self) -> bool {
        self.bits == 0
    }

    pub fn offset(self, bytes: u64) -> Word {
        Word { bits: self.as_u64().wrapping_add(bytes).into(), ..self }
    }
}

/// The number in some bytes. It is a pointer only if all of them came from the same one.
pub(crate) fn decode(bytes: &[Byte]) -> Fallible<Word> {
    let mut bits = 0;
    for byte in bytes.iter().rev() {
        let Some(value) = byte.value else { return undefined(why_no_value(bytes)) };
        bits = bits << 8 | u128::from(value);
    }
    let first = bytes.first().and_then(|byte| byte.provenance);
    let is_one_pointer = first.is_some() && bytes.iter().all(|byte| byte.provenance == first);
    Ok(Word { bits, provenance: if is_one_pointer { first } else { None } })
}

/// The fault in a read of bytes, some of which have no value.
pub(crate) fn why_no_value(bytes: &[Byte]) -> Undefined {
    let is_padding = bytes.iter().all(|byte| byte.value.is_some() || byte.is_padding);
    if is_padding { Undefined::Padding } else { Undefined::Uninitialised }
}

pub(crate) fn encode(word: Word, bytes: &mut [Byte]) {
    for (byte, value) in bytes.iter_mut().zip(word.bits.to_le_bytes()) {
        *byte = Byte { provenance: word.provenance, ..Byte::plain(value) };
    }
}
