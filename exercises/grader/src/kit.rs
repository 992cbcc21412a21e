//! The prebuilt compiler that every exercise is linked with.
//!
//! cargo builds it, or finds it built already, and says where each library is. A student's crate
//! is then one call of rustc, unoptimised and incremental. All of them share one compiled standard
//! library.
//!
//! The profile is `dev`, whichever one made this program. The libraries of a release build hold
//! LLVM's bitcode and no machine code, so each link would compile the whole compiler again.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ProgressBar;
use serde_json::Value;

use crate::confinement::{self, Confinement};
use crate::exercise::Exercise;
use crate::leaf::{self, Leaf};
use crate::limits::{self, Finished, Limits};
use crate::{Sources, files, terminal};

const NEEDS_RUST: &str = "cannot run `cargo`: the exercises need Rust, from https://rustup.rs";

pub struct Kit {
    pub root: PathBuf,
    built: Built,
    /// Holds what is right for this build of the compiler only. Its name tells it from the others.
    pub directory: PathBuf,
    /// cutaway's compiled standard library.
    pub sysroot: PathBuf,
    /// The Rust installation that cargo used: rustc, its linker, and LLVM.
    toolchain: PathBuf,
    pub confinement: Confinement,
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
    pub fn prepare(sources: &Sources, confinement: Confinement) -> Result<Kit> {
        let built = build_compiler(sources)?;
        let driver = built.library("driver")?;
        let stamp = files::fingerprint(format!("{driver:?}{:?}", driver.metadata()?.modified()?));
        let kits = driver.parent().context("a library is in a folder")?.with_file_name("learn");
        let _lock = files::lock(&kits)?;

        // Confining takes the shipped compiler, which is yet to be made.
        let mut kit = Kit {
            root: sources.root.clone(),
            built,
            directory: kits.join(stamp),
            sysroot: PathBuf::new(),
            toolchain: sysroot_of(Path::new("rustc"), sources)?,
            confinement: Confinement::Unconfined,
        };
        if !kit.shipped().exists() {
            for outdated in files::entries(&kits)? {
                fs::remove_dir_all(outdated)?;
            }
            kit.build_shipped()?;
        }
        kit.sysroot = sysroot_of(&kit.shipped(), sources)?;
        kit.confinement = confinement;
        Ok(kit)
    }

    fn build_shipped(&self) -> Result<()> {
        let main = "fn main() -> std::process::ExitCode { cutaway::main() }\n";
        files::write(&self.directory.join("crate/main.rs"), main)?;
        let leaf = Leaf { dependencies: vec!["cutaway".to_owned()], package: None };
        let built = self.rustc(&leaf, &self.directory)?.map_err(|errors| anyhow!(errors))?;
        Ok(fs::rename(built, self.shipped())?)
    }

    /// Builds an empty program and runs it, as a case would be.
    pub fn try_a_program(&self) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let scratch = scratch.path();
        files::write(&scratch.join("empty.rs"), "fn main() {}")?;
        let mut build = self.command(limits::CASE, &self.shipped(), &[], scratch);
        build.args(["empty.rs", "--sysroot"]).arg(&self.sysroot);
        let run = self.command(limits::CASE, Path::new("./empty"), &[], scratch);

        for mut step in [build, run] {
            let Finished { ending, stderr, .. } = limits::run(&mut step, scratch)?;
            let status = ending.map_err(|trouble| anyhow!("an empty program {trouble}"))?;
            ensure!(status == 0, "{}", stderr.trim_start_matches("error: ").trim_end());
        }
        Ok(())
    }

    /// Starts `program` in `scratch`. If it is confined, it writes nowhere else, and reads only
    /// there, in the toolchain, and in `readable`.
    pub fn command(
        &self,
        limits: Limits,
        program: &Path,
        readable: &[&Path],
        scratch: &Path,
    ) -> Command {
        let mut command = limits.command();
        if self.confinement == Confinement::Confined {
            let mut all = vec![self.toolchain.as_path(), &self.sysroot];
            all.extend(readable);
            // Any other is in `scratch`.
            if program.is_absolute() {
                all.push(program);
            }
            confinement::add_to(&mut command, &self.shipped(), &all, scratch);
        }
        command.arg(program).current_dir(scratch);
        command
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

    /// Takes all trace of the last answer out of `work`, where the next one could `include!` it.
    /// What rustc remembers of the starter is put there, so that the build is still a quick one.
    pub fn clear_for_next_answer(&self, exercise: &Exercise, work: &Path) -> Result<()> {
        let memory = work.join("incremental");
        let starters_memory = work.with_added_extension("starter");
        if !starters_memory.exists() {
            files::remove_all(work)?;
            let built = self.compile(exercise, &exercise.starter(&self.root)?, work)?;
            built.map_err(|errors| anyhow!("`{}` is broken: {errors}", exercise.name))?;
            fs::rename(&memory, &starters_memory)?;
        }

        files::remove_all(work)?;
        for path in files::tree(&starters_memory)? {
            let copy = memory.join(&path);
            fs::create_dir_all(copy.parent().expect("it is inside `memory`"))?;
            // rustc replaces these files, and never writes into one.
            fs::hard_link(starters_memory.join(&path), copy)?;
        }
        Ok(())
    }

    fn rustc(&self, leaf: &Leaf, work: &Path) -> Result<Compiled> {
        let libraries = self.built.library("driver")?.with_file_name("");
        let variables = self.built.variables_of(leaf);
        let mut externs = Vec::new();
        for name in leaf.dependencies.iter().map(|name| name.replace('-', "_")) {
            externs.push((self.built.library(&name)?, name));
        }

        let mut readable = vec![libraries.as_path()];
        readable.extend(externs.iter().map(|(path, _)| path.as_path()));
        for (name, value) in variables {
            if name == "OUT_DIR" {
                readable.push(Path::new(value));
            }
        }
        let program = self.toolchain.join("bin/rustc");
        let mut rustc = self.command(limits::BUILD, &program, &readable, work);
        rustc.envs(variables.iter().cloned());

        let output = work.join("compiler");
        rustc.arg(work.join("crate/main.rs")).arg("-o").arg(&output);
        rustc.args(["--edition=2024", "--crate-name=student", "--cap-lints=allow"]);
        rustc.arg(format!("-Cincremental={}", work.join("incremental").display()));
        // A panic or an error then names the student's file as the student knows it.
        rustc.arg(format!("--remap-path-prefix={}=", work.join("answer").display()));
        rustc.arg(format!("--remap-path-prefix={}=crate", work.join("crate").display()));
        rustc.arg(format!("-Ldependency={}", libraries.display()));
        for (path, name) in externs {
            rustc.arg(format!("--extern={name}={}", path.display()));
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

    /// What the build script of the leaf's stage sets, if there is one.
    fn variables_of(&self, leaf: &Leaf) -> &[(String, String)] {
        let Some(package) = &leaf.package else { return &[] };
        let found = self.variables.iter().find(|(id, _)| id.contains(&format!("#{package}@")));
        found.map_or(&[], |(_, variables)| variables)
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

/// The directory decides which toolchain rustup picks, as it does for cargo.
fn sysroot_of(compiler: &Path, sources: &Sources) -> Result<PathBuf> {
    let mut ask = Command::new(compiler);
    ask.current_dir(&sources.root).args(["--print", "sysroot"]).stderr(Stdio::inherit());
    let said = ask.output().with_context(|| format!("cannot run `{}`", compiler.display()))?;
    ensure!(said.status.success(), "`{}` has no standard library", compiler.display());
    Ok(String::from_utf8(said.stdout)?.trim_end().into())
}

fn cargo(sources: &Sources, arguments: &[&str]) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(&sources.root).args(arguments).args(["--quiet", "--package=cutaway"]);
    cargo
}

fn build_compiler(sources: &Sources) -> Result<Built> {
    let mut build = cargo(sources, &["build", "--lib", "--message-format=json-render-diagnostics"]);
    let mut child = build.stdout(Stdio::piped()).spawn().context(NEEDS_RUST)?;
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
