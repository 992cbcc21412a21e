//! A compiled library, as the file `libNAME.rlib`. Without its objects, it is `libNAME.rmeta`.
//!
//! ```text
//! | magic | the compiler's build | who it is, and whom it needs | metadata | objects | checksum |
//! ```
//!
//! Metadata is the compiler's own data structures, so only the build that wrote it may read it.
//! rustc has the same rule. Its `.rlib` is an `ar` archive, and neither can read the other's.

use std::fs::File;
use std::path::Path;

use base::{DefId, Symbol};
use serde::{Deserialize, Serialize};

use crate::failure::{Fallible, error};
use crate::library::compiler_build;
use crate::{Config, sealed};

const MAGIC: &[u8] = b"cutaway crate\n";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Rlib {
    pub(crate) identity: Identity,
    /// Every crate that it was compiled against, directly or not.
    pub(crate) needs: Vec<Identity>,
    pub(crate) native_libraries: Vec<String>,
    pub(crate) panic_aborts: bool,
    pub(crate) metadata: Vec<u8>,
    /// One for each codegen unit.
    pub(crate) objects: Option<Vec<Vec<u8>>>,
}

/// One build of one crate.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub(crate) name: String,
    number: u32,
    /// Tells this build from one of the same crate after an edit.
    fingerprint: u128,
}

impl Identity {
    pub(crate) fn root(&self) -> DefId {
        DefId::numbered_crate_root(Symbol::new(&self.name), self.number)
    }
}

impl Rlib {
    pub(crate) fn new(
        config: &Config,
        needs: Vec<Identity>,
        native_libraries: Vec<String>,
        metadata: Vec<u8>,
    ) -> Rlib {
        let options = config.options();
        let (name, number) = (options.krate.to_string(), options.krate.number());
        Rlib {
            identity: Identity { name, number, fingerprint: sealed::checksum(&metadata) },
            needs,
            native_libraries,
            panic_aborts: options.panic_aborts,
            metadata,
            objects: None,
        }
    }

    pub(crate) fn write(&self, path: &Path) -> Fallible<()> {
        let start = [MAGIC, &compiler_build()?.to_le_bytes()].concat();
        sealed::write(path, &postcard::to_extend(self, start).expect("a crate is plain data"))
    }

    pub(crate) fn read(path: &Path) -> Fallible<Rlib> {
        let refusal =
            |cause: &str| error(format!("cannot use the crate `{}`: {cause}", path.display()));
        File::open(path).map_err(|cause| refusal(&cause.to_string()))?;
        let foreign = || {
            refusal("it is damaged, or cutaway did not make it")
                .help("compile it again with `cutaway --crate-type lib`")
        };
        let bytes = path.is_file().then(|| sealed::read(path)).flatten().ok_or_else(foreign)?;
        let rest = bytes.strip_prefix(MAGIC).ok_or_else(foreign)?;
        let Some(rest) = rest.strip_prefix(&compiler_build()?.to_le_bytes()) else {
            let error = refusal("another build of cutaway made it");
            return Err(error.help("compile it again with this one").into());
        };
        Ok(postcard::from_bytes(rest).map_err(|_| foreign())?)
    }
}
