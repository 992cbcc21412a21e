//! The prebuilt compiler that every exercise is linked with.
//!
//! cargo builds it, or finds it built already, and says where each library is. A student's crate
//! is then one call of rustc, unoptimised and incremental. All of them share one compiled standard
//! library.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ProgressBar;
use serde_json::Value;

use crate::exercise::Exercise;
use crate::leaf::{self, Leaf};
use crate::{Sources, files, limits, terminal};

const NEEDS_RUST: &str = "cannot run `cargo`: the exercises need Rust, from https://rustup.rs";

pub struct Kit {
    pub root: PathBuf,
    built: Built,
    /// Holds what is right for this build of the compiler only. Its name tells it from the others.
    pub directory: PathBuf,
    pub sysroot: PathBuf,
}

/// What cargo made.
#[derive(Default)]
struct Built {
    /// By the name of the crate.
    libraries: BTreeMap<String, PathBuf>,
    /// By the package's id: the variables that its build script sets.
    variables: BTreeMap<String, Vec<(String, String)>>,
}

/// An executable, or what rustc said in place of making one.
pub type Compiled = Result<PathBuf, String>;

impl Kit {
    pub fn prepare(sources: &Sources) -> Result<Kit> {
        let built = build_compiler(sources)?;
        let driver = built.library("driver")?;
        let stamp = files::fingerprint(format!("{driver:?}{:?}", driver.metadata()?.modified()?));
        let kits = driver.parent().context("a library is in a folder")?.with_file_name("learn");
        let _lock = files::lock(&kits)?;
        let (root, directory) = (sources.root.clone(), kits.join(stamp));
        let mut kit = Kit { root, built, directory, sysroot: PathBuf::new() };
        if !kit.shipped().exists() {
            files::entries(&kits)?.iter().try_for_each(fs::remove_dir_all)?;
            let main = "fn main() -> std::process::ExitCode { cutaway::main() }\n";
            files::write(&kit.directory.join("crate/main.rs"), main)?;
            let leaf = Leaf { dependencies: vec!["cutaway".to_owned()], package: None };
            fs::rename(
                kit.rustc(&leaf, &kit.directory)?.map_err(|it| anyhow!(it))?,
                kit.shipped(),
            )?;
        }
        let mut ask = Command::new(kit.shipped());
        let said = ask.args(["--print", "sysroot"]).stderr(Stdio::inherit()).output()?;
        ensure!(said.status.success(), "cannot compile the standard library");
        kit.sysroot = String::from_utf8(said.stdout)?.trim_end().into();
        Ok(kit)
    }

    /// The compiler with nothing replaced.
    pub fn shipped(&self) -> PathBuf {
        self.directory.join("cutaway")
    }

    /// Builds `text` in `work`, which keeps what makes the next build quick.
    pub fn compile(&self, exercise: &Exercise, text: &str, work: &Path) -> Result<Compiled> {
        let answer = work.join("answer").join(exercise.answer_file());
        files::write(&answer, text)?;
        let leaf = leaf::write(exercise, &self.root, &work.join("crate"), &answer)?;
        self.rustc(&leaf, work)
    }

    /// Builds one of the course's own versions of a file, once for all students.
    pub fn compile_once(&self, exercise: &Exercise, text: &str) -> Result<PathBuf> {
        let key = format!("{:?}", (&exercise.source, &exercise.harness, text));
        let work = self.directory.join(files::fingerprint(key));
        let (_lock, kept) = (files::lock(&work)?, work.join("kept"));
        if !kept.exists() {
            let built = self.compile(exercise, text, &work)?;
            fs::rename(built.map_err(|it| anyhow!("`{}` is broken: {it}", exercise.name))?, &kept)?;
            fs::remove_dir_all(work.join("incremental"))?;
        }
        Ok(kept)
    }

    fn rustc(&self, leaf: &Leaf, work: &Path) -> Result<Compiled> {
        let (output, mut rustc) = (work.join("compiler"), limits::BUILD.command("rustc"));
        // The directory decides which toolchain rustup picks, as it did for cargo.
        rustc.current_dir(&self.root).arg(work.join("crate/main.rs")).arg("-o").arg(&output);
        rustc.args(["--edition=2024", "--crate-name=student", "--cap-lints=allow"]);
        rustc.arg(format!("-Cincremental={}", work.join("incremental").display()));
        // A panic or an error then names the student's file as the student knows it.
        rustc.arg(format!("--remap-path-prefix={}=", work.join("answer").display()));
        rustc.arg(format!("--remap-path-prefix={}=crate", work.join("crate").display()));
        let folder = self.built.library("driver")?.with_file_name("");
        rustc.arg(format!("-Ldependency={}", folder.display()));
        for name in leaf.dependencies.iter().map(|name| name.replace('-', "_")) {
            rustc.arg(format!("--extern={name}={}", self.built.library(&name)?.display()));
        }
        for (id, variables) in &self.built.variables {
            if leaf.package.as_ref().is_some_and(|name| id.contains(&format!("#{name}@"))) {
                rustc.envs(variables.iter().cloned());
            }
        }
        let finished = limits::run(&mut rustc, work)?;
        Ok(match finished.ending {
            Ok(0) => Ok(output),
            Ok(_) => Err(finished.stderr),
            Err(trouble) => Err(format!("rustc {trouble}")),
        })
    }
}

impl Built {
    fn library(&self, name: &str) -> Result<&PathBuf> {
        let found = self.libraries.get(&format!("cutaway_{name}")).or(self.libraries.get(name));
        found.with_context(|| format!("cargo did not build `{name}`"))
    }

    fn note(&mut self, message: &Value) {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let list = |key| message[key].as_array().into_iter().flatten();
        if message["reason"] == "build-script-executed" {
            let set = list("env").map(|pair| (text(&pair[0]), text(&pair[1])));
            let all = set.chain([("OUT_DIR".to_owned(), text(&message["out_dir"]))]);
            self.variables.insert(text(&message["package_id"]), all.collect());
        } else if let Some(path) = list("filenames").map(text).find(|it| it.ends_with(".rlib")) {
            // A crate that a macro uses too is built twice, and for the macro it is not optimised.
            let name = text(&message["target"]["name"]);
            if message["profile"]["opt_level"] != "0" || !self.libraries.contains_key(&name) {
                self.libraries.insert(name, path.into());
            }
        }
    }
}

fn cargo(sources: &Sources, arguments: &[&str]) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(&sources.root).args(arguments).args(["--quiet", "--package=cutaway"]);
    cargo
}

fn build_compiler(sources: &Sources) -> Result<Built> {
    let mut build = cargo(sources, &["build", "--lib", "--message-format=json-render-diagnostics"]);
    build.args(["--profile", &sources.profile]).stdout(Stdio::piped());
    let mut child = build.spawn().context(NEEDS_RUST)?;
    let output = BufReader::new(child.stdout.take().expect("it is piped"));
    let (mut built, mut done, mut bar) = (Built::default(), BTreeSet::new(), None::<ProgressBar>);
    for line in output.lines() {
        let message: Value = serde_json::from_str(&line?)?;
        built.note(&message);
        done.extend(message["package_id"].as_str().map(str::to_owned));
        if message["fresh"] == false && bar.is_none() {
            bar = Some(terminal::progress_bar("Building the compiler", count_packages(sources)?));
        }
        if let Some(bar) = &bar {
            bar.enable_steady_tick(Duration::from_secs(1));
            bar.set_position(done.len() as u64);
        }
    }
    bar.inspect(|bar| bar.finish_and_clear());
    ensure!(child.wait()?.success(), "cannot build the compiler in `{}`", sources.root.display());
    Ok(built)
}

fn count_packages(sources: &Sources) -> Result<usize> {
    let listed = cargo(sources, &["tree", "--prefix=none", "--edges=normal,build"]).output()?;
    let listed = String::from_utf8_lossy(&listed.stdout);
    Ok(listed.lines().map(|line| line.trim_end_matches(" (*)")).collect::<BTreeSet<_>>().len())
}
