//! The prebuilt compiler that every exercise is linked with.
//!
//! cargo builds it, or finds it built already, and says where each library is. A student's crate
//! is then one call of rustc, unoptimised and incremental. All of them share one compiled standard
//! library.
//!
//! The profile is `dev`, whichever one made this program. The libraries of a release build hold
//! LLVM's bitcode and no machine code, so each link would compile the whole compiler again.

mod cargo;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};

use crate::confinement::{self, Confinement};
use crate::errors::Unavailable;
use crate::exercise::Exercise;
use crate::leaf::Leaf;
use crate::limits::{self, Finished, Limits};
use crate::{Sources, files};
use cargo::Built;

pub struct Kit {
    root: PathBuf,
    built: Built,
    /// Holds what is right for this build of the compiler only. Its name tells it from the others.
    pub directory: PathBuf,
    /// cutaway's compiled standard library.
    pub sysroot: PathBuf,
    /// The Rust installation that cargo used: rustc, its linker, and LLVM.
    toolchain: PathBuf,
    pub confinement: Confinement,
}

/// An executable, or what rustc said in place of making one.
pub type Compiled = Result<PathBuf, String>;

impl Kit {
    pub fn prepare(sources: &Sources, confinement: Confinement) -> Result<Kit> {
        let built = Built::by_cargo(sources)?;
        let kits = built.folder()?.with_file_name("learn");
        let directory = kits.join(built.stamp()?);
        let _lock = files::lock(&kits)?;

        // Confining takes the shipped compiler, which is yet to be made.
        let mut kit = Kit {
            root: sources.root.clone(),
            built,
            directory,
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
        let built =
            self.build(&Leaf::shipped(), &self.directory)?.map_err(|errors| anyhow!(errors))?;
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

    /// Builds `text`, the student's `file`, in `work`, which keeps what makes the next build quick.
    pub fn compile(
        &self,
        exercise: &Exercise,
        file: &str,
        text: &str,
        work: &Path,
    ) -> Result<Compiled> {
        let answer = work.join("answer").join(file);
        files::write(&answer, text)?;
        self.build(&Leaf::around(&answer, exercise, &self.root)?, work)
    }

    /// Builds one of the course's own versions of a file. If that fails, no student is to blame.
    fn compile_own(&self, exercise: &Exercise, text: &str, work: &Path) -> Result<PathBuf> {
        let compiled = self.compile(exercise, &exercise.answer_file(), text, work)?;
        Ok(compiled.map_err(|errors| Unavailable::broken_starter(exercise, &errors))?)
    }

    /// Builds one of the course's own versions of a file, once for all students.
    pub fn compile_once(&self, exercise: &Exercise, text: &str) -> Result<PathBuf> {
        let key = format!("{:?}", (&exercise.source, &exercise.harness, text));
        let work = self.directory.join(files::fingerprint(key));
        let _lock = files::lock(&work)?;

        let kept = work.join("kept");
        if !kept.exists() {
            fs::rename(self.compile_own(exercise, text, &work)?, &kept)?;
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
            self.compile_own(exercise, &exercise.starter, work)?;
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

    fn build(&self, leaf: &Leaf, work: &Path) -> Result<Compiled> {
        leaf.write(&work.join("crate"))?;
        let mut rustc = self.rustc_with_libraries(leaf, work)?;

        let output = work.join("compiler");
        rustc.arg(work.join("crate/main.rs")).arg("-o").arg(&output);
        rustc.args(["--edition=2024", "--crate-name=student", "--cap-lints=allow"]);
        rustc.arg(format!("-Cincremental={}", work.join("incremental").display()));
        // A panic or an error then names the student's file as the student knows it.
        rustc.arg(format!("--remap-path-prefix={}=", work.join("answer").display()));
        rustc.arg(format!("--remap-path-prefix={}=crate", work.join("crate").display()));

        let finished = limits::run(&mut rustc, work)?;
        Ok(match finished.ending {
            Ok(0) => Ok(output),
            Ok(_) => Err(finished.stderr),
            Err(trouble) => Err(format!("rustc {trouble}")),
        })
    }

    /// A call of rustc that has been told of all that the leaf depends on, and may read it.
    fn rustc_with_libraries(&self, leaf: &Leaf, work: &Path) -> Result<Command> {
        let libraries = self.built.folder()?;
        let mut readable = vec![libraries];
        let mut arguments = vec![format!("-Ldependency={}", libraries.display())];
        for dependency in &leaf.dependencies {
            let name = dependency.replace('-', "_");
            let library = self.built.library(&name)?;
            readable.push(library);
            arguments.push(format!("--extern={name}={}", library.display()));
        }
        let script = leaf.package.as_ref().and_then(|package| self.built.build_script(package));
        if let Some(script) = script {
            readable.push(script.out_dir.as_std_path());
        }

        let program = self.toolchain.join("bin/rustc");
        let mut rustc = self.command(limits::BUILD, &program, &readable, work);
        rustc.args(arguments);
        if let Some(script) = script {
            rustc.envs(script.env.iter().cloned()).env("OUT_DIR", &script.out_dir);
        }
        Ok(rustc)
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
