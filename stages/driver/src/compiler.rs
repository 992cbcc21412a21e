//! A compiler for one program: what the command line, the viewer and other tools hold.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use base::{Diagnostic, SourceFile, Symbol};
use query::InputQueries;

use crate::externs::Externs;
use crate::failure::{Failure, Fallible, error};
use crate::files::{Files, write_whole};
use crate::library::{Library, LibrarySource};
use crate::observer::Observer;
use crate::render::{ErrorFormat, Renderer};
use crate::session::Session;
use crate::{Config, analysis, build, identity, profile, stages};

/// How the compiler keeps its user informed.
pub trait Callbacks {
    /// Something slow is about to start.
    fn progress(&self, _message: &str) {}
}

impl Callbacks for () {}

/// Does nothing until it is asked, and remembers what it has done.
pub struct Compiler {
    pub(crate) config: Config,
    pub(crate) session: Session,
    pub(crate) files: Rc<Files>,
    pub(crate) library: Library,
    pub(crate) externs: Fallible<Externs>,
    pub(crate) observer: Option<Observer>,
    /// How loading the other crates went, once it has been tried.
    prepared: Option<Fallible<()>>,
    taken: Vec<Diagnostic>,
}

impl Compiler {
    pub fn new(config: Config) -> Compiler {
        Compiler::with_callbacks(config, Box::new(()))
    }

    pub fn with_callbacks(mut config: Config, callbacks: Box<dyn Callbacks>) -> Compiler {
        let files = Files::new(LibrarySource::new(config.library_source.clone()));
        for (name, contents) in &config.sources {
            files.set(Symbol::new(name), contents.clone());
        }
        let externs = identity::settle(&mut config, &files).and_then(|()| Externs::load(&config));
        let mut options = config.options();
        externs.iter().for_each(|externs| externs.add_to(&mut options));
        let mut providers = stages::providers();
        if let Some(directory) = &config.profile_use {
            profile::provide(&mut providers, directory.clone());
        }
        (config.provide)(&mut providers);
        let mut session = Session::new(providers, options, &files);
        session.cx.is_one_shot = config.is_one_shot;
        let library = Library::new(config.sysroot.clone(), files.clone(), callbacks);
        Compiler {
            config,
            session,
            files,
            library,
            externs,
            observer: None,
            prepared: None,
            taken: Vec::new(),
        }
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The file at the root of the crate.
    pub fn source(&self) -> Fallible<Arc<SourceFile>> {
        self.file(Symbol::new(&self.config.input))
    }

    /// The file that a span is in. It may be one of the library's.
    pub fn file(&self, name: Symbol) -> Fallible<Arc<SourceFile>> {
        let unreadable = |cause| error(format!("cannot read `{name}`: {cause}")).into();
        self.session.cx.source_file(name).map_err(unreadable)
    }

    /// The files on disk that the work so far depends on.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.files.inputs()
    }

    /// Reads the inputs again when they are next needed. Only what an edit affects is redone.
    pub fn reload(&mut self) {
        let inputs = self.inputs();
        self.session.invalidate(inputs.iter().map(|path| Symbol::new(&path.to_string_lossy())));
    }

    /// Reloads if an input has changed on disk, and says whether one has.
    pub fn reload_if_edited(&mut self) -> bool {
        let is_edited = self.files.notice_edits();
        if is_edited {
            self.reload();
        }
        is_edited
    }

    /// Does all the work of a build up to the back end, and then acts as if the root file had been
    /// edited to hold what `new` does. The stage `queries` then shows what that edit costs.
    pub fn edit_to(&mut self, new: &Path) -> Fallible<()> {
        self.ask_all_queries()?;
        self.files.replace(Symbol::new(&self.config.input), new)?;
        self.reload();
        Ok(())
    }

    /// An error in the program only means that there are fewer of them.
    pub(crate) fn ask_all_queries(&mut self) -> Fallible<()> {
        self.prepare()?;
        let units = |compiler: &Compiler| {
            compiler.session.guarded(|cx| build::units(&compiler.session, cx.options().debug_info))
        };
        match self.check().and_then(|()| units(self)) {
            Err(bug @ Failure::Bug(_)) => Err(bug),
            _ => Ok(()),
        }
    }

    /// The name of each query that has run a second time since the last reload, once for each key.
    pub fn reruns(&self) -> Vec<&'static str> {
        self.session.cx.reruns()
    }

    /// Writes a tool's own output as the compiler writes its: whole, and never over an input.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Fallible<()> {
        self.files.check_not_an_input(path)?;
        write_whole(path, bytes)
    }

    /// Looks for errors, and makes no code.
    pub fn check(&mut self) -> Fallible<()> {
        self.prepare()?;
        match &self.observer {
            Some(observer) if !self.session.is_analysed.get() => observer.follow(&self.session),
            _ => analysis::analyse(&self.session),
        }
    }

    /// The errors and warnings of all the work so far.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut all = [self.library.diagnostics(), self.session.diagnostics()].concat();
        all.retain(|found| !self.taken.contains(found));
        all
    }

    /// The diagnostics so far, which later calls then leave out.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        let new = self.diagnostics();
        self.taken.extend(new.clone());
        new
    }

    /// Fails if the work so far has found an error.
    pub fn stop_on_errors(&self) -> Fallible<()> {
        self.session.stop_on_errors()
    }

    /// The text to print for a diagnostic, with its final newline.
    pub fn render(&self, diagnostic: &Diagnostic, format: ErrorFormat, color: bool) -> String {
        let span_of = |anchor| self.session.span_of(anchor);
        Renderer { cx: &self.session.cx, span_of: &span_of, format, color }.render(diagnostic)
    }

    /// The directory that holds the compiled library, which this builds if need be.
    pub fn sysroot(&self) -> Fallible<PathBuf> {
        self.library.metadata()?;
        self.library.object()?;
        self.library.directory()
    }

    /// Where the compiled library is, or will be.
    pub fn library_directory(&self) -> Fallible<PathBuf> {
        self.library.directory()
    }

    /// Reads the root file and the other crates, which every stage from expansion on needs.
    pub(crate) fn prepare(&mut self) -> Fallible<()> {
        self.source()?;
        let load = || {
            let describe = || ("library", "its metadata".to_owned());
            let library = self.session.cx.stopwatch().time(describe, || self.library.metadata());
            self.session.cx.add_dependency(library?);
            self.externs.as_ref().map_err(Failure::clone)?.open(&mut self.session.cx)
        };
        self.prepared.get_or_insert_with(load).clone()
    }
}
