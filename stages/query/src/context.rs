//! What a provider is handed, and all that it can do with it besides asking.

use std::cell::RefCell;
use std::rc::Rc;

use base::{DefId, Diagnostic, Reason, Reasons, StageId};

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
            let provider = frame.node.and_then(|id| graph.nodes[id].question.stage(self));
            frame.diagnostics.push((diagnostic, frame.turn.or(provider)));
        } else {
            graph.diagnostics.entry(diagnostic).or_default();
        }
    }

    /// Runs a part of the running provider that is another stage's work. What it emits is then
    /// known to be that stage's finding.
    pub fn on_behalf_of<R>(&self, stage: StageId, work: impl FnOnce() -> R) -> R {
        let outer = self.replace_turn(Some(stage));
        let result = work();
        self.replace_turn(outer);
        result
    }

    fn replace_turn(&self, turn: Option<StageId>) -> Option<StageId> {
        std::mem::replace(&mut self.graph.borrow_mut().stack.last_mut()?.turn, turn)
    }

    /// Whether the running provider itself has reported an error.
    pub fn provider_has_errors(&self) -> bool {
        let graph = self.graph.borrow();
        let Some(frame) = graph.stack.last() else { return false };
        frame.diagnostics.iter().any(|(diagnostic, _)| diagnostic.is_error())
    }

    /// The diagnostics of all the work asked for since the last edit.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.graph.borrow().diagnostics.keys().cloned().collect()
    }

    /// The stage that emitted one of the [diagnostics](Self::diagnostics), unless the driver or a
    /// tool did.
    pub fn stage_that_found(&self, diagnostic: &Diagnostic) -> Option<StageId> {
        *self.graph.borrow().diagnostics.get(diagnostic)?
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
