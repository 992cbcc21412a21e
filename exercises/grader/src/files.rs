//! Reading and writing, with errors that name the file, and the version that stored files carry.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The field `version` of every stored format. It can be read only if it is ours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Version, String> {
        match number == u32::from(Version) {
            true => Ok(Version),
            false => Err(format!("the file has version {number}, and this cutaway reads only 1")),
        }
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
    let attempt = || {
        if fs::read(path).is_ok_and(|old| old == contents.as_ref()) {
            return Ok(());
        }
        let directory = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(directory)?;
        let usual = fs::Permissions::from_mode(0o666);
        let mut unfinished = tempfile::Builder::new().permissions(usual).tempfile_in(directory)?;
        unfinished.write_all(contents.as_ref())?;
        unfinished.persist(path)?;
        anyhow::Ok(())
    };
    attempt().with_context(|| format!("cannot write `{}`", path.display()))
}

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, serde_json::to_string_pretty(value)? + "\n")
}

/// The entries of a directory in order, without those whose names start with a dot.
pub fn entries(directory: &Path) -> Result<Vec<PathBuf>> {
    let listed = directory.read_dir().and_then(|all| all.map(|it| Ok(it?.path())).collect());
    let mut paths: Vec<PathBuf> =
        listed.with_context(|| format!("cannot list `{}`", directory.display()))?;
    paths.retain(|path| !name_of(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

/// Every file under a directory, as a path from there.
pub fn tree(directory: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in entries(directory)? {
        let name = Path::new(path.file_name().unwrap_or_default());
        match path.is_dir() {
            true => found.extend(tree(&path)?.iter().map(|inner| name.join(inner))),
            false => found.push(name.to_owned()),
        }
    }
    Ok(found)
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
    if directory.exists() && directory.read_dir().map_or(true, |mut it| it.next().is_some()) {
        bail!("`{}` is not an empty folder, and nothing in it was touched", directory.display());
    }
    Ok(())
}

/// A name for a file that depends on exactly this.
pub fn fingerprint(contents: impl AsRef<[u8]>) -> String {
    format!("{:032x}", twox_hash::XxHash3_128::oneshot(contents.as_ref()))
}
