//! Keeps a session usable when a stage panics, or goes past one of the [limits](base::limits).
//!
//! Both unwind the stack, from wherever they happen. They are caught here, and become a diagnostic
//! that names the item that was being worked on.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};

use base::limits::Exceeded;
use base::{Anchor, Diagnostic, Span};
use hir::HirLookups;
use query::Cx;

use crate::{Failure, Fallible, Session, errors};

/// One bug can crash the work on many items, and the first few say all that there is to say.
const MOST_CRASHES: usize = 20;
const MOST_QUERIES_LISTED: usize = 12;

#[derive(Default)]
pub(crate) struct Crashes {
    reports: RefCell<Vec<Diagnostic>>,
    has_reached_a_limit: Cell<bool>,
}

impl Crashes {
    pub(crate) fn any(&self) -> bool {
        !self.reports.borrow().is_empty()
    }

    pub(crate) fn reports(&self) -> Vec<Diagnostic> {
        self.reports.borrow().clone()
    }
}

impl Session {
    /// Runs `work`. If cutaway panics, notes what it was working on, and stays usable.
    pub fn guarded<R>(&self, work: impl FnOnce(&Cx) -> Fallible<R>) -> Fallible<R> {
        if self.crashes.reports.borrow().len() >= MOST_CRASHES {
            return Err(Failure::bug());
        }
        let cx = &self.cx;
        match catch_unwind(AssertUnwindSafe(|| cx.lend_for_printing(|| work(cx)))) {
            Ok(outcome) => outcome,
            Err(payload) => Err(match payload.downcast::<Exceeded>() {
                Ok(exceeded) => self.report_limit(exceeded.0),
                Err(panic) => self.report_crash(&*panic),
            }),
        }
    }

    /// Runs `work`, and goes on whatever happens to it. [`stop_on_errors`](Self::stop_on_errors)
    /// finds out later.
    pub(crate) fn attempt(&self, work: impl FnOnce(&Cx)) {
        // After a limit, the next piece of work may well be as endless as the last.
        if !self.crashes.has_reached_a_limit.get() {
            let _recorded = self.guarded(|cx| {
                work(cx);
                Ok(())
            });
        }
    }

    /// Where an anchor is. After a crash in lowering, there may be no source map to say.
    pub fn span_of(&self, anchor: Anchor) -> Option<Span> {
        catch_unwind(AssertUnwindSafe(|| self.cx.span_of(anchor))).unwrap_or_else(|_| {
            self.cx.abandon_running_queries();
            None
        })
    }

    fn report_crash(&self, panic: &(dyn Any + Send)) -> Failure {
        let running = self.cx.abandon_running_queries();
        let queries = running.iter().take(MOST_QUERIES_LISTED).map(|(query, _)| query.as_str());
        let mut report = errors::crash(message_of(panic), queries);
        if let Some(def) = running.iter().find_map(|&(_, def)| def) {
            report = errors::while_working_on(report, def);
        }
        self.crashes.reports.borrow_mut().push(report);
        Failure::bug()
    }

    fn report_limit(&self, mut exceeded: Diagnostic) -> Failure {
        let running = self.cx.abandon_running_queries();
        // The user can do nothing about a definition in another crate.
        let own = running.iter().filter_map(|&(_, def)| def).find(|&def| self.cx.is_local(def));
        if exceeded.labels.is_empty()
            && let Some(def) = own
        {
            exceeded = errors::while_working_on(exceeded, def);
        }
        self.cx.emit(exceeded);
        self.crashes.has_reached_a_limit.set(true);
        errors::stopped_at_a_limit().into()
    }
}

/// `panic!` gives a `String` if it had something to format, and otherwise a `&str`.
fn message_of(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic")
}
