//! Reads the dependency graph back: who asked for what, and what the last edit did to each result.

use base::{DefId, with_stack};
use serde::Serialize;

use crate::Cx;
use crate::engine::{Graph, Node, NodeId};

/// One query and key that this revision has used.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Record {
    pub query: &'static str,
    /// The query with its key.
    pub call: String,
    pub def: Option<DefId>,
    /// The position of the record that asked for this one first, unless the driver did.
    pub asker: Option<usize>,
    pub fate: Fate,
    /// If it ran again, the position of the first of its reads that had changed. An input has
    /// none, and nor has a query that was part of a cycle.
    pub cause: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Fate {
    /// It ran again, and its result is different.
    Changed,
    /// It ran again, to the same result.
    Same,
    /// Nothing had asked for it before.
    New,
    /// Nothing that it read had changed, so it did not run.
    Reused,
}

impl Cx {
    pub fn has_been_edited(&self) -> bool {
        self.graph.borrow().revision > 0
    }

    /// Each record comes after its asker, and before anything that was asked for later.
    pub fn history(&self) -> Vec<Record> {
        let graph = &*self.graph.borrow();
        let mut walk = Walk { graph, order: Vec::new(), position: vec![None; graph.nodes.len()] };
        for &root in &graph.roots {
            walk.visit(root, None);
        }
        walk.order.iter().map(|&(id, asker)| walk.record(id, asker)).collect()
    }

    /// The name of each query that the last edit made run again, once for each key.
    pub fn reruns(&self) -> Vec<&'static str> {
        let graph = self.graph.borrow();
        graph.reruns.iter().map(|&id| graph.nodes[id].question.name()).collect()
    }
}

/// Goes through the graph depth first, along the reads.
struct Walk<'a> {
    graph: &'a Graph,
    /// The nodes met so far, each with the position of the one that led to it.
    order: Vec<(NodeId, Option<usize>)>,
    /// For each node, where it is in `order`.
    position: Vec<Option<usize>>,
}

impl Walk<'_> {
    fn visit(&mut self, id: NodeId, asker: Option<usize>) {
        if self.position[id].is_some() {
            return;
        }
        let here = Some(self.order.len());
        self.position[id] = here;
        self.order.push((id, asker));
        for &read in &self.graph.nodes[id].reads {
            with_stack(|| self.visit(read, here));
        }
    }

    fn record(&self, id: NodeId, asker: Option<usize>) -> Record {
        let node = &self.graph.nodes[id];
        let has_just_run = node.ran_at == Some(self.graph.revision);
        let cause = if has_just_run { node.cause } else { None };
        Record {
            query: node.question.name(),
            call: node.question.describe(),
            def: node.question.def(),
            asker,
            fate: fate(node, self.graph.revision),
            cause: cause.and_then(|read| self.position[read]),
        }
    }
}

fn fate(node: &Node, now: u32) -> Fate {
    if node.first_ran_at == Some(now) {
        Fate::New
    } else if node.changed_at == now {
        Fate::Changed
    } else if node.ran_at == Some(now) {
        Fate::Same
    } else {
        Fate::Reused
    }
}
