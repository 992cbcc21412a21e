//! The small crate that holds a student's file: a copy of its stage, with a `main` added.
//!
//! ```text
//! mod scan;      =>      #[path = "the student's scan.rs"] mod scan;
//! ```
//!
//! The `main` is the whole `cutaway` command, with the copy's providers put over the compiler's.
//! Nothing depends on the copy, so nothing else is rebuilt, and the standard library is still
//! compiled by the stage that is known to work.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use base::StageId;
use serde::Deserialize;

use crate::exercise::{Build, Exercise};
use crate::files;
use crate::source_file::SourceFile;

/// Names a file that `main` makes as it returns, which tells a real ending from `exit(0)`.
pub const FINISHED_VARIABLE: &str = "CUTAWAY_LEARN_FINISHED";

/// What a file that is built alone may use.
const OFFERED: [&str; 9] =
    ["base", "hir", "index_vec", "lint", "mir", "optimize", "query", "syntax", "types"];

/// This module of the LLVM stage defines LLVM's C functions, which a program can do only once.
const LLVM_LOADER: &str = "load/mod.rs";

/// This module of the codegen stage has the trait that the back ends implement, and not a copy of it.
const BUILDER: &str = "builder/mod.rs";

/// The codegen stage answers no query. It is handed to a back end.
const PROVIDE_LOWERING: &str = "
fn provide(providers: &mut query::Providers) {
    let compile = mir::Backend(|unit, artifact| llvm::compile_with(lower, unit, artifact));
    providers.set::<mir::backend>(move |_, ()| compile);
}
";

const AS_COMPILER: &str = "
struct Student;

impl cutaway::Callbacks for Student {
    fn provide(providers: &mut query::Providers) {
        provide(providers);
    }
}

fn start() -> std::process::ExitCode {
    cutaway::main_with(Student)
}
";

const AS_UNIT: &str = r#"
fn start() -> std::process::ExitCode {
    let case = std::env::args().nth(1).expect("the argument names a case");
    run_case(&std::fs::read_to_string(case).expect("the case can be read"));
    std::process::ExitCode::SUCCESS
}
"#;

#[derive(Default)]
pub struct Leaf {
    /// The crates that it uses, by their names in the workspace.
    pub dependencies: Vec<String>,
    /// The package of the stage, whose build script's output the copy needs too.
    pub package: Option<String>,
    /// The text of `main.rs`.
    main: String,
    /// The text of every other file, but for the student's.
    modules: BTreeMap<PathBuf, String>,
}

impl Leaf {
    /// The compiler with nothing replaced.
    pub fn shipped() -> Leaf {
        let main = "fn main() -> std::process::ExitCode { cutaway::main() }\n".to_owned();
        Leaf { dependencies: vec!["cutaway".to_owned()], main, ..Leaf::default() }
    }

    /// `answer` is the student's file. Its path is absolute, or else from the crate's directory.
    pub fn around(answer: &Path, exercise: &Exercise, root: &Path) -> Result<Leaf> {
        let harness = exercise.harness.as_deref();
        let mut leaf = match &exercise.source {
            Some(source) if exercise.build() != Build::File => {
                let mut stage = Leaf::copy_of_stage(source, root)?;
                stage.point_at(answer, &source.address.file)?;
                stage.main = stage.modules.remove(Path::new("lib.rs")).context("no `lib.rs`")?;
                stage.main += harness.unwrap_or_default();
                stage
            }
            _ => Leaf::of_one_file(answer, harness),
        };
        leaf.add_main(exercise.build());
        Ok(leaf)
    }

    /// Writes the crate, and removes any module that an earlier compiler's stage left there.
    pub fn write(&self, directory: &Path) -> Result<()> {
        files::write(&directory.join("main.rs"), &self.main)?;
        for (path, text) in &self.modules {
            files::write(&directory.join(path), text)?;
        }

        // rustc refuses a module that is both `scan.rs` and `scan/mod.rs`.
        for path in files::tree(directory)? {
            let is_ours = path == Path::new("main.rs") || self.modules.contains_key(&path);
            if files::is_rust(&path) && !is_ours {
                files::remove(&directory.join(path))?;
            }
        }
        Ok(())
    }

    fn of_one_file(answer: &Path, harness: Option<&str>) -> Leaf {
        let harness = harness.unwrap_or("use answer::provide;\n");
        let main = format!("#[path = {answer:?}]\nmod answer;\n\n{harness}");
        Leaf { dependencies: OFFERED.map(String::from).into(), main, ..Leaf::default() }
    }

    /// Every module of the stage but `source`, which the student has.
    fn copy_of_stage(source: &SourceFile, root: &Path) -> Result<Leaf> {
        let package = root.join(&source.package);
        let manifest: Manifest = files::read_toml(&package.join("Cargo.toml"))?;
        let mut leaf = Leaf {
            dependencies: manifest.dependencies.keys().cloned().collect(),
            package: Some(manifest.package.name),
            ..Leaf::default()
        };

        let src = package.join("src");
        for path in files::tree(&src)? {
            if files::is_rust(&path) && path != source.address.file {
                let text = files::read(&src.join(&path))?;
                leaf.modules.insert(path, text);
            }
        }
        if source.address.stage == StageId::Llvm.name() {
            leaf.modules
                .insert(LLVM_LOADER.into(), "pub use llvm::{lld_directory, load};\n".into());
            leaf.dependencies.push(StageId::Llvm.name().to_owned());
        }
        if source.address.stage == StageId::Codegen.name() {
            leaf.modules.insert(BUILDER.into(), "pub use codegen::builder::*;\n".into());
            *leaf.modules.entry("lib.rs".into()).or_default() += PROVIDE_LOWERING;
            leaf.dependencies.extend([StageId::Codegen, StageId::Llvm].map(|it| it.name().into()));
        }
        Ok(leaf)
    }

    /// Makes the module that was in `file` come from `answer`.
    fn point_at(&mut self, answer: &Path, file: &Path) -> Result<()> {
        let depth = file.iter().count() - 1;
        let parent = file.with_file_name(if depth == 0 { "lib.rs" } else { "mod.rs" });
        // A `#[path]` starts from the folder of the file that it is in.
        let answer = PathBuf::from("../".repeat(depth)).join(answer);

        let declaration = format!("mod {};", file.file_stem().unwrap_or_default().display());
        let lacks = || format!("`{}` lacks `{declaration}`", parent.display());
        let text = self.modules.get_mut(&parent).with_context(lacks)?;
        let line = text.lines().find(|line| line.ends_with(&declaration)).with_context(lacks)?;
        *text = text.replacen(line, &format!("#[path = {answer:?}]\n{line}"), 1);
        Ok(())
    }

    fn add_main(&mut self, build: Build) {
        if build == Build::Unit {
            self.main += AS_UNIT;
        } else {
            self.main += AS_COMPILER;
            self.dependencies.push("cutaway".to_owned());
        }
        self.main += &format!(
            "
fn main() -> std::process::ExitCode {{
    let status = start();
    std::env::var_os({FINISHED_VARIABLE:?}).map(std::fs::File::create);
    status
}}
"
        );
    }
}

/// What is needed of a stage's `Cargo.toml`.
#[derive(Deserialize)]
struct Manifest {
    package: Package,
    #[serde(default)]
    dependencies: toml::Table,
}

#[derive(Deserialize)]
struct Package {
    name: String,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_that_the_stage_no_longer_has_is_removed() {
        let directory = tempfile::tempdir().unwrap();
        files::write(&directory.path().join("scan.rs"), "").unwrap();
        let modules = BTreeMap::from([("scan/mod.rs".into(), String::new())]);
        Leaf { modules, ..Leaf::default() }.write(directory.path()).unwrap();
        assert_eq!(
            files::tree(directory.path()).unwrap(),
            ["main.rs", "scan/mod.rs"].map(Path::new)
        );
    }
}
