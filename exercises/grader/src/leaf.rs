//! The small crate that holds a student's file: a copy of its stage, with a `main` added.
//!
//! ```text
//! mod scan;      =>      #[path = "the student's scan.rs"] mod scan;
//! ```
//!
//! The `main` is the whole `cutaway` command, with the copy's providers put over the compiler's.
//! Nothing depends on the copy, so nothing else is rebuilt, and the standard library is still
//! compiled by the stage that is known to work.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::exercise::{Build, Exercise};
use crate::files;

/// Names a file that `main` makes as it returns, which tells a real ending from `exit(0)`.
pub const FINISHED_VARIABLE: &str = "CUTAWAY_LEARN_FINISHED";

/// What a file that is built alone may use.
const OFFERED: [&str; 9] =
    ["base", "hir", "index_vec", "lint", "mir", "optimize", "query", "syntax", "types"];

/// This module defines LLVM's C functions, which a program can do only once.
const LLVM_LOADER: &str = "stages/20-llvm/src/load/mod.rs";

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

pub struct Leaf {
    /// The crates that it uses, by their names in the workspace.
    pub dependencies: Vec<String>,
    /// The package of the stage, whose build script's output the copy needs too.
    pub package: Option<String>,
}

/// Writes the crate into `directory`. `answer` is absolute, or else a path from there.
pub fn write(exercise: &Exercise, root: &Path, directory: &Path, answer: &Path) -> Result<Leaf> {
    let harness = exercise.harness.as_deref();
    let (mut leaf, main) = match &exercise.source {
        Some(source) if exercise.build() != Build::File => {
            let (leaf, library) = copy_stage(root, source, directory, answer)?;
            (leaf, library + harness.unwrap_or_default())
        }
        _ => {
            let leaf = Leaf { dependencies: OFFERED.map(String::from).into(), package: None };
            let rest = harness.unwrap_or("use answer::provide;\n");
            (leaf, format!("#[path = {answer:?}]\nmod answer;\n\n{rest}"))
        }
    };
    let start = if exercise.build() == Build::Unit { AS_UNIT } else { AS_COMPILER };
    if exercise.build() != Build::Unit {
        leaf.dependencies.push("cutaway".to_owned());
    }
    let main = format!(
        "{main}{start}
fn main() -> std::process::ExitCode {{
    let status = start();
    std::env::var_os({FINISHED_VARIABLE:?}).map(std::fs::File::create);
    status
}}
"
    );
    files::write(&directory.join("main.rs"), main)?;
    Ok(leaf)
}

/// Writes every file but the student's and `lib.rs`, whose text it returns.
fn copy_stage(root: &Path, source: &Path, to: &Path, answer: &Path) -> Result<(Leaf, String)> {
    let src =
        source.ancestors().find(|it| it.ends_with("src")).context("`source` is in no crate")?;
    let inside = source.strip_prefix(src)?;
    let module = inside.file_stem().unwrap_or_default().display();
    let (folder, depth) = (inside.parent().unwrap_or(inside), inside.iter().count() - 1);
    let parent = folder.join(if depth == 0 { "lib.rs" } else { "mod.rs" });
    let answer = PathBuf::from("../".repeat(depth)).join(answer);

    let manifest: toml::Value = files::read_toml(&root.join(src).with_file_name("Cargo.toml"))?;
    let listed = manifest.get("dependencies").and_then(toml::Value::as_table);
    let mut dependencies: Vec<String> = listed.iter().flat_map(|it| it.keys().cloned()).collect();
    let package = manifest.get("package").and_then(|it| it.get("name")?.as_str());

    let mut library = String::new();
    for path in files::tree(&root.join(src))? {
        if path == inside || path.extension().is_none_or(|it| it != "rs") {
            continue;
        }
        let mut text = files::read(&root.join(src).join(&path))?;
        if path == parent {
            let declaration = format!("mod {module};");
            let line = text.lines().find(|line| line.ends_with(&declaration));
            let line =
                line.with_context(|| format!("`{}` lacks `{declaration}`", path.display()))?;
            text = text.replacen(line, &format!("#[path = {answer:?}]\n{line}"), 1);
        }
        if src.join(&path) == Path::new(LLVM_LOADER) {
            text = "pub use llvm::{lld_directory, load};\n".to_owned();
            dependencies.push("llvm".to_owned());
        }
        match path == Path::new("lib.rs") {
            true => library = text,
            false => files::write(&to.join(path), text)?,
        }
    }
    Ok((Leaf { dependencies, package: package.map(str::to_owned) }, library))
}
