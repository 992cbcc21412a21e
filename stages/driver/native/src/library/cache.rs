//! Keeps compiled libraries between runs, in `~/.cache/cutaway`.
//!
//! Metadata is this compiler's own data structures, so each build of the compiler has a directory
//! to itself, for each target. A file appears there only when it is complete, and a damaged one is
//! made again.

use std::cmp::Reverse;
use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use base::{Target, stable_hash};
use bytes::Bytes;
use session::Fallible;

use crate::{errors, sealed};

/// How many libraries are kept, however old.
const KEPT: usize = 3;
/// One that was used more recently than this may still be in use.
const IN_USE_FOR: Duration = Duration::from_secs(15 * 60);

/// The directory for this build of the compiler, this target, and this version of the source.
pub(super) fn directory(target: &Target, source: Option<u64>) -> Fallible<PathBuf> {
    let absolute = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let caches = absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")));
    let root = caches.ok_or_else(errors::no_cache)?.join("cutaway");

    let key = stable_hash(&(compiler_build()?, target.triple, source));
    let directory = root.join(format!("{key:016x}"));
    if directory.is_dir() {
        // A cache that cannot be written to can still be read.
        let _ = File::open(&directory).and_then(|it| it.set_modified(SystemTime::now()));
    } else {
        fs::create_dir_all(&directory).map_err(|cause| errors::unwritable_cache(&root, cause))?;
        evict(&root);
    }
    Ok(directory)
}

/// Tells this build of cutaway from every other.
pub fn compiler_build() -> Fallible<u64> {
    // This name leads to the running program even if its file has been replaced since.
    let compiler = Path::new("/proc/self/exe").metadata();
    let build = compiler.and_then(|file| Ok(stable_hash(&(file.len(), file.modified()?))));
    Ok(build.map_err(errors::unidentified_compiler)?)
}

/// The contents of `path`, made if need be. Of two compilers that start together, one waits.
pub(super) fn ensure(path: &Path, make: impl FnOnce() -> Fallible<Vec<u8>>) -> Fallible<Bytes> {
    if let Some(contents) = sealed::read(path) {
        return Ok(contents);
    }
    let lock_path = path.with_added_extension("lock");
    let lock = File::create(&lock_path).and_then(|file| file.lock().map(|()| file));
    let _lock = lock.map_err(|cause| errors::unwritable_cache(&lock_path, cause))?;
    if let Some(contents) = sealed::read(path) {
        return Ok(contents);
    }
    let contents = make()?;
    sealed::write(path, &contents).map(|()| contents.into())
}

fn evict(root: &Path) {
    let is_key = |name: &str| name.len() == 16 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
    let entries = root.read_dir().into_iter().flatten().flatten();
    let mut libraries: Vec<(SystemTime, PathBuf)> = entries
        .filter(|entry| entry.file_name().to_str().is_some_and(is_key))
        .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
        .collect();
    libraries.sort_by_key(|&(used, _)| Reverse(used));
    for (used, path) in libraries.iter().skip(KEPT) {
        if used.elapsed().is_ok_and(|idle| idle > IN_USE_FOR) {
            // Another compiler may be removing it too.
            let _ = fs::remove_dir_all(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_made_once_and_a_failure_leaves_none() {
        let directory = tempfile::tempdir().expect("a temporary directory");
        let path = directory.path().join("std.o");
        assert!(ensure(&path, || Err(session::Failure::bug())).is_err());
        assert!(!path.exists());
        assert!(ensure(&path, || Ok(b"first".to_vec())).is_ok());
        assert!(ensure(&path, || Ok(b"second".to_vec())).is_ok());
        assert_eq!(sealed::read(&path).expect("it is sound"), "first");
    }

    #[test]
    fn eviction_takes_only_old_libraries_beyond_those_kept() {
        let root = tempfile::tempdir().expect("a temporary directory");
        let aged = |name: String, hours: u64| {
            let path = root.path().join(name);
            fs::create_dir(&path).expect("it is writable");
            let used = SystemTime::now() - Duration::from_hours(hours);
            File::open(&path).and_then(|it| it.set_modified(used)).expect("it is ours");
            path
        };
        let libraries = [0, 1, 2, 3].map(|hours| aged(format!("{hours:016x}"), hours));
        let stranger = aged("notes".to_owned(), 9);
        evict(root.path());
        assert_eq!(libraries.map(|path| path.exists()), [true, true, true, false]);
        assert!(stranger.exists());
    }
}
