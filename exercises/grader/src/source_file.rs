//! Finds the file of the compiler that an exercise is cut from, even after it has moved.
//!
//! ```text
//! stage = "mono", file = "layout/structs.rs", function = "place_fields"
//!     =>   the stage `layout`, whose `structs.rs` has that function today
//! ```
//!
//! The file that the exercise names is taken if it still has every function to cut, or the text of
//! the fault. If not, the whole compiler is searched for a file that has. Two stages may well have
//! functions of one name, so that file must also share a name with the old place: of its stage, a
//! folder or the file itself. The one that shares most is taken, and a tie is an error.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::starter::Anchor;
use crate::{Sources, files};

/// A file of the compiler, named so that renumbering the stages does not change it.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    /// A stage such as `typeck`, or another of the compiler's crates, such as `mir`.
    pub stage: String,
    /// From the `src` of that crate.
    pub file: PathBuf,
}

#[derive(Debug)]
pub struct SourceFile {
    pub address: Address,
    /// The folder of its crate, from the root of the repository.
    pub package: PathBuf,
    pub text: String,
}

impl Address {
    /// `stages/08-typeck/src/casts.rs`, as version 1 has it, is the `casts.rs` of `typeck`.
    pub fn from_numbered_path(path: &Path) -> Result<Address> {
        let src = path.ancestors().find(|folder| folder.ends_with("src"));
        let src = src.context("`source` is in no crate")?;
        let package = files::name_of(&src.with_file_name(""));
        let stage = package.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
        Ok(Address { stage: stage.to_owned(), file: path.strip_prefix(src)?.to_owned() })
    }

    /// The names of its stage, its folders and its module.
    fn names(&self) -> BTreeSet<String> {
        let module = self.file.with_extension("");
        let mut names = BTreeSet::from([self.stage.clone()]);
        names.extend(module.iter().map(|name| name.display().to_string()));
        // Every crate has these, so they tell nothing.
        names.retain(|name| name != "mod" && name != "lib");
        names
    }

    fn names_shared_with(&self, other: &Address) -> usize {
        self.names().intersection(&other.names()).count()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` of the stage `{}`", self.file.display(), self.stage)
    }
}

impl SourceFile {
    /// The file that has all of `anchors`, and is at `address` or has come from there.
    pub fn find(sources: &Sources, address: &Address, anchors: &[Anchor]) -> Result<SourceFile> {
        let has_all = |file: &SourceFile| anchors.iter().all(|anchor| anchor.is_in(&file.text));
        if let Ok(named) = SourceFile::read(sources, address.clone())
            && has_all(&named)
        {
            return Ok(named);
        }

        let compiler = SourceFile::all(sources)?;
        let kinship = |file: &SourceFile| file.address.names_shared_with(address);
        let mut heirs: Vec<&SourceFile> =
            compiler.iter().filter(|file| kinship(file) > 0 && has_all(file)).collect();
        let closest = heirs.iter().map(|file| kinship(file)).max();
        heirs.retain(|file| Some(kinship(file)) == closest);
        match heirs[..] {
            [heir] => SourceFile::read(sources, heir.address.clone()),
            _ => bail!("it is cut from {address}, but {}", whereabouts(anchors, &compiler)),
        }
    }

    /// From the root of the repository.
    pub fn path(&self) -> PathBuf {
        self.package.join("src").join(&self.address.file)
    }

    fn read(sources: &Sources, address: Address) -> Result<SourceFile> {
        let crates = sources.crates();
        let package = crates.get(address.stage.as_str()).context("there is no such stage")?;
        let text = files::read(&sources.root.join(package).join("src").join(&address.file))?;
        Ok(SourceFile { address, package: package.to_path_buf(), text })
    }

    fn all(sources: &Sources) -> Result<Vec<SourceFile>> {
        let mut all = Vec::new();
        for (stage, package) in sources.crates() {
            // The grader is no part of the compiler, and its tests quote functions.
            if package.starts_with("exercises") {
                continue;
            }
            for file in files::tree(&sources.root.join(package).join("src"))? {
                if files::is_rust(&file) {
                    all.push(SourceFile::read(sources, Address { stage: stage.to_owned(), file })?);
                }
            }
        }
        Ok(all)
    }
}

/// Says where each anchor is today, so that a teacher can mend the exercise.
fn whereabouts(anchors: &[Anchor], compiler: &[SourceFile]) -> String {
    let describe = |anchor: &Anchor| {
        let homes = compiler.iter().filter(|file| anchor.is_in(&file.text));
        let homes: Vec<String> = homes.map(|file| file.address.to_string()).collect();
        if homes.is_empty() {
            format!("{anchor} is nowhere in the compiler")
        } else {
            format!("{anchor} is in {}", homes.join(" and in "))
        }
    };
    anchors.iter().map(describe).collect::<Vec<_>>().join(", and ")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Looks for functions in a small compiler, starting from a path of version 1.
    fn find(numbered_path: &str, functions: &[&str]) -> String {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in [
            ("15-layout/src/lib.rs", "fn layout_of() {}"),
            ("15-layout/src/structs.rs", "fn place() {} fn pad() {}"),
            ("18-mono/src/collect.rs", "fn walk() {} fn visit() {}"),
            ("18-mono/src/units/partition.rs", "fn split() {} fn visit() {}"),
        ] {
            files::write(&root.path().join(path), text).unwrap();
        }
        let dependencies = toml::toml! {
            layout = { path = "15-layout" }
            mono = { path = "18-mono" }
        };
        let sources =
            Sources { root: root.path().into(), fingerprint: String::new(), dependencies };

        let address = Address::from_numbered_path(Path::new(numbered_path)).unwrap();
        let anchors: Vec<_> = functions.iter().map(|name| Anchor::Function(name)).collect();
        match SourceFile::find(&sources, &address, &anchors) {
            Ok(file) => file.path().display().to_string(),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn a_stage_is_found_whatever_its_number() {
        assert_eq!(find("stages/15-mono/src/collect.rs", &["visit"]), "18-mono/src/collect.rs");
    }

    #[test]
    fn each_stage_is_found_by_its_name() {
        let sources = Sources::repository();
        for (name, package) in sources.crates() {
            if let Ok(stage) = name.parse::<base::StageId>() {
                assert_eq!(package, Path::new("stages").join(stage.directory()));
            } else {
                assert!(!files::name_of(package).starts_with(char::is_numeric), "{name}");
            }
        }
    }

    #[test]
    fn a_function_is_followed_to_another_file_or_crate() {
        let split_off = find("stages/15-mono/src/collect.rs", &["split"]);
        assert_eq!(split_off, "18-mono/src/units/partition.rs");
        let moved = find("stages/15-mono/src/layout/structs.rs", &["place", "pad"]);
        assert_eq!(moved, "15-layout/src/structs.rs");
        assert_eq!(
            find("stages/15-mono/src/layout/mod.rs", &["layout_of"]),
            "15-layout/src/lib.rs"
        );
    }

    #[test]
    fn the_file_that_shares_most_names_wins_and_a_tie_is_refused() {
        let closest = find("stages/15-mono/src/partition.rs", &["visit"]);
        assert_eq!(closest, "18-mono/src/units/partition.rs");
        let tie = find("stages/15-mono/src/body.rs", &["visit"]);
        assert!(tie.contains("is in `collect.rs` of the stage `mono` and in `units/"), "{tie}");
    }

    #[test]
    fn a_namesake_in_an_unrelated_file_is_named_and_not_taken() {
        assert_eq!(
            find("stages/04-resolve/src/ribs.rs", &["walk", "search"]),
            "it is cut from `ribs.rs` of the stage `resolve`, but `fn walk` is in `collect.rs` of \
             the stage `mono`, and `fn search` is nowhere in the compiler"
        );
        assert!(find("stages/04-resolve/src/ribs.rs", &["walk"]).starts_with("it is cut from"));
    }
}
