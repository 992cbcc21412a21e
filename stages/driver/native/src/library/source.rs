//! Where the library's source comes from: the compiler itself, or `CUTAWAY_LIBRARY`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use base::{Symbol, stable_hash};
use session::{Fallible, library};

use crate::errors;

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
    pub(crate) fn read(&self, name: Symbol) -> Option<io::Result<Vec<u8>>> {
        let path = library::path_of(name)?;
        if let Some(directory) = &self.directory
            && path != library::GENERATED_FILE
        {
            return Some(fs::read(directory.join(path)));
        }
        Some(library::read(name).ok_or(io::ErrorKind::NotFound.into()))
    }

    /// Changes when a file on disk does. The embedded files change only with the compiler.
    pub(super) fn fingerprint(&self) -> Fallible<Option<u64>> {
        let Some(directory) = &self.directory else { return Ok(None) };
        let hash = fs::metadata(directory.join("lib.rs")).and_then(|_| hash_of(directory));
        Ok(Some(hash.map_err(|cause| errors::no_library_source(directory, cause))?))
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
