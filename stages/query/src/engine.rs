//! Runs queries, remembers their results, and decides what an edit leaves usable.
//!
//! Each (query, key) pair is a *node* that records the nodes it read. Every edit starts a new
//! *revision*. When a node from an older revision is asked for, the engine brings its reads up to
//! date, in the order it made them:
//!
//! - If none has changed since, the node is *green*: its result stands without running it.
//! - Otherwise it runs again. If the result equals the old one it is still green to those who
//!   read it, and the change stops spreading there. If not, it is *red*.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use base::{
    CrateType, DefId, Diagnostic, HirId, IndexSet, Journal, Level, Reason, bug, with_stack,
};

use crate::results::{AnyQuestion, Question, Results, Row};
use crate::{InputQueries, Metadata, Providers, Query, Stopwatch};

/// The context that every provider is handed: the way to ask a query, report an error or write
/// a reason.
pub struct Cx {
    pub(crate) providers: Providers,
    pub(crate) dependencies: Vec<Metadata>,
    pub(crate) graph: RefCell<Graph>,
    journal: Journal,
    stopwatch: Stopwatch,
    /// No edit will come, so reads are not recorded, and a result may be [released](Cx::release).
    pub is_one_shot: bool,
}

pub(crate) type NodeId = usize;

#[derive(Default)]
pub(crate) struct Graph {
    pub(crate) revision: u32,
    pub(crate) nodes: Vec<Node>,
    pub(crate) results: Results,
    /// The providers that are running, the innermost last.
    stack: Vec<Frame>,
    /// The diagnostics of every node used in this revision.
    diagnostics: IndexSet<Diagnostic>,
    /// The nodes of an older revision that had to run again in this one.
    pub(crate) reruns: Vec<NodeId>,
    /// The nodes that were asked for in this revision by something other than a query.
    pub(crate) roots: IndexSet<NodeId>,
}

pub(crate) struct Node {
    pub(crate) question: Rc<dyn AnyQuestion>,
    /// The last revision in which the result was known to be right. `None` if it must be run.
    verified_at: Option<u32>,
    pub(crate) changed_at: u32,
    pub(crate) first_ran_at: Option<u32>,
    pub(crate) ran_at: Option<u32>,
    /// The read whose change made it run the last time.
    pub(crate) cause: Option<NodeId>,
    pub(crate) reads: Box<[NodeId]>,
    /// It was given a stand-in for a result that was not ready, so its reads do not tell all.
    met_cycle: bool,
    diagnostics: Vec<Diagnostic>,
    in_progress: bool,
}

#[derive(Default)]
struct Frame {
    /// `None` for a provider that is run only to be watched.
    node: Option<NodeId>,
    reads: Vec<NodeId>,
    met_cycle: bool,
    diagnostics: Vec<Diagnostic>,
}

impl Cx {
    pub fn new(providers: Providers) -> Cx {
        let (graph, journal, stopwatch) = Default::default();
        Cx { providers, dependencies: Vec::new(), graph, journal, stopwatch, is_one_shot: false }
    }

    /// Asks a query. The methods made by [`queries!`](crate::queries) call this.
    pub fn get<Q: Query>(&self, key: Q::Key) -> Q::Value {
        if self.is_one_shot
            && let Some(value) = self.graph.borrow().results.value::<Q>(&key)
        {
            return value.clone();
        }
        self.ask::<Q>(key)
    }

    /// The whole way to a result: it may be missing or out of date, and who asked must be noted.
    fn ask<Q: Query>(&self, key: Q::Key) -> Q::Value {
        let id = self.graph.borrow_mut().row::<Q>(key.clone()).node;
        if !self.refresh(id) {
            let cycle = self.graph.borrow().cycle_error(id);
            let value = Q::on_cycle().unwrap_or_else(|| bug!("an unexpected cycle: {cycle:#?}"));
            self.emit(cycle);
            if let Some(asker) = self.graph.borrow_mut().stack.last_mut() {
                asker.met_cycle = true;
            }
            return value;
        }
        self.forget_node::<Q>(id);
        let graph = &mut *self.graph.borrow_mut();
        match graph.stack.last_mut() {
            _ if self.is_one_shot => {}
            Some(asker) if asker.reads.last() != Some(&id) => asker.reads.push(id),
            Some(_) => {}
            None => _ = graph.roots.insert(id),
        }
        graph.results.value::<Q>(&key).cloned().expect("a refreshed node has a value")
    }

    /// If no edit will come, a node is needed only while it runs, or to write a library's metadata.
    fn may_forget<Q: Query>(&self) -> bool {
        self.is_one_shot && !(Q::IS_STORED && self.options().crate_type == CrateType::Library)
    }

    /// A node is known by its position, so only the last can go. Nearly always this one is the
    /// last, since those that it asked for have gone already.
    fn forget_node<Q: Query>(&self, id: NodeId) {
        if self.may_forget::<Q>() && id + 1 == self.graph.borrow().nodes.len() {
            self.graph.borrow_mut().nodes.pop();
        }
    }

    /// Frees a result that is unlikely to be needed again, if no edit will come. Whoever does ask
    /// again only makes it run again.
    pub fn release<Q: Query>(&self, key: Q::Key) {
        if self.may_forget::<Q>() {
            self.graph.borrow_mut().results.table::<Q>().remove(&key);
        }
    }

    /// Asks a query for a result to change. It is copied only if it must also be kept.
    pub fn steal<Q: Query<Value = Arc<T>>, T: Clone>(&self, key: Q::Key) -> T {
        let value = self.get::<Q>(key.clone());
        self.release::<Q>(key);
        Arc::unwrap_or_clone(value)
    }

    /// Runs one provider again with the journal on. Nothing it does is remembered.
    pub fn explain<Q: Query>(&self, key: Q::Key) -> (Q::Value, Vec<Reason>) {
        let (value, _) = self.in_frame(None, true, || self.providers.get::<Q>()(self, key));
        (value, self.journal.take())
    }

    /// Where a provider writes its reasons. It is on only for the one being explained.
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    pub fn stopwatch(&self) -> &Stopwatch {
        &self.stopwatch
    }

    /// Reports a diagnostic. It is kept with the running query's result, so that reusing the
    /// result reports it again.
    pub fn emit(&self, diagnostic: Diagnostic) {
        let graph = &mut *self.graph.borrow_mut();
        match graph.stack.last_mut() {
            Some(frame) => frame.diagnostics.push(diagnostic),
            None => graph.diagnostics.extend([diagnostic]),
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
        let graph = &mut *self.graph.borrow_mut();
        self.journal.switch(false);
        self.journal.take();
        graph.nodes.iter_mut().for_each(|node| node.in_progress = false);
        let mut running = Vec::new();
        while let Some(frame) = graph.stack.pop() {
            graph.diagnostics.extend(frame.diagnostics);
            let question = frame.node.map(|id| &graph.nodes[id].question);
            running.extend(question.map(|question| (question.describe(), question.def())));
        }
        running
    }

    /// Says that an input may have changed, and starts a new revision.
    pub fn invalidate<Q: Query>(&mut self, key: Q::Key) {
        assert!(!self.is_one_shot, "there is no record of what an edit affects");
        let graph = self.graph.get_mut();
        let id = graph.row::<Q>(key).node;
        graph.nodes[id].verified_at = None;
        graph.revision += 1;
        graph.diagnostics.clear();
        graph.reruns.clear();
        graph.roots.clear();
    }

    /// Brings a node up to date. Fails if the node is already waiting for its own result.
    fn refresh(&self, id: NodeId) -> bool {
        let (verified_at, reads) = {
            let graph = &mut *self.graph.borrow_mut();
            let node = &mut graph.nodes[id];
            if node.in_progress || node.verified_at == Some(graph.revision) {
                return !node.in_progress;
            }
            node.in_progress = true;
            (node.verified_at.filter(|_| !node.met_cycle), node.reads.clone())
        };
        with_stack(|| {
            let Some(revision) = verified_at else { return self.run(id, None) };
            let has_changed = |&read: &NodeId| {
                !self.refresh(read) || self.graph.borrow().nodes[read].changed_at > revision
            };
            // With a frame of its own, the node appears in the path of a cycle as if it had run.
            let (cause, _) =
                self.in_frame(Some(id), false, || reads.iter().copied().find(has_changed));
            if cause.is_some() {
                self.run(id, cause);
            }
        });
        let graph = &mut *self.graph.borrow_mut();
        let node = &mut graph.nodes[id];
        node.in_progress = false;
        node.verified_at = Some(graph.revision);
        graph.diagnostics.extend(node.diagnostics.iter().cloned());
        true
    }

    fn run(&self, id: NodeId, cause: Option<NodeId>) {
        let question = self.graph.borrow().nodes[id].question.clone();
        let has_run = self.graph.borrow().nodes[id].ran_at.is_some();
        self.graph.borrow_mut().reruns.extend(has_run.then_some(id));
        let (changed, frame) = self.in_frame(Some(id), false, || question.answer(self));
        let graph = &mut *self.graph.borrow_mut();
        let node = &mut graph.nodes[id];
        node.reads = frame.reads.into();
        node.met_cycle = frame.met_cycle;
        node.diagnostics = frame.diagnostics;
        (node.ran_at, node.cause) = (Some(graph.revision), cause);
        node.first_ran_at.get_or_insert(graph.revision);
        if changed {
            node.changed_at = graph.revision;
        }
    }

    fn in_frame<R>(
        &self,
        node: Option<NodeId>,
        journal: bool,
        run: impl FnOnce() -> R,
    ) -> (R, Frame) {
        base::limits::QUERY_DEPTH.check(self.graph.borrow().stack.len(), None);
        self.graph.borrow_mut().stack.push(Frame { node, ..Frame::default() });
        let outer_journal = self.journal.switch(journal);
        let result = run();
        self.journal.switch(outer_journal);
        (result, self.graph.borrow_mut().stack.pop().expect("the frame pushed above"))
    }
}

impl Graph {
    fn row<Q: Query>(&mut self, key: Q::Key) -> &Row<Q> {
        self.results.table::<Q>().entry(key).or_insert_with_key(|key| {
            self.nodes.push(Node {
                question: Rc::new(Question::<Q>(key.clone())),
                verified_at: None,
                changed_at: 0,
                first_ran_at: None,
                ran_at: None,
                cause: None,
                reads: Box::default(),
                met_cycle: false,
                diagnostics: Vec::new(),
                in_progress: false,
            });
            Row { node: self.nodes.len() - 1, value: None }
        })
    }

    /// Describes the way from the node `start`, which is still running, back to itself.
    fn cycle_error(&self, start: NodeId) -> Diagnostic {
        let running = self.stack.iter().filter_map(|frame| frame.node);
        let path = running.skip_while(|&id| id != start).skip(1);
        let question = &self.nodes[start].question;
        let mut error = match question.def() {
            Some(def) => {
                Diagnostic::error(HirId::of_owner(def), format!("`{def}` depends on itself"))
            }
            None => Diagnostic::new(Level::Error, "a definition depends on itself"),
        };
        error.code = Some("E0391".to_owned());
        error = error.note(format!("the compiler asked for {}", question.describe()));
        for id in path.chain([start]) {
            error = error.note(format!("which needs {}", self.nodes[id].question.describe()));
        }
        error
    }
}
