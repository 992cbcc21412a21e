//! Finds the compiler's source: the checkout that this binary was built in, or the copy it carries.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;

/// Paths in the repository, each with its file's contents.
pub type Bundle = &'static [(&'static str, &'static [u8])];

/// A cargo workspace that builds this very compiler.
pub struct Sources {
    pub(crate) root: PathBuf,
}

impl Sources {
    pub fn find(bundle: Bundle) -> Result<Sources> {
        // In a checkout, this program is `ROOT/target/PROFILE/cutaway`.
        let binary = env::current_exe().context("cannot find this program's own file")?;
        match binary.ancestors().nth(3).filter(|root| root.join("exercises/bundle").is_dir()) {
            Some(root) => Ok(Sources { root: root.to_owned() }),
            None => Ok(Sources { root: unpack(bundle, &cache()?)? }),
        }
    }

    /// The folder that holds the course that comes with cutaway.
    pub(crate) fn exercises(&self) -> PathBuf {
        self.root.join("exercises")
    }
}

fn cache() -> Result<PathBuf> {
    let absolute = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let caches = absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")));
    let caches = caches.context("set `XDG_CACHE_HOME` to a directory that you can write to")?;
    Ok(caches.join("cutaway/learn"))
}

fn unpack(bundle: Bundle, cache: &Path) -> Result<PathBuf> {
    let parts = bundle.iter().map(|(path, bytes)| format!("{path}{}", files::fingerprint(bytes)));
    let root = cache.join(&files::fingerprint(parts.collect::<String>())[..16]);
    let _lock = files::lock(&root)?;
    // The manifest is written last, so it says that the rest is there.
    if !root.join("Cargo.toml").exists() {
        let mut manifest = "";
        for &(path, contents) in bundle {
            match path {
                "Cargo.toml" => manifest = str::from_utf8(contents)?,
                _ => files::write(&root.join(path), contents)?,
            }
        }
        files::write(&root.join("Cargo.toml"), without_tests(manifest)?)?;
    }
    Ok(root)
}

/// cargo refuses a manifest that names a missing file, and the bundle has only the compiler's.
fn without_tests(manifest: &str) -> Result<String> {
    let mut manifest: toml::Table = manifest.parse()?;
    manifest.retain(|key, _| !["test", "bench", "example", "dev-dependencies"].contains(&key));
    if let Some(toml::Value::Table(workspace)) = manifest.get_mut("workspace") {
        workspace.remove("members");
    }
    Ok(manifest.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_version_of_the_source_is_unpacked_apart_and_without_its_tests() {
        let cache = tempfile::tempdir().unwrap();
        const MANIFEST: &[u8] = b"[workspace]\nmembers = ['toy']\n[[test]]\nname = 'gone'";
        let old = unpack(&[("Cargo.toml", MANIFEST), ("src/a.rs", b"old")], cache.path()).unwrap();
        let new = unpack(&[("Cargo.toml", MANIFEST), ("src/a.rs", b"new")], cache.path()).unwrap();
        assert_eq!(files::read(&old.join("src/a.rs")).unwrap(), "old");
        assert_eq!(files::read(&new.join("src/a.rs")).unwrap(), "new");
        assert_eq!(files::read(&new.join("Cargo.toml")).unwrap(), "[workspace]\n");
    }
}
