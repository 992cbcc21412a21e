//! A compiled crate's answers, for the crates that depend on it.
//!
//! Metadata is the crate's `stored` query results, each encoded on its own, with an index. A
//! dependent crate asks the same queries as for its own definitions, and a result is decoded only
//! when it is asked for. Results about another crate never change, so they read no other node.
//!
//! ```text
//! | size of the handle table | handle table | index: lookup key -> offset | results ... |
//! ```

use std::rc::Rc;

use base::intern::{Table, write_with_table};
use base::{DefId, bug, stable_hash};
use serde::de::DeserializeOwned;

use crate::{Cx, Key};

pub struct Metadata {
    krate: DefId,
    handles: Rc<Table>,
    /// Sorted by lookup key.
    index: Vec<(u64, u32)>,
    results: Vec<u8>,
}

impl Metadata {
    /// Opens the bytes that [`Cx::encode_metadata`] made for the crate `krate`.
    pub fn open(krate: DefId, bytes: &[u8]) -> Result<Metadata, String> {
        let open = || {
            let (handles, rest): (&[u8], _) = postcard::take_from_bytes(bytes)?;
            let (index, results) = postcard::take_from_bytes(rest)?;
            Ok(Metadata { krate, handles: Table::open(handles)?, index, results: results.to_vec() })
        };
        open().map_err(|error: postcard::Error| error.to_string())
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
            let memos = graph.nodes.iter().map(|node| &node.memo);
            let local = memos.filter(|memo| memo.def().is_some_and(|def| def.krate() == krate));
            for (lookup_key, bytes) in local.filter_map(|memo| memo.stored()) {
                index.push((lookup_key, results.len() as u32));
                results.extend(bytes);
            }
        });
        index.sort_unstable();
        let mut bytes = postcard::to_stdvec(&(handles, index)).expect("numbers can be encoded");
        bytes.extend(results);
        bytes
    }

    #[doc(hidden)]
    pub fn load_stored<T: DeserializeOwned>(&self, query: &str, key: &impl Key) -> Option<T> {
        let krate = key.def()?.krate();
        let metadata = self.dependencies.iter().find(|metadata| metadata.krate == krate)?;
        let lookup_key = Metadata::lookup_key(query, key);
        let row = metadata.index.binary_search_by_key(&lookup_key, |&(key, _)| key).ok()?;
        let bytes = &metadata.results[metadata.index[row].1 as usize..];
        let damaged = |error| bug!("the metadata of `{krate}` is damaged: {error}");
        Some(metadata.handles.read(bytes).unwrap_or_else(damaged))
    }
}
