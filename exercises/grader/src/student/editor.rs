//! Describes a student's folder as a cargo workspace, so that rust-analyzer understands it.
//!
//! Each exercise is a package: the same copy of its stage that a check builds, around the
//! student's file. The manifests hold this machine's paths, so git ignores them.

use std::path::Path;

use anyhow::Result;
use toml::{Table, Value};

use super::folder::Folder;
use super::work::Work;
use crate::exercise::Kind;
use crate::leaf::Leaf;
use crate::{Sources, files};

pub fn describe(folder: &Folder, all_work: &[Work], sources: &Sources) -> Result<()> {
    let mut members = Vec::new();
    for work in all_work.iter().filter(|work| work.exercise.kind != Kind::Predict) {
        write_package(work, &folder.of(work.exercise), sources)?;
        members.push(format!("exercises/{}", work.exercise.name));
    }
    files::write(&folder.root.join("Cargo.toml"), workspace(members, sources))?;
    files::write(&folder.root.join("rust-analyzer.toml"), "check.workspace = false\n")?;

    // cargo adds the exercises to it, and keeps the compiler's versions of everything else.
    let lock = folder.root.join("Cargo.lock");
    if !lock.exists() {
        files::write(&lock, files::read(&sources.root.join("Cargo.lock"))?)?;
    }
    Ok(())
}

fn write_package(work: &Work, package: &Path, sources: &Sources) -> Result<()> {
    let leaf = Leaf::around(&Path::new("..").join(work.file()), work.exercise, &sources.root)?;
    leaf.write(&package.join("crate"))?;

    let name = &work.exercise.name;
    let mut manifest = format!(
        "[package]\nname = \"exercise-{name}\"\nedition = \"2024\"\n\n\
         [[bin]]\nname = \"exercise-{name}\"\npath = \"crate/main.rs\"\ntest = false\n\n\
         [lints.rust]\nunused = \"allow\"\n\n[dependencies]\n"
    );
    for dependency in &leaf.dependencies {
        manifest += &format!("{dependency}.workspace = true\n");
    }
    files::write(&package.join("Cargo.toml"), manifest)
}

/// It offers the same dependencies as the compiler's own workspace, and the compiler too.
fn workspace(members: Vec<String>, sources: &Sources) -> String {
    let mut offered = sources.dependencies.clone();
    offered.insert("cutaway".to_owned(), toml::toml! { path = "." }.into());
    for (_, dependency) in &mut offered {
        if let Some(Value::String(path)) = dependency.get_mut("path") {
            *path = sources.root.join(&path).display().to_string();
        }
    }

    let mut workspace = toml::toml! { resolver = "3" };
    workspace.insert("members".to_owned(), members.into());
    workspace.insert("dependencies".to_owned(), offered.into());
    Table::from_iter([("workspace".to_owned(), workspace.into())]).to_string()
}
