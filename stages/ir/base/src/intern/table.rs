//! How a handle is written to a file and read back.
//!
//! JSON spells the value out wherever a handle occurs. A crate's metadata would be enormous that
//! way, so it holds each value once, in a [`Table`], and a handle becomes a row number. A row is
//! decoded the first time something refers to it.
//!
//! serde passes no context to `serialize` and `deserialize`, so the table in use waits in a
//! thread-local.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use bytes::Bytes;
use serde::de::{DeserializeOwned, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Internable, Interned};
use crate::HashMap;

thread_local! {
    static WRITING: RefCell<Writer> = RefCell::default();
    static READING: RefCell<Option<Rc<Table>>> = const { RefCell::new(None) };
}

/// The interned values of one file.
pub struct Table {
    /// Where each row starts in `rows`, in four bytes each, so that it can be used as it lies.
    starts: Bytes,
    rows: Bytes,
    decoded: RefCell<HashMap<usize, &'static dyn Any>>,
}

#[derive(Default)]
struct Writer {
    starts: Vec<u8>,
    rows: Vec<u8>,
    row_by_address: HashMap<usize, u32>,
}

/// Runs `write`, and returns the encoded table of the handles that it serialized.
pub fn write_with_table(write: impl FnOnce()) -> Vec<u8> {
    WRITING.take();
    write();
    let Writer { starts, rows, .. } = WRITING.take();
    postcard::to_stdvec(&(starts, rows)).expect("bytes can be encoded")
}

impl Table {
    /// Opens what [`write_with_table`] returned.
    pub fn open(encoded: &Bytes) -> postcard::Result<Rc<Table>> {
        let parts: [&[u8]; 2] = postcard::from_bytes(encoded)?;
        let [starts, rows] = parts.map(|part| encoded.slice_ref(part));
        Ok(Rc::new(Table { starts, rows, decoded: RefCell::default() }))
    }

    /// Decodes a value whose handles are rows of this table.
    pub fn read<T: DeserializeOwned>(self: &Rc<Self>, bytes: &[u8]) -> postcard::Result<T> {
        let outer = READING.replace(Some(self.clone()));
        let value = postcard::from_bytes(bytes);
        READING.set(outer);
        value
    }

    fn row<T: Internable + DeserializeOwned>(&self, row: usize) -> Option<Interned<T>> {
        if let Some(&entry) = self.decoded.borrow().get(&row) {
            return entry.downcast_ref().map(Interned);
        }
        let start = u32::from_le_bytes(*self.starts.as_chunks().0.get(row)?) as usize;
        let handle = Interned::new(postcard::from_bytes::<T>(self.rows.get(start..)?).ok()?);
        self.decoded.borrow_mut().insert(row, handle.0);
        Some(handle)
    }
}

impl<T: Serialize> Interned<T> {
    fn row(self) -> postcard::Result<u32> {
        let address = std::ptr::from_ref(self.0).addr();
        if let Some(row) = WRITING.with_borrow(|w| w.row_by_address.get(&address).copied()) {
            return Ok(row);
        }
        // This adds the rows of the handles inside the value, so the writer is not borrowed yet.
        let bytes = postcard::to_stdvec(self.get())?;
        Ok(WRITING.with_borrow_mut(|Writer { starts, rows, row_by_address }| {
            let row = row_by_address.len() as u32;
            starts.extend((rows.len() as u32).to_le_bytes());
            rows.extend(bytes);
            row_by_address.insert(address, row);
            row
        }))
    }
}

impl<T: Serialize> Serialize for Interned<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return self.get().serialize(serializer);
        }
        serializer.serialize_u32(self.row().map_err(S::Error::custom)?)
    }
}

impl<'de, T: Internable + DeserializeOwned> Deserialize<'de> for Interned<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return T::deserialize(deserializer).map(Interned::new);
        }
        let row = u32::deserialize(deserializer)? as usize;
        let table = READING.with_borrow(Clone::clone);
        table.and_then(|table| table.row(row)).ok_or_else(|| D::Error::custom("a damaged table"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{DefId, Symbol};

    #[test]
    fn a_value_is_written_once_and_read_back_as_the_same_handle() {
        let def = DefId::crate_root(Symbol::new("shapes")).child(Symbol::new("area"), 0);
        let mut bytes = Vec::new();
        let table = write_with_table(|| bytes = postcard::to_stdvec(&[def; 3]).unwrap());
        assert_eq!(bytes.len(), 3);
        assert_eq!(Table::open(&table.into()).unwrap().read::<[DefId; 3]>(&bytes), Ok([def; 3]));
    }
}
