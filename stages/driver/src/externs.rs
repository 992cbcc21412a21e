//! Finds the crates that this one depends on: those that `--extern` names, and those that they need.
//!
//! A crate's MIR is full of the types and functions of the crates below it, so all of them are
//! loaded, and each must be the very build that the others were compiled against. Anything else
//! would link code that disagrees about a layout.
//!
//! rustc's is `rustc_metadata::creader`.

use std::path::PathBuf;

use base::{DefId, Diagnostic, IndexMap, Options, Symbol};
use query::{Cx, Metadata};

use crate::Config;
use crate::failure::{Fallible, error};
use crate::rlib::{Identity, Rlib};

#[derive(Default)]
pub(crate) struct Externs {
    named: Vec<(Symbol, DefId)>,
    crates: IndexMap<DefId, Rlib>,
}

impl Externs {
    pub(crate) fn load(config: &Config) -> Fallible<Externs> {
        let mut externs = Externs::default();
        for (name, path) in &config.externs {
            let rlib = match path {
                Some(path) => Rlib::read(path)?,
                None => search_by_name(config, name)?,
            };
            externs.named.push((Symbol::new(name), rlib.identity.root()));
            externs.add(rlib)?;
        }
        for (_, user) in externs.named.clone() {
            for needed in externs.crates[&user].needs.clone() {
                match externs.crates.get(&needed.root()) {
                    Some(loaded) if loaded.identity == needed => {}
                    Some(_) => return Err(changed(&needed, user).into()),
                    None => externs.add(search(config, &needed, user)?)?,
                }
            }
        }
        let own = config.options().krate;
        match externs.crates.contains_key(&own) {
            true => Err(indistinguishable(own).into()),
            false => Ok(externs),
        }
    }

    fn add(&mut self, rlib: Rlib) -> Fallible<()> {
        let (root, identity) = (rlib.identity.root(), rlib.identity.clone());
        match self.crates.insert(root, rlib) {
            Some(earlier) if earlier.identity != identity => Err(indistinguishable(root).into()),
            _ => Ok(()),
        }
    }

    pub(crate) fn add_to(&self, options: &mut Options) {
        options.dependencies.extend(self.crates.keys());
        options.externs.extend(&self.named);
    }

    /// Lets `cx` answer questions about them.
    pub(crate) fn open(&self, cx: &mut Cx) -> Fallible<()> {
        for (&root, rlib) in &self.crates {
            let unreadable = |cause| error(format!("cannot read the crate `{root}`: {cause}"));
            let metadata = Metadata::open(root, &rlib.metadata.clone().into());
            cx.add_dependency(metadata.map_err(unreadable)?);
        }
        Ok(())
    }

    pub(crate) fn identities(&self) -> Vec<Identity> {
        self.crates.values().map(|rlib| rlib.identity.clone()).collect()
    }

    pub(crate) fn native_libraries(&self) -> impl Iterator<Item = &String> {
        self.crates.values().flat_map(|rlib| &rlib.native_libraries)
    }

    /// Their machine code, with a file name for each object, for a program with these options.
    pub(crate) fn objects(&self, options: &Options) -> Fallible<Vec<(String, &[u8])>> {
        let mut all = Vec::new();
        for (root, rlib) in &self.crates {
            let Some(objects) = &rlib.objects else {
                let error = error(format!("the crate `{root}` has only been checked"));
                return Err(error.help("linking takes its `.rlib`, and not its `.rmeta`").into());
            };
            if rlib.panic_aborts && !options.panic_aborts {
                let error = error(format!("a panic cannot unwind through the crate `{root}`"));
                return Err(error.note("it was compiled with `-C panic=abort`").into());
            }
            for object in objects {
                all.push((format!("lib{root}-{}.o", all.len()), &object[..]));
            }
        }
        Ok(all)
    }
}

/// The files in the search paths that are named like a crate's, those with code first.
fn candidates(config: &Config, name: &str) -> Vec<PathBuf> {
    let entries = config.search_paths.iter().flat_map(|it| it.read_dir()).flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        stem.starts_with(&format!("lib{name}"))
            && path.extension().is_some_and(|it| it == "rlib" || it == "rmeta")
    });
    paths.sort_by_key(|path| (path.extension().map(ToOwned::to_owned), path.clone()));
    paths
}

fn search_by_name(config: &Config, name: &str) -> Fallible<Rlib> {
    let is_exact = |path: &PathBuf| path.file_stem().is_some_and(|it| *it == *format!("lib{name}"));
    match candidates(config, name).into_iter().find(is_exact) {
        Some(path) => Rlib::read(&path),
        None => Err(not_found(format!("cannot find `lib{name}.rlib`")).into()),
    }
}

fn search(config: &Config, needed: &Identity, user: DefId) -> Fallible<Rlib> {
    let mut refusal =
        not_found(format!("cannot find the crate `{}`, which `{user}` needs", needed.name));
    for rlib in candidates(config, &needed.name).iter().flat_map(|path| Rlib::read(path)) {
        if rlib.identity == *needed {
            return Ok(rlib);
        } else if rlib.identity.root() == needed.root() {
            refusal = changed(needed, user);
        }
    }
    Err(refusal.into())
}

fn not_found(message: String) -> Diagnostic {
    error(message).help("`-L DIR` names a directory to look in")
}

fn changed(needed: &Identity, user: DefId) -> Diagnostic {
    error(format!("`{user}` was compiled against another build of `{}`", needed.name))
        .help(format!("compile `{user}` again"))
}

fn indistinguishable(root: DefId) -> Diagnostic {
    error(format!("two different libraries are called `{root}`"))
        .help("give each its own `-C metadata=TEXT`")
}
