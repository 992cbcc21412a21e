//! A compiled crate's answers, for the crates that depend on it.
//!
//! Metadata is the results of the queries that are declared `stored_for` some keys, each encoded on
//! its own, with an index. A dependent crate asks the same queries as for its own definitions, and
//! a result is decoded only when it is asked for. Results about another crate never change, so they
//! read no other node.
//!
//! ```text
//! | handle table | index: lookup key -> offset | results ... |
//! ```

use std::rc::Rc;

use base::intern::{Table, write_with_table};
use base::{DefId, bug, stable_hash};
use bytes::{Buf, BufMut, Bytes};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Cx, Key, Query};

/// A lookup key of 8 bytes, and an offset of 4.
const INDEX_ROW: usize = 12;

pub struct Metadata {
    krate: DefId,
    handles: Rc<Table>,
    /// Sorted by lookup key. Every row has the same size, so the index is searched as it lies in
    /// the file.
    index: Bytes,
    results: Bytes,
}

/// How the results of a query become bytes, and come back.
pub struct Storage<Q: Query> {
    encode: fn(&Q::Value) -> postcard::Result<Vec<u8>>,
    decode: fn(&Rc<Table>, &[u8]) -> postcard::Result<Q::Value>,
}

impl<Q: Query<Value: Serialize + DeserializeOwned>> Storage<Q> {
    pub const fn with_serde() -> Storage<Q> {
        Storage { encode: postcard::to_stdvec, decode: Table::read }
    }
}

/// Metadata that is being written.
#[derive(Default)]
pub(crate) struct Contents {
    /// Each lookup key, and where its result starts.
    index: Vec<(u64, u32)>,
    results: Vec<u8>,
}

impl Metadata {
    /// Opens the bytes that [`Cx::encode_metadata`] made for the crate `krate`.
    pub fn open(krate: DefId, bytes: &Bytes) -> Result<Metadata, String> {
        let open = || {
            let parts: [&[u8]; 3] = postcard::from_bytes(bytes)?;
            let [handles, index, results] = parts.map(|part| bytes.slice_ref(part));
            Ok(Metadata { krate, handles: Table::open(&handles)?, index, results })
        };
        open().map_err(|error: postcard::Error| error.to_string())
    }

    /// The bytes from the start of a result on.
    fn result(&self, lookup_key: u64) -> Option<&[u8]> {
        let (rows, _) = self.index.as_chunks::<INDEX_ROW>();
        let found = rows.binary_search_by_key(&lookup_key, |row| (&row[..]).get_u64_le()).ok()?;
        let offset = (&rows[found][8..]).get_u32_le();
        self.results.get(offset as usize..)
    }
}

fn lookup_key<Q: Query>(key: &Q::Key) -> u64 {
    stable_hash(&(Q::NAME, key))
}

impl Cx {
    /// Lets queries about another crate be answered from its metadata.
    pub fn add_dependency(&self, metadata: Metadata) {
        self.dependencies.borrow_mut().push(Rc::new(metadata));
    }

    /// Asks all that the declarations say is stored, and encodes the answers.
    pub fn encode_metadata(&self) -> Vec<u8> {
        let mut contents = Contents::default();
        let handles = write_with_table(|| {
            for query in self.providers.queries() {
                query.store(self, &mut contents);
            }
        });

        contents.index.sort_unstable();
        let mut index = Vec::new();
        for (lookup_key, offset) in contents.index {
            index.put_u64_le(lookup_key);
            index.put_u32_le(offset);
        }
        postcard::to_stdvec(&[handles, index, contents.results]).expect("bytes can be encoded")
    }

    pub(crate) fn store<Q: Query>(&self, contents: &mut Contents) {
        let Some(storage) = Q::STORAGE else { return };
        for key in Q::keys(self) {
            contents.index.push((lookup_key::<Q>(&key), contents.results.len() as u32));
            let bytes = (storage.encode)(&self.get::<Q>(key));
            contents.results.extend(bytes.expect("a stored result is plain data"));
        }
    }

    /// The answer that the crate of `key` has left. `None` if a provider must work it out.
    pub(crate) fn load<Q: Query>(&self, key: &Q::Key) -> Option<Q::Value> {
        let storage = Q::STORAGE?;
        let krate = key.def()?.krate();
        let metadata = self.metadata_of(krate)?;

        let Some(bytes) = metadata.result(lookup_key::<Q>(key)) else {
            // No provider can stand in: they have the source of this crate, and not of that one.
            let absent = || bug!("the metadata of `{krate}` should hold {}({key:?})", Q::NAME);
            return Some(Q::if_absent(self, key).unwrap_or_else(absent));
        };
        let damaged = |error| bug!("the metadata of `{krate}` is damaged: {error}");
        Some((storage.decode)(&metadata.handles, bytes).unwrap_or_else(damaged))
    }

    fn metadata_of(&self, krate: DefId) -> Option<Rc<Metadata>> {
        self.dependencies.borrow().iter().find(|metadata| metadata.krate == krate).cloned()
    }
}
