//! Says whether a file is part of a package, or only lies in its folder.
//!
//! A file is part of a crate if it is the root, or if a chain of `mod` items leads to it. The chain
//! is looked for among the tokens, with no compiling. So it is found whatever the features are, and
//! inside a call such as `cfg_if! { .. }` whose macro has yet to be built.

use std::fs;
use std::path::{Path, PathBuf};

use base::{HashSet, with_stack};
use syntax::ast::Meta;
use syntax::token::{Delimiter, TokenTree};
use toml::{Table, Value};

use crate::cli::lexing::tokens_of;

/// The tables of a manifest that list crates, each with the folder where cargo finds more, and the
/// key that tells it not to.
const KINDS: [(&str, &str, &str); 4] = [
    ("bin", "src/bin", "autobins"),
    ("example", "examples", "autoexamples"),
    ("test", "tests", "autotests"),
    ("bench", "benches", "autobenches"),
];

pub fn manifest_above(path: &Path) -> Option<PathBuf> {
    path.ancestors().map(|folder| folder.join("Cargo.toml")).find(|manifest| manifest.is_file())
}

/// The manifest of the package that `file` is part of. The path must be canonical.
pub fn package_of(file: &Path) -> Option<PathBuf> {
    let path = manifest_above(file)?;
    // With a broken manifest the usual roots are tried, so that cargo gets to say what is wrong.
    let bare = || Table::from_iter([("package".to_owned(), Table::new().into())]);
    let manifest = fs::read_to_string(&path).ok()?.parse().unwrap_or_else(|_| bare());
    let folder = path.parent()?;

    // What is under `examples/` is not looked for under `src/`.
    let top = |path: &Path| Some(path.strip_prefix(folder).ok()?.iter().next()?.to_owned());
    let is_near = |root: &PathBuf| root.parent() == Some(folder) || top(root) == top(file);
    let mut roots = roots(&manifest, folder)?.into_iter().filter(is_near);
    roots.any(|root| find(&root, file).is_some()).then_some(path)
}

/// The files that may be the roots of a package's crates. cargo has the last word.
fn roots(manifest: &Table, folder: &Path) -> Option<Vec<PathBuf>> {
    let package = manifest.get("package")?;
    let text = |table: &Value, key: &str| Some(table.get(key)?.as_str()?.to_owned());
    let library = manifest.get("lib").and_then(|library| text(library, "path"));
    let mut roots = vec![
        folder.join(library.unwrap_or("src/lib.rs".to_owned())),
        folder.join("src/main.rs"),
        folder.join(text(package, "build").unwrap_or("build.rs".to_owned())),
    ];

    for (kind, usual, automatic) in KINDS {
        let usual = folder.join(usual);
        for listed in manifest.get(kind).and_then(Value::as_array).into_iter().flatten() {
            let name = text(listed, "name").unwrap_or_default();
            match text(listed, "path") {
                Some(path) => roots.push(folder.join(path)),
                None => roots.extend([".rs", "/main.rs"].map(|end| usual.join(name.clone() + end))),
            }
        }
        if package.get(automatic).and_then(Value::as_bool) != Some(false) {
            let entries = usual.read_dir().into_iter().flatten().flatten().map(|it| it.path());
            roots.extend(entries.map(|it| if it.is_dir() { it.join("main.rs") } else { it }));
        }
    }
    roots.retain(|root| root.extension().is_some_and(|it| it == "rs"));
    Some(roots)
}

/// A file of a crate.
#[derive(Clone)]
pub struct Member {
    /// As the compiler will spell it, from the path of the root.
    pub path: PathBuf,
    /// It is behind a `#[cfg(test)]`.
    pub is_for_tests: bool,
    /// The way to it leads through a file with a `cfg` in it, so a build may not have it.
    pub is_doubtful: bool,
}

/// Finds `wanted`, which must be canonical, among the files of the crate that starts at `root`.
pub fn find(root: &Path, wanted: &Path) -> Option<Member> {
    let first = Module::beside(root.to_owned(), false);
    let mut waiting = vec![first];
    let mut seen = HashSet::default();
    while let Some(module) = waiting.pop() {
        let Ok(canonical) = module.file.path.canonicalize() else { continue };
        if canonical == wanted {
            let is_for_tests = module.file.is_for_tests || says_it_is_for_tests(wanted);
            return Some(Member { is_for_tests, ..module.file });
        }
        if !canonical.is_file() || !seen.insert(canonical) {
            continue;
        }

        let text = fs::read_to_string(&module.file.path).unwrap_or_default();
        if text.contains("mod ") || text.contains("include!") {
            let first_child = waiting.len();
            module.find_children(&tokens_of(&text), &mut waiting);
            for child in &mut waiting[first_child..] {
                child.file.is_doubtful = module.file.is_doubtful || text.contains("cfg");
            }
        }
    }
    None
}

/// Whether the file starts with `#![cfg(test)]`, among its other inner attributes.
fn says_it_is_for_tests(file: &Path) -> bool {
    let text = fs::read_to_string(file).unwrap_or_default();
    let is_the_attribute = |trees: &[TokenTree]| {
        let [hash, bang, TokenTree::Group(inside)] = trees else { return false };
        hash.is("#")
            && bang.is("!")
            && Meta::parse(&inside.trees).is_some_and(|it| is_cfg_test(&it))
    };
    text.contains("#![cfg(") && tokens_of(&text).windows(3).any(is_the_attribute)
}

#[derive(Clone)]
struct Module {
    file: Member,
    /// Where the files of its child modules are.
    folder: PathBuf,
    /// What a `#[path]` in it is relative to.
    path_base: PathBuf,
}

impl Module {
    /// One whose children are beside its file, as those of `main.rs` and `mod.rs` are.
    fn beside(path: PathBuf, is_for_tests: bool) -> Module {
        let folder = path.parent().unwrap_or(&path).to_owned();
        Module {
            path_base: folder.clone(),
            folder,
            file: Member { path, is_for_tests, is_doubtful: false },
        }
    }

    fn find_children(&self, mut trees: &[TokenTree], found: &mut Vec<Module>) {
        // Those of the item that is being read.
        let mut attributes = Vec::new();
        loop {
            trees = match trees {
                [] => return,
                [hash, TokenTree::Group(inside), rest @ ..] if hash.is("#") => {
                    attributes.extend(Meta::parse(&inside.trees));
                    rest
                }
                [keyword, name, body, rest @ ..] if keyword.is("mod") => {
                    self.declare(name, body, &std::mem::take(&mut attributes), found);
                    rest
                }
                [name, bang, TokenTree::Group(inside), rest @ ..]
                    if name.is("include") && bang.is("!") =>
                {
                    found.extend(self.included(&inside.trees));
                    rest
                }
                [other, rest @ ..] => {
                    if let TokenTree::Group(group) = other {
                        with_stack(|| self.find_children(&group.trees, found));
                    }
                    if other.is(";") || other.group(Delimiter::Brace).is_some() {
                        attributes.clear();
                    }
                    rest
                }
            };
        }
    }

    /// `mod name;` or `mod name { .. }`
    fn declare(&self, name: &TokenTree, body: &TokenTree, metas: &[Meta], found: &mut Vec<Module>) {
        let Some(name) = name.ident() else { return };
        let is_for_tests = self.file.is_for_tests || metas.iter().any(is_cfg_test);
        let explicit = metas.iter().flat_map(paths_in).map(|path| self.path_base.join(path));
        let explicit: Vec<PathBuf> = explicit.collect();
        let folder = self.folder.join(name.name.as_str());

        if let Some(items) = body.group(Delimiter::Brace) {
            let folder = explicit.into_iter().next().unwrap_or(folder);
            let file = Member { is_for_tests, ..self.file.clone() };
            let inline = Module { file, path_base: folder.clone(), folder };
            with_stack(|| inline.find_children(&items.trees, found));
            return;
        }
        found.extend(explicit.into_iter().map(|path| Module::beside(path, is_for_tests)));
        found.push(Module::beside(folder.join("mod.rs"), is_for_tests));
        found.push(Module {
            folder: folder.clone(),
            ..Module::beside(folder.with_extension("rs"), is_for_tests)
        });
    }

    /// `include!("table.rs")`
    fn included(&self, arguments: &[TokenTree]) -> Option<Module> {
        let name = arguments.first()?.token()?.text.as_str().trim_matches('"');
        let path = self.file.path.parent()?.join(name);
        Some(Module::beside(path, self.file.is_for_tests))
    }
}

/// `cfg(test)` or `cfg(all(test, ..))`
fn is_cfg_test(meta: &Meta) -> bool {
    let needs_test = |entry: &Meta| entry.is("test") || is_cfg_test(entry);
    (meta.is("cfg") || meta.is("all")) && meta.list().is_some_and(|it| it.iter().any(needs_test))
}

/// Those of `path = ".."` and of `cfg_attr(.., path = "..")`.
fn paths_in(meta: &Meta) -> Vec<&'static str> {
    if meta.is("cfg_attr") {
        return meta.list().unwrap_or_default().iter().flat_map(paths_in).collect();
    }
    match meta.string() {
        Some(path) if meta.is("path") => vec![path.as_str()],
        Some(_) | None => Vec::new(),
    }
}
