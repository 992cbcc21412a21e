//! From a checked crate to files: an executable, or whatever else `--emit` names.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, thread};

use base::{CrateType, Diagnostic, HashSet, HirId, IndexMap, Listing};
use hir::HirQueries;
use mir::unit::{CodegenUnit, MonoQueries};
use mir::{Artifact, BackendQueries, LinkJob, MirQueries};
use query::{Cx, InputQueries};
use tempfile::TempDir;

use crate::externs::Externs;
use crate::failure::{Failure, Fallible, error};
use crate::files::write_whole;
use crate::rlib::Rlib;
use crate::session::Session;
use crate::{Compiler, Emit, analysis, objects};

impl Compiler {
    /// Writes one file of each kind, at the [paths](Compiler::outputs) for them.
    pub fn build(&mut self, kinds: &[Emit], output: Option<&Path>) -> Fallible<()> {
        let outputs = self.outputs(kinds, output);
        self.source()?;
        self.externs()?;
        self.check_outputs(&outputs)?;
        let is_check = |kind: &Emit| matches!(kind, Emit::Metadata | Emit::DepInfo);
        let makes_code = !kinds.iter().all(is_check);
        self.session.will_make_code.set(makes_code || !self.is_executable());
        thread::scope(|scope| {
            // Loading LLVM takes as long as checking a small program. An error will come up again.
            if makes_code {
                let _ = thread::Builder::new().spawn_scoped(scope, llvm::load);
            }
            self.check()
        })?;
        // Only now are all the inputs known.
        self.check_outputs(&outputs)?;
        let directory = &self.config.out_dir;
        let unwritable = |cause| error(format!("cannot make `{}`: {cause}", directory.display()));
        fs::create_dir_all(directory).map_err(unwritable)?;
        // Making code asks more queries. A crate's two files must hold the same answers.
        let mut packed = None;
        for (kind, path) in &outputs {
            match (kind, kind.artifact()) {
                (_, Some(artifact)) => write_whole(path, &whole_crate(&self.session, artifact)?)?,
                (Emit::Mir, _) => write_whole(path, self.session.guarded(mir_text)?.as_bytes())?,
                (Emit::DepInfo, _) => write_whole(path, self.dep_info(&outputs).as_bytes())?,
                // No crate can depend on an executable, but cargo looks for the file.
                (Emit::Metadata, _) if self.is_executable() => write_whole(path, &[])?,
                (Emit::Link, _) if self.is_executable() => {
                    self.session.guarded(|cx| self.link(cx, path.clone()))?
                }
                _ => {
                    let rlib = packed.get_or_insert_with(|| self.pack()).clone()?;
                    let objects = (*kind == Emit::Link).then(|| self.objects()).transpose()?;
                    Rlib { objects, ..rlib }.write(path)?
                }
            }
        }
        Ok(())
    }

    pub fn is_executable(&self) -> bool {
        self.config.crate_type() == CrateType::Executable
    }

    /// What other crates need to know of this one.
    fn pack(&self) -> Fallible<Rlib> {
        let keep = |cx: &Cx, name| drop(cx.kept_source(cx.local_crate(), name));
        self.session.for_each(&self.files.sources(), keep);
        let metadata = analysis::metadata(&self.session)?;
        Ok(Rlib::new(&self.config, self.externs()?.identities(), self.native_libraries(), metadata))
    }

    /// Those that `-l` names, and then those of the crate's `#[link]` attributes.
    fn native_libraries(&self) -> Vec<String> {
        [self.config.native_libraries.clone(), self.session.cx.native_libraries()].concat()
    }

    fn objects(&self) -> Fallible<Vec<Vec<u8>>> {
        self.session.guarded(|cx| {
            objects::of(cx, &self.config, &units(&self.session, cx.options().debug_info)?)
        })
    }

    fn externs(&self) -> Fallible<&Externs> {
        self.externs.as_ref().map_err(Failure::clone)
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
        for (name, object) in self.externs()?.objects(&cx.options())? {
            write_whole(&scratch.path().join(name), object)?;
        }
        let linked =
            cx.stopwatch().time(|| ("21-link", "linking".to_owned()), || cx.linker().0(&job));
        Ok(linked.map_err(|failure| with_rust_names(*failure, &units))?)
    }

    /// The link of the objects in `directory`, one for each unit.
    pub(crate) fn link_job(&self, directory: &Path, output: PathBuf) -> Fallible<LinkJob> {
        let plans = self.session.cx.partition();
        let objects = plans.iter().map(|plan| directory.join(format!("{}.o", plan.name)));
        let (config, plain) = (&self.config, LinkJob::new(objects.collect(), output));
        let theirs = self.externs()?.objects(&self.session.cx.options())?;
        let theirs = theirs.into_iter().map(|(name, _)| directory.join(name));
        let mut native_libraries = self.native_libraries();
        native_libraries.extend(self.externs()?.native_libraries().cloned());
        Ok(LinkJob {
            linker: config.linker.clone().unwrap_or(plain.linker),
            lld_directory: llvm::lld_directory().filter(|_| config.linker.is_none()),
            dependency_objects: theirs.chain([self.library.object_path()?]).collect(),
            search_paths: config.search_paths.clone(),
            native_libraries,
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
        let (cx, describe) = (&session.cx, || ("20-llvm", format!("unit {}", unit.name)));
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
