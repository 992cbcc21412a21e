//! Gathers the objects of a program and of all that it depends on, and hands them to the linker.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::{DefId, Diagnostic, HashSet, IndexMap, StageId, Symbol};
use hir::HirQueries;
use mir::unit::{CodegenUnit, MonoQueries};
use mir::{BackendQueries, LinkJob, Product};
use query::{Cx, InputQueries, Task};
use session::{Fallible, Session};

use crate::compiler::Project;
use crate::files::{is_standard_output, scratch_directory, write_whole};
use crate::{errors, objects};

impl Project {
    pub(crate) fn link(&self, session: &Session, output: PathBuf) -> Fallible<()> {
        self.link_as(session, "bin", output)
    }

    /// `kind` is one of the crate types that a linker makes: `bin`, `cdylib` or `staticlib`.
    pub(crate) fn link_as(&self, session: &Session, kind: &str, output: PathBuf) -> Fallible<()> {
        if !is_standard_output(&output) {
            return self.link_to_file(session, kind, output);
        }
        // The linker can write only a file.
        let scratch = scratch_directory()?;
        let file = scratch.path().join("linked");
        self.link_to_file(session, kind, file.clone())?;
        let linked = std::fs::read(&file).map_err(errors::unreadable_executable)?;
        write_whole(&output, &linked)
    }

    fn link_to_file(&self, session: &Session, kind: &str, output: PathBuf) -> Fallible<()> {
        let cx = session.cx();
        let units = session.units(cx.options().debug_info)?;
        let objects = objects::of(cx, &self.config, &units)?;
        let describe = || (Task::Library, "its object".to_owned());
        cx.stopwatch().time(describe, || self.library.object())?;

        // The linker reads files, and only the library's object is one so far.
        let scratch = scratch_directory()?;
        let job = self.link_job(cx, kind, scratch.path(), output)?;
        if let Product::SharedLibrary { exports } = &job.product {
            write_whole(exports, link::EXPORTS.as_bytes())?;
        }
        for (path, object) in job.objects.iter().zip(objects) {
            write_whole(path, &object)?;
        }
        for (name, object) in self.externs()?.objects(&cx.options(), &cx.runtime().crates)? {
            write_whole(&scratch.path().join(name), object)?;
        }

        let describe = || (Task::Stage(StageId::Link), "linking".to_owned());
        let linked = cx.stopwatch().time(describe, || cx.linker().0(&job));
        Ok(linked.map_err(|failure| with_rust_names(cx, *failure, &units))?)
    }

    /// The link of the objects in `directory`, one for each unit.
    pub(crate) fn link_job(
        &self,
        cx: &Cx,
        kind: &str,
        directory: &Path,
        output: PathBuf,
    ) -> Fallible<LinkJob> {
        let plans = cx.partition();
        let objects = plans.iter().map(|plan| directory.join(format!("{}.o", plan.name)));
        let mut job = LinkJob::new(objects.collect(), output);

        let externs = self.externs()?;
        for (name, _) in externs.objects(&cx.options(), &cx.runtime().crates)? {
            job.dependency_objects.push(directory.join(name));
        }
        let library = self.library.object_path()?;
        if kind == "staticlib" {
            job.product = Product::Archive { library };
        } else {
            job.dependency_objects.push(library);
        }
        if kind == "cdylib" {
            job.product = Product::SharedLibrary { exports: directory.join("exports") };
        }
        job.native_libraries = self.own_native_libraries(cx);
        job.native_libraries.extend(externs.native_libraries().cloned());

        job.linker = self.config.linker.clone().unwrap_or_else(|| self.config.usual_linker());
        if self.config.linker.is_none() {
            job.lld_directory = llvm::lld_directory();
        }
        job.search_paths = self.config.search_paths.clone();
        job.extra_arguments = self.config.link_arguments.clone();
        job.keep_debug_info = self.config.debug_info;
        Ok(job)
    }

    /// Those that `-l` names, and then those of the crate's `#[link]` attributes.
    pub(crate) fn own_native_libraries(&self, cx: &Cx) -> Vec<base::NativeLibrary> {
        [self.config.native_libraries.clone(), cx.native_libraries()].concat()
    }
}

/// The linker speaks of symbols. This says what the programmer called each one.
fn with_rust_names(cx: &Cx, mut failure: Diagnostic, units: &[Arc<CodegenUnit>]) -> Diagnostic {
    let said = failure.notes.concat();
    let words: HashSet<&str> = said.split(['`', '\'', ' ', '\n']).collect();
    for (symbol, (name, declaration)) in symbols_of(cx, units) {
        if words.contains(symbol.as_str()) {
            failure = errors::with_rust_name(failure, symbol, &name, declaration);
        }
    }
    failure
}

/// Each symbol with its name in Rust, and its declaration if that is what may be at fault.
fn symbols_of(cx: &Cx, units: &[Arc<CodegenUnit>]) -> IndexMap<Symbol, (String, Option<DefId>)> {
    let mut symbols = IndexMap::default();
    for unit in units {
        for (instance, function) in &unit.functions {
            let is_foreign = function.definition.is_none() && function.sig.abi != types::Abi::Rust;
            let declaration = if is_foreign { instance.def() } else { None };
            symbols.insert(function.symbol, (instance.describe(cx), declaration));
        }
        for (&def, global) in &unit.statics {
            symbols.insert(global.symbol, (types::short_path(cx, def), Some(def)));
        }
    }
    symbols
}
