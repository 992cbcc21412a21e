//! A compiler for one program: what the command line, the viewer and other tools hold.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use base::{Diagnostic, StageId, Symbol};
use query::{Cx, Metadata, Task};
use session::{Failure, Fallible, Session, Setup};

use crate::externs::Externs;
use crate::files::{Files, write_whole};
use crate::library::Library;
use crate::macro_programs::StoppedMacros;
use crate::{Config, Upstream, back_end, identity, macro_programs, profile};

/// How the compiler keeps its user informed.
pub trait Callbacks {
    /// Something slow is about to start.
    fn progress(&self, _message: &str) {}

    /// Asked several times a second, while a call of a procedural macro is taking long.
    fn should_stop_macro(&self) -> bool {
        false
    }

    /// That call is over, one way or another.
    fn slow_macro_has_ended(&self) {}
}

impl Callbacks for () {}

/// Does nothing until it is asked, and remembers what it has done.
pub struct Compiler {
    pub(crate) session: Session,
    pub(crate) project: Rc<Project>,
    /// The diagnostics that have been handed over already.
    taken: Vec<Diagnostic>,
}

/// All that lies outside the session: the flags, the files and the other crates.
pub(crate) struct Project {
    pub(crate) config: Config,
    pub(crate) files: Rc<Files>,
    pub(crate) library: Library,
    pub(crate) callbacks: Rc<dyn Callbacks>,
    pub(crate) stopped_macros: StoppedMacros,
    /// A failure waits until something needs them.
    externs: Fallible<Externs>,
}

impl Project {
    fn open(mut config: Config, callbacks: Rc<dyn Callbacks>) -> Project {
        let files = Rc::new(Files::new(&config));
        let externs = match config.upstream.as_ref().and_then(|it| it.failure.clone()) {
            Some(failure) => Err(failure),
            None => identity::settle(&mut config, &files).and_then(|()| Externs::load(&config)),
        };
        let library = Library::new(&config, files.clone(), callbacks.clone());
        let stopped_macros = StoppedMacros::default();
        Project { config, files, library, callbacks, stopped_macros, externs }
    }

    pub(crate) fn externs(&self) -> Fallible<&Externs> {
        self.externs.as_ref().map_err(Failure::clone)
    }

    /// The metadata of the library, and of every other crate that this one depends on.
    fn dependencies(&self, cx: &Cx) -> Fallible<Vec<Metadata>> {
        let describe = || (Task::Library, "its metadata".to_owned());
        let mut all = vec![cx.stopwatch().time(describe, || self.library.metadata())?];
        all.extend(self.externs()?.metadata()?);
        Ok(all)
    }
}

/// A session that reads the project's files, and has a back end and the linker in its table.
fn session_for(project: &Rc<Project>) -> Session {
    let config = &project.config;
    let mut options = config.options();
    if let Ok(externs) = project.externs() {
        externs.add_to(&mut options);
    }

    let mut setup = Setup::new(options, project.files.clone());
    back_end::provide(&mut setup.providers, config.back_end);
    setup.providers.add_stage(StageId::Driver, |providers| {
        back_end::provide_views(providers, project.clone());
        macro_programs::provide(providers, project.clone());
        profile::provide(providers, config);
    });
    // A tool comes last, so that it can replace any provider.
    (config.provide)(&mut setup.providers);

    let project = project.clone();
    let dependencies = Box::new(move |cx: &Cx| project.dependencies(cx));
    Session::new(Setup { dependencies, mode: config.mode, ..setup })
}

impl Compiler {
    pub fn new(config: Config) -> Compiler {
        Compiler::with_callbacks(config, Box::new(()))
    }

    pub fn with_callbacks(config: Config, callbacks: Box<dyn Callbacks>) -> Compiler {
        let project = Rc::new(Project::open(config, callbacks.into()));
        Compiler { session: session_for(&project), project, taken: Vec::new() }
    }

    pub fn config(&self) -> &Config {
        &self.project.config
    }

    /// What checks the crate, and what its stages are shown from.
    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// The files on disk that the work so far depends on.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let files = &self.project.files;
        let own = files.inputs().into_iter().map(|name| files.on_disk(name));
        own.chain(self.config().upstream.iter().flat_map(Upstream::files).cloned()).collect()
    }

    /// The names by which the session has asked for files on disk.
    pub fn input_names(&self) -> Vec<Symbol> {
        let names = self.project.files.inputs();
        names.iter().map(|name| Symbol::new(&name.to_string_lossy())).collect()
    }

    /// Reads the inputs again when they are next needed. Only what an edit affects is redone.
    pub fn reload(&mut self) {
        if self.is_upstream_edited() {
            self.rebuild();
        } else if self.project.stopped_macros.any() {
            // What a stopped macro gave does not follow from its inputs, so it cannot be kept.
            self.start_afresh(self.config().clone());
        } else {
            let names = self.input_names();
            self.session.invalidate(names);
        }
    }

    /// Reloads, and in a package has cargo look at the dependencies, whatever seems to have changed.
    pub fn rebuild(&mut self) {
        let Some(upstream) = &self.config().upstream else {
            self.reload();
            return;
        };
        self.project.callbacks.progress("Building the dependencies");
        self.start_afresh(upstream.renew(self.config()));
    }

    /// Forgets all that has been done, and goes on with these flags.
    pub fn start_afresh(&mut self, config: Config) {
        self.project = Rc::new(Project::open(config, self.project.callbacks.clone()));
        let earlier = std::mem::replace(&mut self.session, session_for(&self.project));
        self.session.observe_as(earlier);
    }

    /// Reloads if an input has changed on disk, and says whether one has.
    pub fn reload_if_edited(&mut self) -> bool {
        let is_edited = self.project.files.notice_edits() || self.is_upstream_edited();
        if is_edited {
            self.reload();
        }
        is_edited
    }

    fn is_upstream_edited(&self) -> bool {
        self.config().upstream.as_ref().is_some_and(Upstream::is_edited)
    }

    /// Acts as if the file `name` had been edited to hold `contents`.
    pub fn set_source(&mut self, name: &str, contents: Vec<u8>) {
        self.project.files.set(Symbol::new(name), contents);
        self.session.invalidate([Symbol::new(name)]);
    }

    /// Does all the work of a build up to the back end, and then acts as if `file`, or else the
    /// root, had been edited to hold what `new` does. The view `queries` then shows what that costs.
    pub fn edit_to(&mut self, file: Option<Symbol>, new: &Path) -> Fallible<()> {
        self.session.ask_all_queries()?;
        self.project.files.replace(file.unwrap_or(Symbol::new(&self.config().input)), new)?;
        self.reload();
        Ok(())
    }

    /// Writes a tool's own output as the compiler writes its: whole, and never over an input.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Fallible<()> {
        self.project.files.check_not_an_input(path)?;
        write_whole(path, bytes)
    }

    /// The errors and warnings of all the work so far, that of compiling the library included.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut all = [self.project.library.diagnostics(), self.session.diagnostics()].concat();
        all.retain(|found| !self.taken.contains(found));
        all
    }

    /// The diagnostics so far, which later calls then leave out.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        let new = self.diagnostics();
        self.taken.extend(new.clone());
        new
    }

    /// The directory that holds the compiled library, which this builds if need be.
    pub fn sysroot(&self) -> Fallible<PathBuf> {
        let library = &self.project.library;
        library.metadata()?;
        library.object()?;
        library.directory()
    }

    /// Where the compiled library is, or will be.
    pub fn library_directory(&self) -> Fallible<PathBuf> {
        self.project.library.directory()
    }
}
