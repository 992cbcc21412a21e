//! The library's source. It is embedded in the compiler, so an installed cutaway is one file.

use std::path::{Path, PathBuf};
use std::{fs, io};

use base::{Symbol, stable_hash};

use crate::failure::{Fallible, error};

/// Starts the name of each of the library's files, which keeps them apart from the user's.
const PREFIX: &str = "<library>/";
pub(super) const ROOT_FILE: &str = "<library>/lib.rs";

const EMBEDDED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/library_files.rs"));

/// The one file that is not in `library/`: the build script writes it.
const UNICODE_FILE: &str = "char/tables.rs";
const UNICODE_TABLES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/unicode_tables.rs"));

pub fn is_library_file(name: Symbol) -> bool {
    name.as_str().starts_with(PREFIX)
}

pub(crate) struct LibrarySource {
    /// Read in place of the embedded files, by someone who is working on the library.
    directory: Option<PathBuf>,
}

impl LibrarySource {
    pub(crate) fn new(directory: Option<PathBuf>) -> LibrarySource {
        LibrarySource { directory }
    }

    pub(crate) fn is_embedded(&self) -> bool {
        self.directory.is_none()
    }

    /// `None` if `name` is not in the library.
    pub(crate) fn read(&self, name: &str) -> Option<io::Result<Vec<u8>>> {
        let name = Path::new(name.strip_prefix(PREFIX)?);
        Some(match &self.directory {
            _ if name == Path::new(UNICODE_FILE) => Ok(UNICODE_TABLES.to_vec()),
            Some(directory) => fs::read(directory.join(name)),
            None => {
                let found = EMBEDDED.iter().find(|(embedded, _)| Path::new(embedded) == name);
                found
                    .map(|(_, text)| text.as_bytes().to_vec())
                    .ok_or(io::ErrorKind::NotFound.into())
            }
        })
    }

    /// Changes when a file on disk does. The embedded files change only with the compiler.
    pub(super) fn fingerprint(&self) -> Fallible<Option<u64>> {
        let Some(directory) = &self.directory else { return Ok(None) };
        let hash = fs::metadata(directory.join("lib.rs")).and_then(|_| hash_of(directory));
        hash.map(Some).map_err(|cause| {
            let message = format!("cannot read a library in `{}`: {cause}", directory.display());
            error(message)
                .help("`CUTAWAY_LIBRARY` must name the directory that holds `lib.rs`")
                .into()
        })
    }
}

fn hash_of(directory: &Path) -> io::Result<u64> {
    let mut parts = Vec::new();
    for entry in directory.read_dir()? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            parts.push((entry.file_name(), hash_of(&entry.path())?));
        } else if entry.path().extension().is_some_and(|extension| extension == "rs") {
            parts.push((entry.file_name(), stable_hash(&fs::read(entry.path())?)));
        }
    }
    parts.sort();
    Ok(stable_hash(&parts))
}
