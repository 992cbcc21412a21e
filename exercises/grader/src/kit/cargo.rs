//! Has cargo build the compiler's crates, and learns from its messages where they are.

use std::collections::{BTreeMap, BTreeSet};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, BuildScript, Message};
use indicatif::ProgressBar;

use crate::{Sources, files, terminal};

const NEEDS_RUST: &str = "cannot run `cargo`: the exercises need Rust, from https://rustup.rs";

/// What cargo made.
#[derive(Default)]
pub struct Built {
    /// By the name of the crate.
    libraries: BTreeMap<String, PathBuf>,
    scripts: Vec<BuildScript>,
}

impl Built {
    pub fn by_cargo(sources: &Sources) -> Result<Built> {
        let arguments = ["build", "--lib", "--message-format=json-render-diagnostics"];
        let started = cargo(sources, &arguments).stdout(Stdio::piped()).spawn();
        let mut child = started.context(NEEDS_RUST)?;
        let output = BufReader::new(child.stdout.take().expect("it is piped"));

        let mut built = Built::default();
        let mut progress = BuildProgress::default();
        for message in Message::parse_stream(output) {
            match message? {
                Message::CompilerArtifact(artifact) => {
                    progress.advance(&artifact, sources)?;
                    built.add_library(artifact);
                }
                Message::BuildScriptExecuted(script) => built.scripts.push(script),
                _ => {}
            }
        }
        progress.finish();

        let root = sources.root.display();
        ensure!(child.wait()?.success(), "cannot build the compiler in `{root}`");
        Ok(built)
    }

    fn add_library(&mut self, artifact: Artifact) {
        let mut made = artifact.filenames.into_iter();
        let Some(library) = made.find(|path| path.extension() == Some("rlib")) else { return };
        // A crate that a macro uses too is built twice, and for the macro it is not optimised.
        let is_optimised = artifact.profile.opt_level != "0";
        if is_optimised || !self.libraries.contains_key(&artifact.target.name) {
            self.libraries.insert(artifact.target.name, library.into());
        }
    }

    /// Takes the name by which a stage knows the crate, which lacks the `cutaway_` of our own.
    pub fn library(&self, name: &str) -> Result<&Path> {
        let found = self.libraries.get(&format!("cutaway_{name}")).or(self.libraries.get(name));
        Ok(found.with_context(|| format!("cargo did not build `{name}`"))?)
    }

    /// The folder that holds the libraries.
    pub fn folder(&self) -> Result<&Path> {
        self.library("base")?.parent().context("a library is in a folder")
    }

    /// Changes whenever a part of the compiler is built again, since `cutaway` depends on them all.
    pub fn stamp(&self) -> Result<String> {
        let whole = self.library("cutaway")?;
        Ok(files::fingerprint(format!("{whole:?}{:?}", whole.metadata()?.modified()?)))
    }

    /// What the build script of this package made and set, if it has one.
    pub fn build_script(&self, package: &str) -> Option<&BuildScript> {
        // An id reads `path+file:///FOLDER#PACKAGE@VERSION`.
        let in_id = format!("#{package}@");
        self.scripts.iter().find(|script| script.package_id.repr.contains(&in_id))
    }
}

/// A bar that is drawn only once cargo has had to build something.
#[derive(Default)]
struct BuildProgress {
    packages_done: BTreeSet<String>,
    bar: Option<ProgressBar>,
}

impl BuildProgress {
    fn advance(&mut self, artifact: &Artifact, sources: &Sources) -> Result<()> {
        self.packages_done.insert(artifact.package_id.repr.clone());
        if !artifact.fresh && self.bar.is_none() {
            let bar = terminal::progress_bar("Building the compiler", count_packages(sources)?);
            bar.enable_steady_tick(Duration::from_secs(1));
            self.bar = Some(bar);
        }
        if let Some(bar) = &self.bar {
            bar.set_position(self.packages_done.len() as u64);
        }
        Ok(())
    }

    fn finish(self) {
        if let Some(bar) = self.bar {
            bar.finish_and_clear();
        }
    }
}

fn count_packages(sources: &Sources) -> Result<usize> {
    let tree = cargo(sources, &["tree", "--prefix=none", "--edges=normal,build"]).output()?;
    let tree = String::from_utf8_lossy(&tree.stdout);
    // A package that has been listed before is marked so.
    let packages: BTreeSet<&str> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    Ok(packages.len())
}

fn cargo(sources: &Sources, arguments: &[&str]) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(&sources.root).args(arguments).args(["--quiet", "--package=cutaway"]);
    cargo
}
