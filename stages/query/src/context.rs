//! What a provider is handed, and all that it can do with it besides asking.

use std::cell::RefCell;
use std::rc::Rc;

use base::{DefId, Diagnostic, Reason, Reasons};

use crate::engine::Graph;
use crate::{Metadata, Mode, Providers, Query, Stopwatch};

/// The context: the way to ask a query, report an error or write a reason.
pub struct Cx {
    pub(crate) providers: Providers,
    pub(crate) mode: Mode,
    pub(crate) graph: RefCell<Graph>,
    pub(crate) dependencies: RefCell<Vec<Rc<Metadata>>>,
    journal: Reasons,
    stopwatch: Stopwatch,
}

impl Cx {
    /// A context that can follow edits.
    pub fn new(providers: Providers) -> Cx {
        Cx::with_mode(providers, Mode::Incremental)
    }

    pub fn with_mode(providers: Providers, mode: Mode) -> Cx {
        Cx {
            providers,
            mode,
            graph: RefCell::default(),
            dependencies: RefCell::default(),
            journal: Reasons::default(),
            stopwatch: Stopwatch::default(),
        }
    }

    /// Runs one provider again with the journal on. Nothing it does is remembered.
    pub fn explain<Q: Query>(&self, key: Q::Key) -> (Q::Value, Vec<Reason>) {
        let (value, _) = self.in_frame(None, || self.providers.get::<Q>()(self, key));
        (value, self.journal.take())
    }

    /// Where a provider writes its reasons. It is on only for the one being explained.
    pub fn journal(&self) -> &Reasons {
        &self.journal
    }

    pub fn stopwatch(&self) -> &Stopwatch {
        &self.stopwatch
    }

    /// Reports a diagnostic. It is kept with the running query's result, so that reusing the
    /// result reports it again.
    pub fn emit(&self, diagnostic: Diagnostic) {
        let graph = &mut *self.graph.borrow_mut();
        if let Some(frame) = graph.stack.last_mut() {
            frame.diagnostics.push(diagnostic);
        } else {
            graph.diagnostics.insert(diagnostic);
        }
    }

    /// Whether the running provider itself has reported an error.
    pub fn provider_has_errors(&self) -> bool {
        let graph = self.graph.borrow();
        graph.stack.last().is_some_and(|frame| frame.diagnostics.iter().any(Diagnostic::is_error))
    }

    /// The diagnostics of all the work asked for since the last edit.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.graph.borrow().diagnostics.iter().cloned().collect()
    }

    /// Makes the context usable again after a provider has panicked. Describes the queries that
    /// were running, the innermost first, each with the definition that it was about.
    pub fn abandon_running_queries(&self) -> Vec<(String, Option<DefId>)> {
        self.journal.reset();
        let graph = &mut *self.graph.borrow_mut();
        for node in &mut graph.nodes {
            node.in_progress = false;
        }

        let mut running = Vec::new();
        while let Some(frame) = graph.stack.pop() {
            graph.diagnostics.extend(frame.diagnostics);
            if let Some(id) = frame.node {
                let question = &graph.nodes[id].question;
                running.push((question.describe(), question.def()));
            }
        }
        running
    }
}
