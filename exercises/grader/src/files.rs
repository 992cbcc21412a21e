//! Reading and writing, with errors that name the file, and the version that stored files carry.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

/// The field `version` of every stored format but `exercise.toml`. It can be read only if it is ours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Version, String> {
        if number != u32::from(Version) {
            return Err(format!("the file has version {number}, and this cutaway reads only 1"));
        }
        Ok(Version)
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> u32 {
        1
    }
}

pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read `{}`", path.display()))
}

pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    toml::from_str(&read(path)?).with_context(|| format!("in `{}`", path.display()))
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_str(&read(path)?).with_context(|| format!("in `{}`", path.display()))
}

/// Replaces the file whole or not at all, and leaves it alone if it holds this already.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if holds(path, &contents) {
        return Ok(());
    }
    replace(path, contents.as_ref()).with_context(|| format!("cannot write `{}`", path.display()))
}

fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let directory = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(directory)?;

    // A temporary file is otherwise for its owner's eyes alone.
    let usual = fs::Permissions::from_mode(0o666);
    let mut unfinished = tempfile::Builder::new().permissions(usual).tempfile_in(directory)?;
    unfinished.write_all(contents)?;
    unfinished.persist(path)?;
    Ok(())
}

pub fn holds(path: &Path, contents: impl AsRef<[u8]>) -> bool {
    fs::read(path).is_ok_and(|found| found == contents.as_ref())
}

/// Copies `FILE` to the first of `FILE.1.old`, `FILE.2.old`.. that is free, and returns that.
pub fn keep_copy(path: &Path) -> Result<PathBuf> {
    let contents = fs::read(path).with_context(|| format!("cannot read `{}`", path.display()))?;
    let mut names = (1..).map(|number| path.with_added_extension(format!("{number}.old")));
    let copy = names.find(|name| !name.exists()).expect("some number is free");
    write(&copy, contents)?;
    Ok(copy)
}

pub fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path).with_context(|| format!("cannot remove `{}`", path.display()))
}

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, serde_json::to_string_pretty(value)? + "\n")
}

/// The entries of a directory in order, without those whose names start with a dot.
pub fn entries(directory: &Path) -> Result<Vec<PathBuf>> {
    let cannot_list = || format!("cannot list `{}`", directory.display());
    let mut paths = Vec::new();
    for entry in directory.read_dir().with_context(cannot_list)? {
        paths.push(entry.with_context(cannot_list)?.path());
    }
    paths.retain(|path| !is_hidden(path));
    paths.sort();
    Ok(paths)
}

/// Every file under a directory that is not hidden, in order, as a path from there.
pub fn tree(directory: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(directory).min_depth(1).follow_links(true).sort_by_file_name();
    let mut found = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry.path())) {
        let entry = entry.with_context(|| format!("cannot list `{}`", directory.display()))?;
        if !entry.file_type().is_dir() {
            found.push(entry.path().strip_prefix(directory)?.to_owned());
        }
    }
    Ok(found)
}

fn is_hidden(path: &Path) -> bool {
    name_of(path).starts_with('.')
}

pub fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs")
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Makes the directory, and waits until no other process is working in it.
pub fn lock(directory: &Path) -> Result<fs::File> {
    let attempt = || {
        fs::create_dir_all(directory)?;
        let file = fs::File::create(directory.join(".lock"))?;
        file.lock().map(|()| file)
    };
    attempt().with_context(|| format!("cannot work in `{}`", directory.display()))
}

/// Removes a directory, if it is there.
pub fn remove_all(directory: &Path) -> Result<()> {
    if directory.exists() {
        let removed = fs::remove_dir_all(directory);
        removed.with_context(|| format!("cannot remove `{}`", directory.display()))?;
    }
    Ok(())
}

pub fn require_empty(directory: &Path) -> Result<()> {
    let is_empty = directory.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    if directory.exists() && !is_empty {
        bail!("`{}` is not an empty folder, and nothing in it was touched", directory.display());
    }
    Ok(())
}

/// A name for a file that depends on exactly this.
pub fn fingerprint(contents: impl AsRef<[u8]>) -> String {
    format!("{:032x}", twox_hash::XxHash3_128::oneshot(contents.as_ref()))
}
