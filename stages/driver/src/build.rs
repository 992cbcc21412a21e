//! From a checked crate to files: an executable, or whatever else `--emit` names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::{CrateType, Diagnostic, HashSet, HirId, IndexMap, Listing};
use mir::unit::{CodegenUnit, MonoQueries};
use mir::{Artifact, BackendQueries, LinkJob, MirQueries};
use query::{Cx, InputQueries};
use tempfile::TempDir;

use crate::failure::{Fallible, error};
use crate::files::write_whole;
use crate::session::Session;
use crate::{Compiler, analysis, objects};

/// A kind of output file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emit {
    Link,
    Metadata,
    Mir,
    LlvmIr,
    LlvmBitcode,
    Assembly,
    Object,
}

impl Emit {
    pub const ALL: [Emit; 7] = {
        use Emit::*;
        [Link, Metadata, Mir, LlvmIr, LlvmBitcode, Assembly, Object]
    };

    /// What `--emit` calls it.
    pub fn name(self) -> &'static str {
        ["link", "metadata", "mir", "llvm-ir", "llvm-bc", "asm", "obj"][self as usize]
    }

    fn extension(self) -> &'static str {
        ["", "rmeta", "mir", "ll", "bc", "s", "o"][self as usize]
    }

    /// Whether it is one file with all of the crate's code, which takes a single codegen unit.
    pub fn needs_one_unit(self) -> bool {
        self.artifact().is_some()
    }

    fn artifact(self) -> Option<Artifact> {
        match self {
            Emit::LlvmIr => Some(Artifact::Ir),
            Emit::LlvmBitcode => Some(Artifact::Bitcode),
            Emit::Assembly => Some(Artifact::Assembly),
            Emit::Object => Some(Artifact::Object),
            Emit::Link | Emit::Metadata | Emit::Mir => None,
        }
    }
}

impl Compiler {
    /// Writes one file of each kind. They are named after `output`, or else after the input. If
    /// there is only one, `output` is its whole name.
    pub fn build(&mut self, kinds: &[Emit], output: Option<&Path>) -> Fallible<()> {
        let path_for = |&kind: &Emit| match output {
            Some(output) if kinds.len() == 1 || kind == Emit::Link => (kind, output.to_owned()),
            Some(output) => (kind, output.with_extension(kind.extension())),
            None => (kind, Path::new(self.config.stem()).with_added_extension(kind.extension())),
        };
        let outputs: Vec<(Emit, PathBuf)> = kinds.iter().map(path_for).collect();
        self.source()?;
        self.check_outputs(&outputs)?;
        self.check()?;
        // Only now are all the inputs known.
        self.check_outputs(&outputs)?;
        for (kind, path) in outputs {
            match (kind, kind.artifact()) {
                (_, Some(artifact)) => write_whole(&path, &whole_crate(&self.session, artifact)?)?,
                (Emit::Metadata, _) => write_whole(&path, &analysis::metadata(&self.session)?)?,
                (Emit::Mir, _) => write_whole(&path, self.session.guarded(mir_text)?.as_bytes())?,
                _ => self.session.guarded(|cx| self.link(cx, path))?,
            }
        }
        Ok(())
    }

    fn check_outputs(&self, outputs: &[(Emit, PathBuf)]) -> Fallible<()> {
        for (kind, path) in outputs {
            self.files.check_not_an_input(path)?;
            if path.is_dir() {
                let message = format!("the output `{}` is a directory", path.display());
                return Err(error(message).help("name a file with `-o`").into());
            }
            if *kind == Emit::Link && self.config.crate_type == CrateType::Library {
                let error = error("unsupported: packing a library crate into an archive");
                return Err(error.help("use `cutaway check`, or `--emit obj`").into());
            }
        }
        Ok(())
    }

    pub(crate) fn link(&self, cx: &Cx, output: PathBuf) -> Fallible<()> {
        let units = units(&self.session, cx.options().debug_info)?;
        let objects = objects::of(cx, &self.config, &units)?;
        cx.stopwatch().time(|| ("library", "its object".to_owned()), || self.library.object())?;
        let scratch = scratch_directory()?;
        let job = self.link_job(scratch.path(), output)?;
        for (path, object) in job.objects.iter().zip(objects) {
            write_whole(path, &object)?;
        }
        let linked =
            cx.stopwatch().time(|| ("17-link", "linking".to_owned()), || cx.linker().0(&job));
        Ok(linked.map_err(|failure| with_rust_names(*failure, &units))?)
    }

    /// The link of the objects in `directory`, one for each unit.
    pub(crate) fn link_job(&self, directory: &Path, output: PathBuf) -> Fallible<LinkJob> {
        let plans = self.session.cx.partition();
        let objects = plans.iter().map(|plan| directory.join(format!("{}.o", plan.name)));
        let (config, plain) = (&self.config, LinkJob::new(objects.collect(), output));
        Ok(LinkJob {
            linker: config.linker.clone().unwrap_or(plain.linker),
            dependency_objects: vec![self.library.object_path()?],
            search_paths: config.search_paths.clone(),
            native_libraries: config.native_libraries.clone(),
            extra_arguments: config.link_arguments.clone(),
            keep_debug_info: config.debug_info,
            ..plain
        })
    }
}

pub(crate) fn scratch_directory() -> Fallible<TempDir> {
    let directory = tempfile::Builder::new().prefix("cutaway-").tempdir();
    Ok(directory.map_err(|cause| error(format!("cannot make a temporary directory: {cause}")))?)
}

/// The linker speaks of symbols. This says what the programmer called each one.
fn with_rust_names(mut failure: Diagnostic, units: &[Arc<CodegenUnit>]) -> Diagnostic {
    let said = failure.notes.concat();
    let quoted: HashSet<&str> = said.split(['`', '\'', ' ', '\n']).collect();
    let mut named = IndexMap::default();
    for unit in units {
        let functions = unit.functions.iter().map(|(instance, function)| {
            let is_missing = function.definition.is_none() && function.sig.abi != types::Abi::Rust;
            (function.symbol, (function.name.clone(), instance.def().filter(|_| is_missing)))
        });
        let statics =
            unit.statics.iter().map(|(&def, it)| (it.symbol, (def.to_string(), Some(def))));
        named.extend(
            functions.chain(statics).filter(|(symbol, _)| quoted.contains(symbol.as_str())),
        );
    }
    for (symbol, (name, declaration)) in named {
        failure = failure.note(format!("the symbol `{symbol}` is `{name}` in Rust"));
        if let Some(def) = declaration {
            failure = failure.label(HirId::of_owner(def), "declared here");
        }
    }
    failure
}

/// Collects the mono items, which finds the errors that depend on generic arguments.
pub(crate) fn collect(session: &Session) -> Fallible<()> {
    session.guarded(|cx| Ok(cx.mono_items()))?;
    session.stop_on_errors()
}

pub(crate) fn units(session: &Session, line_tables: bool) -> Fallible<Vec<Arc<CodegenUnit>>> {
    collect(session)?;
    let cx = &session.cx;
    let units = cx.partition().iter().map(|plan| cx.codegen_unit(plan.name, line_tables)).collect();
    // Packing a unit is what reads the profile.
    session.stop_on_errors().map(|()| units)
}

/// All the code of a crate that is compiled as one unit.
pub(crate) fn whole_crate(session: &Session, artifact: Artifact) -> Fallible<Vec<u8>> {
    let compile = |unit: &CodegenUnit| {
        let (cx, describe) = (&session.cx, || ("16-llvm", format!("unit {}", unit.name)));
        Ok(cx.stopwatch().time(describe, || cx.backend().0(unit, artifact))?)
    };
    session.guarded(|cx| match &units(session, cx.options().debug_info)?[..] {
        [] => compile(&CodegenUnit::default()),
        [only] => compile(only),
        _ => Err(error("this output needs the crate in one codegen unit").into()),
    })
}

fn mir_text(cx: &Cx) -> Fallible<String> {
    let mut listing = Listing::default();
    for &def in cx.mir_bodies().iter() {
        listing.append(mir::listing(cx, &cx.optimized_mir(def)));
    }
    Ok(listing.to_string())
}
