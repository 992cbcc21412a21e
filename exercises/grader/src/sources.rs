//! Finds the compiler's source: the checkout that this binary was built in, or the copy it carries.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml::{Table, Value};

use crate::files;

/// Paths in the repository, each with its file's contents.
pub type Bundle = &'static [(&'static str, &'static [u8])];

/// A cargo workspace that builds this very compiler.
pub struct Sources {
    pub(crate) root: PathBuf,
    /// Tells this compiler from those before and after an upgrade, on any machine.
    pub(crate) fingerprint: String,
    /// `[workspace.dependencies]`: every crate that a stage can use.
    pub(crate) dependencies: Table,
}

impl Sources {
    pub fn find(bundle: Bundle) -> Result<Sources> {
        // In a checkout, this program is `ROOT/target/PROFILE/cutaway`.
        let binary = env::current_exe().context("cannot find this program's own file")?;
        let checkout = binary.ancestors().nth(3);
        let root = match checkout {
            Some(root) if root.join("exercises/bundle").is_dir() => root.to_owned(),
            _ => unpack(bundle, &cache()?)?,
        };

        // cargo may rewrite these, so two builds of one commit need not agree on them.
        let code = bundle.iter().filter(|(path, _)| !["Cargo.toml", "Cargo.lock"].contains(path));
        Sources::at(root, fingerprint(code))
    }

    fn at(root: PathBuf, fingerprint: String) -> Result<Sources> {
        let manifest: Value = files::read_toml(&root.join("Cargo.toml"))?;
        let listed = manifest.get("workspace").and_then(|it| it.get("dependencies")?.as_table());
        let dependencies = listed.context("the compiler's workspace lists no dependencies")?;
        Ok(Sources { root, fingerprint, dependencies: dependencies.clone() })
    }

    /// The checkout that the tests are run in.
    #[cfg(test)]
    pub(crate) fn repository() -> Sources {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        Sources::at(root, "today".to_owned()).unwrap()
    }

    /// The compiler's own crates: each one's name, and its folder from the root.
    pub(crate) fn crates(&self) -> BTreeMap<&str, &Path> {
        let mut crates = BTreeMap::new();
        for (name, dependency) in &self.dependencies {
            if let Some(path) = dependency.get("path").and_then(Value::as_str) {
                crates.insert(name.as_str(), Path::new(path));
            }
        }
        crates
    }

    /// The folder that holds the course that comes with cutaway.
    pub(crate) fn exercises(&self) -> PathBuf {
        self.root.join("exercises")
    }
}

fn fingerprint<'a>(files: impl Iterator<Item = &'a (&'a str, &'a [u8])>) -> String {
    let parts = files.map(|(path, bytes)| format!("{path}{}", files::fingerprint(bytes)));
    files::fingerprint(parts.collect::<String>())[..16].to_owned()
}

fn cache() -> Result<PathBuf> {
    let absolute = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let caches = absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")));
    let caches = caches.context("set `XDG_CACHE_HOME` to a directory that you can write to")?;
    Ok(caches.join("cutaway/learn"))
}

fn unpack(bundle: Bundle, cache: &Path) -> Result<PathBuf> {
    let root = cache.join(fingerprint(bundle.iter()));
    let _lock = files::lock(&root)?;
    // The manifest is written last, so it says that the rest is there.
    if root.join("Cargo.toml").exists() {
        return Ok(root);
    }

    let mut manifest = "";
    for &(path, contents) in bundle {
        if path == "Cargo.toml" {
            manifest = str::from_utf8(contents)?;
        } else {
            files::write(&root.join(path), contents)?;
        }
    }
    files::write(&root.join("Cargo.toml"), without_tests(manifest)?)?;
    Ok(root)
}

/// cargo refuses a manifest that names a missing file, and the bundle has only the compiler's.
fn without_tests(manifest: &str) -> Result<String> {
    let mut manifest: Table = manifest.parse()?;
    manifest.retain(|key, _| !["test", "bench", "example", "dev-dependencies"].contains(&key));
    if let Some(Value::Table(workspace)) = manifest.get_mut("workspace") {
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
