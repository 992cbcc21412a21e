//! Reads the dependency graph back: who asked for what, and what the last edit did to each result.

use base::{DefId, with_stack};
use serde::Serialize;

use crate::Cx;
use crate::engine::{Graph, NodeId};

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
        graph.roots.iter().for_each(|&root| walk.visit(root, None));
        let record = |&(id, asker): &(NodeId, Option<usize>)| {
            let (node, now) = (&graph.nodes[id], Some(graph.revision));
            let fate = match node {
                _ if node.first_ran_at == now => Fate::New,
                _ if node.changed_at == graph.revision => Fate::Changed,
                _ if node.ran_at == now => Fate::Same,
                _ => Fate::Reused,
            };
            let cause = node.cause.filter(|_| node.ran_at == now).and_then(|id| walk.position[id]);
            let question = &node.question;
            Record {
                query: question.name(),
                call: question.describe(),
                def: question.def(),
                asker,
                fate,
                cause,
            }
        };
        walk.order.iter().map(record).collect()
    }

    /// The name of each query that the last edit made run again, once for each key.
    pub fn reruns(&self) -> Vec<&'static str> {
        let graph = self.graph.borrow();
        graph.reruns.iter().map(|&id| graph.nodes[id].question.name()).collect()
    }
}

struct Walk<'a> {
    graph: &'a Graph,
    order: Vec<(NodeId, Option<usize>)>,
    position: Vec<Option<usize>>,
}

impl Walk<'_> {
    fn visit(&mut self, id: NodeId, asker: Option<usize>) {
        if self.position[id].is_none() {
            let here = Some(self.order.len());
            self.position[id] = here;
            self.order.push((id, asker));
            let reads = &self.graph.nodes[id].reads;
            with_stack(|| reads.iter().for_each(|&read| self.visit(read, here)));
        }
    }
}
