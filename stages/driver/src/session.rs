//! The compilation of one crate: a query context, and what has gone wrong in it.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Arc;

use base::limits::Exceeded;
use base::{Anchor, Diagnostic, HirId, Options, Span, Symbol};
use hir::HirLookups;
use query::{Cx, Providers};

use crate::failure::{Failure, Fallible, error};
use crate::files::Files;

pub(crate) struct Session {
    pub(crate) cx: Cx,
    crashes: RefCell<Vec<Diagnostic>>,
    has_given_up: Cell<bool>,
    pub(crate) is_analysed: Cell<bool>,
    /// Analysis then elaborates each body while it has its MIR at hand.
    pub(crate) will_make_code: Cell<bool>,
    /// Off only for the library inside the compiler, whose borrows the tests have checked.
    pub(crate) checks_borrows: bool,
}

/// One bug can crash the work on many items, and the first few say all that there is to say.
const MOST_CRASHES: usize = 20;

impl Session {
    pub(crate) fn new(mut providers: Providers, options: Options, files: &Rc<Files>) -> Session {
        let options = Arc::new(options);
        providers.set::<query::options>(move |_, ()| options.clone());
        files.provide(&mut providers);
        Session {
            cx: Cx::new(providers),
            crashes: RefCell::default(),
            has_given_up: Cell::new(false),
            is_analysed: Cell::new(false),
            will_make_code: Cell::new(false),
            checks_borrows: true,
        }
    }

    /// Says that `files` may have changed. Whatever does not depend on a change is kept.
    pub(crate) fn invalidate(&mut self, files: impl IntoIterator<Item = Symbol>) {
        for file in files {
            self.cx.invalidate::<query::source_file>(file);
            self.cx.invalidate::<query::file_bytes>(file);
        }
        self.crashes.take();
        self.has_given_up.set(false);
        self.is_analysed.set(false);
    }

    /// Runs `work`. If cutaway panics, notes what it was working on, and stays usable.
    pub(crate) fn guarded<R>(&self, work: impl FnOnce(&Cx) -> Fallible<R>) -> Fallible<R> {
        if self.crashes.borrow().len() >= MOST_CRASHES {
            return Err(Failure::bug());
        }
        catch_unwind(AssertUnwindSafe(|| work(&self.cx))).unwrap_or_else(|panic| {
            if let Some(Exceeded(error)) = panic.downcast_ref() {
                return self.give_up(error.clone());
            }
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            let mut crash = error(format!("internal compiler error: {text}"));
            let running = self.cx.abandon_running_queries();
            if let Some(def) = running.iter().find_map(|&(_, def)| def) {
                crash = crash.label(HirId::of_owner(def), "while working on this");
            }
            crash.notes.extend(running.iter().take(12).map(|(query, _)| format!("in {query}")));
            self.crashes.borrow_mut().push(crash);
            Err(Failure::bug())
        })
    }

    fn give_up<R>(&self, mut exceeded: Diagnostic) -> Fallible<R> {
        let running = self.cx.abandon_running_queries();
        let mut defs = running.iter().filter_map(|&(_, def)| def);
        if exceeded.labels.is_empty()
            && let Some(def) = defs.find(|def| def.krate() == self.cx.local_crate())
        {
            exceeded = exceeded.label(HirId::of_owner(def), "while working on this");
        }
        self.cx.emit(exceeded);
        self.has_given_up.set(true);
        Err(error("stopped at a limit of the compiler").into())
    }

    /// Asks about each item, whatever went wrong with the ones before.
    pub(crate) fn for_each<T: Copy>(&self, items: &[T], ask: impl Fn(&Cx, T)) {
        // The next item may well need the same endless work.
        for &item in items.iter().take_while(|_| !self.has_given_up.get()) {
            // The failure is recorded, and `stop_on_errors` finds it.
            let _ = self.guarded(|cx| {
                ask(cx, item);
                Ok(())
            });
        }
    }

    pub(crate) fn diagnostics(&self) -> Vec<Diagnostic> {
        let raised = self.cx.diagnostics().into_iter();
        let shown = raised.filter_map(|diagnostic| lint::apply_level(&self.cx, diagnostic));
        // The nodes that one `for` or `?` is lowered to share a span, and may all find one fault.
        let mut seen = base::HashSet::default();
        let is_new = |it: &Diagnostic| match it.labels.first().map(|label| label.anchor) {
            Some(anchor) if it.is_error() => {
                seen.insert((self.span_of(anchor), it.message.clone()))
            }
            _ => true,
        };
        shown.filter(is_new).chain(self.crashes.borrow().clone()).collect()
    }

    pub(crate) fn stop_on_errors(&self) -> Fallible<()> {
        if !self.crashes.borrow().is_empty() {
            return Err(Failure::bug());
        }
        match self.diagnostics().iter().filter(|found| found.is_error()).count() {
            0 => Ok(()),
            1 => Err(error("stopped because of the error above").into()),
            count => Err(error(format!("stopped because of the {count} errors above")).into()),
        }
    }

    /// Whether the program is right so far. A lint that is denied fails the build, but the later
    /// checks can still trust what the earlier ones made.
    pub(crate) fn is_sound(&self) -> bool {
        self.crashes.borrow().is_empty() && !self.cx.diagnostics().iter().any(Diagnostic::is_error)
    }

    /// Where an anchor is. After a crash in lowering, there may be no source map to say.
    pub(crate) fn span_of(&self, anchor: Anchor) -> Option<Span> {
        catch_unwind(AssertUnwindSafe(|| self.cx.span_of(anchor))).unwrap_or_else(|_| {
            self.cx.abandon_running_queries();
            None
        })
    }
}
