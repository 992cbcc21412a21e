//! A compiled crate's answers, for the crates that depend on it.
//!
//! Metadata is the crate's `stored` query results, each encoded on its own, with an index. A
//! dependent crate asks the same queries as for its own definitions, and a result is decoded only
//! when it is asked for. Results about another crate never change, so they read no other node.
//!
//! ```text
//! | handle table | index: lookup key -> offset | results ... |
//! ```

use std::rc::Rc;

use base::intern::{Table, write_with_table};
use base::{DefId, bug, stable_hash};
use bytes::{Buf, BufMut, Bytes};
use serde::de::DeserializeOwned;

use crate::{Cx, Key};

pub struct Metadata {
    krate: DefId,
    handles: Rc<Table>,
    /// Rows of a lookup key and an offset into `results`, sorted by key. Every row has the same
    /// size, so the index is searched as it lies in the file.
    index: Bytes,
    results: Bytes,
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

    fn result(&self, lookup_key: u64) -> Option<&[u8]> {
        let (rows, _) = self.index.as_chunks::<12>();
        let row = rows.binary_search_by_key(&lookup_key, |row| (&row[..]).get_u64_le()).ok()?;
        self.results.get((&rows[row][8..]).get_u32_le() as usize..)
    }

    pub(crate) fn lookup_key(query: &str, key: &impl Key) -> u64 {
        stable_hash(&(query, key))
    }
}

impl Cx {
    /// Lets queries about another crate be answered from its metadata.
    pub fn add_dependency(&mut self, metadata: Metadata) {
        self.dependencies.push(metadata);
    }

    /// Encodes every `stored` result about the local crate that has been asked for so far.
    pub fn encode_metadata(&self) -> Vec<u8> {
        let krate = self.local_crate();
        let (mut index, mut results) = (Vec::new(), Vec::new());
        let handles = write_with_table(|| {
            let graph = self.graph.borrow();
            let questions = graph.nodes.iter().map(|node| &node.question);
            let local = questions.filter(|it| it.def().is_some_and(|def| def.krate() == krate));
            for (lookup_key, bytes) in local.filter_map(|it| it.stored(&graph.results)) {
                index.push((lookup_key, results.len() as u32));
                results.extend(bytes);
            }
        });
        index.sort_unstable();
        let mut rows = Vec::new();
        for (lookup_key, offset) in index {
            rows.put_u64_le(lookup_key);
            rows.put_u32_le(offset);
        }
        postcard::to_stdvec(&[handles, rows, results]).expect("bytes can be encoded")
    }

    #[doc(hidden)]
    pub fn load_stored<T: DeserializeOwned>(&self, query: &str, key: &impl Key) -> Option<T> {
        let krate = key.def()?.krate();
        let metadata = self.dependencies.iter().find(|metadata| metadata.krate == krate)?;
        let bytes = metadata.result(Metadata::lookup_key(query, key))?;
        let damaged = |error| bug!("the metadata of `{krate}` is damaged: {error}");
        Some(metadata.handles.read(bytes).unwrap_or_else(damaged))
    }
}
