//! How everything after lowering points back at the source.
//!
//! A span is a byte offset, so every span below an edit moves. An [`Origin`] names a HIR node
//! instead, and only the source map of the node's owner knows where that node is today.

use serde::{Deserialize, Serialize};

use crate::{DefId, Span};

/// A HIR node: the item that owns it, and its number there. Number 0 is the item itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct HirId {
    pub owner: DefId,
    pub index: u32,
}

/// A part of a HIR node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin {
    pub node: HirId,
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Part {
    Whole,
    /// The name of an item, a method, a field or a binding.
    Name,
    Operator,
    /// The last byte of the node: where its locals and temporaries die.
    ClosingBrace,
}

/// What a diagnostic, a reason or a piece of a listing is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Anchor {
    Span(Span),
    Origin(Origin),
}

impl HirId {
    pub fn of_owner(owner: DefId) -> HirId {
        HirId { owner, index: 0 }
    }

    pub fn part(self, part: Part) -> Origin {
        Origin { node: self, part }
    }
}

impl From<HirId> for Origin {
    fn from(node: HirId) -> Origin {
        node.part(Part::Whole)
    }
}

impl Anchor {
    /// `None` for an origin, which only a source map can turn into a span.
    pub fn as_span(self) -> Option<Span> {
        match self {
            Anchor::Span(span) => Some(span),
            Anchor::Origin(_) => None,
        }
    }
}

impl From<Span> for Anchor {
    fn from(span: Span) -> Anchor {
        Anchor::Span(span)
    }
}

impl From<Origin> for Anchor {
    fn from(origin: Origin) -> Anchor {
        Anchor::Origin(origin)
    }
}

impl From<HirId> for Anchor {
    fn from(node: HirId) -> Anchor {
        Anchor::Origin(node.into())
    }
}
