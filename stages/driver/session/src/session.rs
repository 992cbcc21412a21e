//! The compilation of one crate: a query context, and what has gone wrong in it.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use base::{Diagnostic, HashMap, HashSet, SourceFile, StageId, Symbol};
use query::{Cx, InputQueries};

use crate::crashes::Crashes;
use crate::observer::Observer;
use crate::setup::OpenDependencies;
use crate::{Failure, Fallible, Setup, analysis, errors, inputs};

/// Does nothing until it is asked, and remembers what it has done.
pub struct Session {
    pub(crate) cx: Cx,
    pub(crate) crashes: Crashes,
    pub(crate) observer: Option<Observer>,
    dependencies: Box<OpenDependencies>,
    /// How opening the other crates went, once it has been tried.
    opened: OnceCell<Fallible<()>>,
    is_analysed: Cell<bool>,
    /// Analysis then elaborates each body while it has its MIR at hand.
    pub(crate) will_make_code: Cell<bool>,
    pub(crate) checks_borrows: bool,
}

impl Session {
    pub fn new(setup: Setup) -> Session {
        let Setup { options, inputs, mut providers, dependencies, mode, checks_borrows } = setup;
        let options = Arc::new(options);
        providers.add_stage(StageId::Driver, |providers| {
            providers.set::<query::options>(move |_, ()| options.clone());
            inputs::provide(providers, &inputs);
        });
        Session {
            cx: Cx::with_mode(providers, mode),
            crashes: Crashes::default(),
            observer: None,
            dependencies,
            opened: OnceCell::new(),
            is_analysed: Cell::new(false),
            will_make_code: Cell::new(false),
            checks_borrows,
        }
    }

    /// The queries. Ask those that may crash or need another crate through
    /// [`with_queries`](Self::with_queries).
    pub fn cx(&self) -> &Cx {
        &self.cx
    }

    /// The file at the root of the crate.
    pub fn source(&self) -> Fallible<Arc<SourceFile>> {
        self.file(self.cx.options().root_file)
    }

    /// The file that a span is in. It may be one of the library's.
    pub fn file(&self, name: Symbol) -> Fallible<Arc<SourceFile>> {
        self.cx.source_file(name).map_err(|cause| errors::unreadable(name, &cause).into())
    }

    /// Reads the root file and the other crates, which every stage from expansion on needs.
    pub fn prepare(&self) -> Fallible<()> {
        self.source()?;
        self.opened.get_or_init(|| self.open_dependencies()).clone()
    }

    fn open_dependencies(&self) -> Fallible<()> {
        for metadata in (self.dependencies)(&self.cx)? {
            self.cx.add_dependency(metadata);
        }
        Ok(())
    }

    /// Gives `work` the queries, each of which does whatever work it needs when it is asked.
    pub fn with_queries<R>(&self, work: impl FnOnce(&Cx) -> R) -> Fallible<R> {
        self.prepare()?;
        self.guarded(|cx| Ok(work(cx)))
    }

    /// Says that machine code or metadata will be wanted after the check, which can then do a part
    /// of that work while it has each body at hand.
    pub fn expect_to_make_code(&self) {
        self.will_make_code.set(true);
    }

    /// Finds every error that does not depend on generic arguments.
    pub fn check(&self) -> Fallible<()> {
        self.prepare()?;
        if !self.is_analysed.replace(true) {
            match &self.observer {
                Some(observer) => observer.follow(self)?,
                None => analysis::analyse(self)?,
            }
        }
        self.stop_on_errors()
    }

    /// Says that `files` may have changed. Whatever does not depend on a change is kept.
    pub fn invalidate(&mut self, files: impl IntoIterator<Item = Symbol>) {
        for file in files {
            self.cx.invalidate::<query::source_file>(file);
            self.cx.invalidate::<query::file_bytes>(file);
        }
        self.cx.invalidate::<query::files_read>(());
        self.crashes = Crashes::default();
        self.is_analysed.set(false);
    }

    /// The errors and warnings of all the work since the last edit.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut shown = Vec::new();
        let mut errors_so_far = HashSet::default();
        for raised in self.cx.diagnostics() {
            let Some(diagnostic) = lint::apply_level(&self.cx, raised) else { continue };
            // The nodes that one `for` or `?` is lowered to share a span, and may all find one fault.
            if diagnostic.is_error()
                && let Some(label) = diagnostic.labels.first()
                && !errors_so_far.insert((self.span_of(label.anchor), diagnostic.message.clone()))
            {
                continue;
            }
            shown.push(diagnostic);
        }
        shown.extend(self.crashes.reports());
        shown
    }

    /// The stage that found each of the [diagnostics](Self::diagnostics). Those of the driver, such
    /// as a missing `main`, have none.
    pub fn finders(&self) -> HashMap<Diagnostic, StageId> {
        let as_shown = |raised| {
            let stage = self.cx.stage_that_found(&raised)?;
            Some((lint::apply_level(&self.cx, raised)?, stage))
        };
        self.cx.diagnostics().into_iter().filter_map(as_shown).collect()
    }

    /// Fails if the work so far has found an error.
    pub fn stop_on_errors(&self) -> Fallible<()> {
        if self.crashes.any() {
            return Err(Failure::bug());
        }
        match self.diagnostics().iter().filter(|found| found.is_error()).count() {
            0 => Ok(()),
            count => Err(errors::stopped(count).into()),
        }
    }

    /// Whether the program is right so far. A lint that is denied fails the build, but the later
    /// checks can still trust what the earlier ones made.
    pub(crate) fn is_sound(&self) -> bool {
        !self.crashes.any() && !self.cx.diagnostics().iter().any(Diagnostic::is_error)
    }
}
