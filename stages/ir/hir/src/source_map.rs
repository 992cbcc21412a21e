//! Where each HIR node of one owner was written.

use base::{Origin, Part, Span};
use serde::{Deserialize, Serialize};

/// Indexed by the `index` of a `HirId`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SourceMap {
    pub nodes: Vec<NodeSource>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodeSource {
    pub span: Span,
    /// The node's name or its operator, if it has one.
    pub focus: Option<Span>,
    /// Set when the programmer did not write this node, but the sugar that it is part of.
    pub desugaring: Option<Desugaring>,
    /// Set on the one node that stands for the whole of a piece of sugar.
    pub sugar: Option<Desugaring>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Desugaring {
    ForLoop,
    WhileLoop,
    QuestionMark,
    Range,
    DestructuringAssignment,
    Await,
    AsyncFn,
}

impl SourceMap {
    pub fn span(&self, origin: Origin) -> Option<Span> {
        let node = self.nodes.get(origin.node.index as usize)?;
        Some(match origin.part {
            Part::Whole => node.span,
            Part::Name | Part::Operator => node.focus.unwrap_or(node.span),
            Part::ClosingBrace => node.span.last_byte(),
        })
    }
}
