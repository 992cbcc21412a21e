//! Finds the crates that this one depends on: those that `--extern` names, and those that they need.
//!
//! A crate's MIR is full of the types and functions of the crates below it, so all of them are
//! loaded, and each must be the very build that the others were compiled against. Anything else
//! would link code that disagrees about a layout.
//!
//! rustc's is `rustc_metadata::creader`.

use std::path::{Path, PathBuf};

use base::{DefId, IndexMap, Options, Symbol};
use query::Metadata;
use session::Fallible;

use crate::config::is_proc_macro;
use crate::rlib::{Identity, Rlib};
use crate::{Config, HOST, errors};

#[derive(Default)]
pub(crate) struct Externs {
    named: Vec<(Symbol, DefId)>,
    crates: IndexMap<DefId, Rlib>,
}

impl Externs {
    pub(crate) fn load(config: &Config) -> Fallible<Externs> {
        let mut externs = Externs::default();
        for (name, path) in config.externs.iter().filter(|it| !is_proc_macro(it)) {
            let rlib = match path {
                Some(path) => Rlib::read(path)?,
                None => search_by_name(config, name)?,
            };
            externs.named.push((Symbol::new(name), rlib.identity.root()));
            externs.add(config, rlib)?;
        }
        for (_, user) in externs.named.clone() {
            externs.add_needs_of(config, user)?;
        }

        let own = config.options().krate;
        if externs.crates.contains_key(&own) {
            return Err(errors::indistinguishable(own).into());
        }
        Ok(externs)
    }

    /// A crate lists all that is below it, so there is no need to go deeper.
    fn add_needs_of(&mut self, config: &Config, user: DefId) -> Fallible<()> {
        for needed in self.crates[&user].needs.clone() {
            match self.crates.get(&needed.root()) {
                Some(loaded) if loaded.identity == needed => {}
                Some(_) => return Err(errors::dependency_changed(&needed.name, user).into()),
                None => self.add(config, search(config, &needed, user)?)?,
            }
        }
        Ok(())
    }

    fn add(&mut self, config: &Config, rlib: Rlib) -> Fallible<()> {
        check_target(config, &rlib)?;
        let identity = rlib.identity.clone();
        let earlier = self.crates.insert(identity.root(), rlib);
        if earlier.is_some_and(|earlier| earlier.identity != identity) {
            return Err(errors::indistinguishable(identity.root()).into());
        }
        Ok(())
    }

    pub(crate) fn add_to(&self, options: &mut Options) {
        options.dependencies.extend(self.crates.keys());
        options.externs.extend(&self.named);
        options.has_procedural_macros = self.crates.values().any(|rlib| rlib.is_macro_crate);
    }

    /// The executable of a crate of macros. It has none if it was only checked.
    pub(crate) fn program_of(&self, krate: DefId) -> Option<&Path> {
        self.crates.get(&krate)?.program.as_deref()
    }

    pub(crate) fn metadata(&self) -> Fallible<Vec<Metadata>> {
        let open = |(&root, rlib): (&DefId, &Rlib)| {
            let metadata = Metadata::open(root, &rlib.metadata.clone().into());
            metadata.map_err(|cause| errors::unreadable_crate(root, &cause).into())
        };
        self.crates.iter().map(open).collect()
    }

    pub(crate) fn identities(&self) -> Vec<Identity> {
        self.crates.values().map(|rlib| rlib.identity.clone()).collect()
    }

    pub(crate) fn native_libraries(&self) -> impl Iterator<Item = &base::NativeLibrary> {
        self.crates.values().flat_map(|rlib| &rlib.native_libraries)
    }

    /// The machine code of those that are `used`, with a file name for each object.
    pub(crate) fn objects(
        &self,
        options: &Options,
        used: &[DefId],
    ) -> Fallible<Vec<(String, &[u8])>> {
        let mut all = Vec::new();
        for (&root, rlib) in &self.crates {
            if rlib.is_macro_crate || !used.contains(&root) {
                continue;
            }
            let objects = rlib.objects.as_ref().ok_or_else(|| errors::crate_without_code(root))?;
            if rlib.panic_aborts && !options.panic_aborts {
                return Err(errors::crate_cannot_unwind(root).into());
            }
            for object in objects {
                all.push((format!("lib{root}-{}.o", all.len()), &object[..]));
            }
        }
        Ok(all)
    }
}

/// A macro runs on this machine, whatever the crate that calls it is for.
fn check_target(config: &Config, rlib: &Rlib) -> Fallible<()> {
    let root = rlib.identity.root();
    if rlib.is_macro_crate && rlib.target != HOST {
        return Err(errors::macros_for_another_target(root, rlib.target).into());
    }
    if !rlib.is_macro_crate && rlib.target != config.target {
        return Err(errors::crate_for_another_target(root, rlib.target, config.target).into());
    }
    Ok(())
}

/// The files in the search paths that are named like a crate's, those with code first.
fn candidates(config: &Config, name: &str) -> Vec<PathBuf> {
    let entries = config.search_paths.iter().flat_map(|it| it.read_dir()).flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        stem.starts_with(&format!("lib{name}"))
            && path.extension().is_some_and(|it| it == "rlib" || it == "rmeta" || it == "so")
    });
    paths.sort_by_key(|path| (path.extension().is_some_and(|it| it == "rmeta"), path.clone()));
    paths
}

fn search_by_name(config: &Config, name: &str) -> Fallible<Rlib> {
    let is_exact = |path: &PathBuf| path.file_stem().is_some_and(|it| *it == *format!("lib{name}"));
    match candidates(config, name).into_iter().find(is_exact) {
        Some(path) => Rlib::read(&path),
        None => Err(errors::extern_not_found(name).into()),
    }
}

fn search(config: &Config, needed: &Identity, user: DefId) -> Fallible<Rlib> {
    let mut refusal = errors::dependency_not_found(&needed.name, user);
    for rlib in candidates(config, &needed.name).iter().flat_map(|path| Rlib::read(path)) {
        if rlib.identity == *needed {
            return Ok(rlib);
        }
        if rlib.identity.root() == needed.root() {
            refusal = errors::dependency_changed(&needed.name, user);
        }
    }
    Err(refusal.into())
}
