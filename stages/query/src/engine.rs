//! Runs queries, remembers their results, and decides what an edit leaves usable.
//!
//! Each (query, key) pair is a *node* that records the nodes it read. Every edit starts a new
//! *revision*. When a node from an older revision is asked for, the engine brings its reads up to
//! date, in the order it made them:
//!
//! - If none has changed since, the node is *green*: its result stands without running it.
//! - Otherwise it runs again. If the result equals the old one it is still green to those who
//!   read it, and the change stops spreading there. If not, it is *red*.
//!
//! Say that `doubled` reads `length`, which reads the input `text`:
//!
//! ```text
//! revision   text               length                 doubled
//! 0          "one"              runs: 3                runs: 6
//! 1          "two"   red        runs: 3, so green      green, and does not run
//! 2          "three" red        runs: 5, so red        runs: 10
//! ```

use std::rc::Rc;

use base::{Diagnostic, IndexMap, IndexSet, StageId, bug, with_stack};

use crate::results::{AnyQuestion, Question, Results, Row};
use crate::{Cx, Mode, Query, errors};

pub(crate) type NodeId = usize;

/// A diagnostic, and the stage that was at work when it was emitted, if one was.
pub(crate) type Emitted = (Diagnostic, Option<StageId>);

#[derive(Default)]
pub(crate) struct Graph {
    pub(crate) revision: u32,
    pub(crate) nodes: Vec<Node>,
    pub(crate) results: Results,
    /// The providers that are running, the innermost last.
    pub(crate) stack: Vec<Frame>,
    /// The diagnostics of every node used in this revision, each with the stage that found it.
    pub(crate) diagnostics: IndexMap<Diagnostic, Option<StageId>>,
    /// The nodes of an older revision that had to run again in this one.
    pub(crate) reruns: Vec<NodeId>,
    /// The nodes that were asked for in this revision by something other than a query.
    pub(crate) roots: IndexSet<NodeId>,
}

pub(crate) struct Node {
    pub(crate) question: Rc<dyn AnyQuestion>,
    /// The last revision in which the result was known to be right. `None` if it must be run.
    verified_at: Option<u32>,
    /// The last revision in which running it gave a different result.
    pub(crate) changed_at: u32,
    pub(crate) first_ran_at: Option<u32>,
    pub(crate) ran_at: Option<u32>,
    /// The read whose change made it run the last time.
    pub(crate) cause: Option<NodeId>,
    pub(crate) reads: Box<[NodeId]>,
    /// It was given a stand-in for a result that was not ready, so its reads do not tell all.
    met_cycle: bool,
    diagnostics: Vec<Emitted>,
    pub(crate) in_progress: bool,
}

/// What a running provider has done so far.
#[derive(Default)]
pub(crate) struct Frame {
    /// `None` for a provider that is run only to be explained.
    pub(crate) node: Option<NodeId>,
    reads: Vec<NodeId>,
    met_cycle: bool,
    pub(crate) diagnostics: Vec<Emitted>,
    /// The stage that is at work, where several take turns inside one query.
    pub(crate) turn: Option<StageId>,
}

impl Cx {
    /// Asks a query. The methods made by [`queries!`](crate::queries) call this.
    pub fn get<Q: Query>(&self, key: Q::Key) -> Q::Value {
        match self.mode {
            Mode::Incremental => self.ask::<Q>(key),
            Mode::OneShot => self.get_once::<Q>(key),
        }
    }

    /// With no edits to follow, a result that is there is right, and nobody need know who read it.
    fn get_once<Q: Query>(&self, key: Q::Key) -> Q::Value {
        let known = self.graph.borrow().results.value::<Q>(&key).cloned();
        let value = known.unwrap_or_else(|| self.ask::<Q>(key.clone()));
        if self.is_taking::<Q>() {
            self.free::<Q>(&key);
        }
        value
    }

    /// The whole way to a result: it may be missing or out of date, and who asked must be noted.
    fn ask<Q: Query>(&self, key: Q::Key) -> Q::Value {
        let id = self.graph.borrow_mut().row::<Q>(key.clone()).node;
        if !self.refresh(id) {
            return self.report_cycle::<Q>(id);
        }

        let graph = &mut *self.graph.borrow_mut();
        match self.mode {
            Mode::Incremental => graph.note_read(id),
            Mode::OneShot => graph.forget(id),
        }
        graph.results.value::<Q>(&key).cloned().expect("a refreshed node has a value")
    }

    /// Gives the asker something to go on with, since the real result is waiting for it.
    fn report_cycle<Q: Query>(&self, id: NodeId) -> Q::Value {
        let cycle = self.graph.borrow().cycle_error(id);
        let stand_in = Q::on_cycle().unwrap_or_else(|| bug!("an unexpected cycle: {cycle:#?}"));
        self.emit(cycle);
        if let Some(asker) = self.graph.borrow_mut().stack.last_mut() {
            asker.met_cycle = true;
        }
        stand_in
    }

    /// Says that an input may have changed, and starts a new revision.
    pub fn invalidate<Q: Query>(&mut self, key: Q::Key) {
        assert_eq!(self.mode, Mode::Incremental, "there is no record of what an edit affects");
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
        let mut graph = self.graph.borrow_mut();
        let now = graph.revision;
        let node = &mut graph.nodes[id];
        if node.in_progress {
            return false;
        }
        if node.verified_at == Some(now) {
            return true;
        }
        node.in_progress = true;
        let last_right_at = if node.met_cycle { None } else { node.verified_at };
        let reads = node.reads.clone();
        drop(graph);

        with_stack(|| {
            let Some(last_right_at) = last_right_at else {
                self.run(id, None);
                return;
            };
            // A read that is waiting for this node counts as changed. Running will report the cycle.
            let has_changed = |&read: &NodeId| {
                let is_in_a_cycle = !self.refresh(read);
                is_in_a_cycle || self.graph.borrow().nodes[read].changed_at > last_right_at
            };
            // With a frame of its own, the node appears in the path of a cycle as if it had run.
            let (cause, _) = self.in_frame(Some(id), || reads.iter().copied().find(has_changed));
            if cause.is_some() {
                self.run(id, cause);
            }
        });

        // Whether it ran or not, its result is now right, and its diagnostics count again.
        let graph = &mut *self.graph.borrow_mut();
        let node = &mut graph.nodes[id];
        node.in_progress = false;
        node.verified_at = Some(now);
        for (diagnostic, stage) in node.diagnostics.iter().cloned() {
            graph.diagnostics.entry(diagnostic).or_insert(stage);
        }
        true
    }

    /// Runs a node's provider. `cause` is the read whose change made that necessary.
    fn run(&self, id: NodeId, cause: Option<NodeId>) {
        let question = self.graph.borrow().nodes[id].question.clone();
        if self.graph.borrow().nodes[id].ran_at.is_some() {
            self.graph.borrow_mut().reruns.push(id);
        }
        let (changed, frame) = self.in_frame(Some(id), || question.run_and_compare(self));

        let graph = &mut *self.graph.borrow_mut();
        let node = &mut graph.nodes[id];
        node.reads = frame.reads.into();
        node.met_cycle = frame.met_cycle;
        node.diagnostics = frame.diagnostics;
        node.cause = cause;
        node.ran_at = Some(graph.revision);
        node.first_ran_at.get_or_insert(graph.revision);
        if changed {
            node.changed_at = graph.revision;
        }
    }

    /// Runs `work` on top of the stack, and gives back what it read and reported.
    pub(crate) fn in_frame<R>(&self, node: Option<NodeId>, work: impl FnOnce() -> R) -> (R, Frame) {
        base::limits::QUERY_DEPTH.check(self.graph.borrow().stack.len(), None);
        self.graph.borrow_mut().stack.push(Frame { node, ..Frame::default() });

        // Only the provider that is being explained gives reasons, and not those that it asks.
        let is_explained = node.is_none();
        let was_on = self.journal().switch(is_explained);
        let result = work();
        self.journal().switch(was_on);

        (result, self.graph.borrow_mut().stack.pop().expect("the frame pushed above"))
    }
}

impl Graph {
    /// The row of a query and key. The first time, it gets a node that has never run.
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

    /// Records that whoever is on top of the stack has read the node `id`.
    fn note_read(&mut self, id: NodeId) {
        let Some(asker) = self.stack.last_mut() else {
            self.roots.insert(id);
            return;
        };
        if asker.reads.last() != Some(&id) {
            asker.reads.push(id);
        }
    }

    /// Frees a node that has run. A node is known by its position, so only the last can go. Nearly
    /// always this one is the last, since those that it asked for have gone already.
    fn forget(&mut self, id: NodeId) {
        if id + 1 == self.nodes.len() {
            self.nodes.pop();
        }
    }

    /// The name of the query on top of the stack.
    pub(crate) fn running_query(&self) -> Option<&'static str> {
        let id = self.stack.last()?.node?;
        Some(self.nodes[id].question.name())
    }

    /// Describes the way from the node `start`, which is still running, back to itself.
    fn cycle_error(&self, start: NodeId) -> Diagnostic {
        let running = self.stack.iter().filter_map(|frame| frame.node);
        let since_start = running.skip_while(|&id| id != start).skip(1);
        let path: Vec<String> = since_start.map(|id| self.nodes[id].question.describe()).collect();
        let question = &self.nodes[start].question;
        errors::cycle(question.def(), &question.describe(), &path)
    }
}
