//! Describes a student's folder as a cargo workspace, so that rust-analyzer understands it.
//!
//! Each exercise is a package: the same copy of its stage that a check builds, around the
//! student's file. The manifests hold this machine's paths, so git ignores them.

use std::path::Path;

use anyhow::{Context, Result};
use toml::{Table, Value};

use super::folder::Folder;
use crate::course::Course;
use crate::exercise::Kind;
use crate::{files, leaf};

pub fn describe(folder: &Folder, course: &Course, sources: &Path) -> Result<()> {
    let mut members = Vec::new();
    for exercise in course.exercises.iter().filter(|it| it.kind != Kind::Predict) {
        let (package, name) = (folder.of(exercise), &exercise.name);
        let answer = Path::new("..").join(exercise.answer_file());
        let leaf = leaf::write(exercise, sources, &package.join("crate"), &answer)?;
        let used = leaf.dependencies.iter().map(|name| format!("{name}.workspace = true\n"));
        let manifest = format!(
            "[package]\nname = \"exercise-{name}\"\nedition = \"2024\"\n\n\
             [[bin]]\nname = \"exercise-{name}\"\npath = \"crate/main.rs\"\ntest = false\n\n\
             [lints.rust]\nunused = \"allow\"\n\n[dependencies]\n{}",
            used.collect::<String>()
        );
        files::write(&package.join("Cargo.toml"), manifest)?;
        members.push(format!("exercises/{name}"));
    }
    files::write(&folder.root.join("Cargo.toml"), workspace(members, sources)?)?;
    files::write(&folder.root.join("rust-analyzer.toml"), "check.workspace = false\n")?;
    if !folder.root.join("Cargo.lock").exists() {
        files::write(&folder.root.join("Cargo.lock"), files::read(&sources.join("Cargo.lock"))?)?;
    }
    Ok(())
}

/// It offers the same dependencies as the compiler's own workspace, and the compiler too.
fn workspace(members: Vec<String>, sources: &Path) -> Result<String> {
    let theirs: Value = files::read_toml(&sources.join("Cargo.toml"))?;
    let offered = theirs.get("workspace").and_then(|it| it.get("dependencies")?.as_table());
    let mut offered = offered.context("the compiler's workspace lists no dependencies")?.clone();
    offered.insert("cutaway".to_owned(), toml::toml! { path = "." }.into());
    for path in offered.iter_mut().filter_map(|(_, dependency)| dependency.get_mut("path")) {
        *path = sources.join(path.as_str().unwrap_or_default()).display().to_string().into();
    }
    let mut workspace = toml::toml! { resolver = "3" };
    workspace.insert("members".to_owned(), members.into());
    workspace.insert("dependencies".to_owned(), offered.into());
    Ok(Table::from_iter([("workspace".to_owned(), workspace.into())]).to_string())
}
