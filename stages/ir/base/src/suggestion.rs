//! A change to the source that would mend a mistake, as data that a tool can apply.
//!
//! ```text
//! let total = 0;      =>      let mut total = 0;      Edit::before(total, "mut ")
//! ```
//!
//! A stage says where an edit goes with anchors, as it does for a label. The driver finds the
//! bytes, and leaves out any edit that is not in the programmer's own text.

use serde::{Deserialize, Serialize};

use crate::{Anchor, near_names};

/// A `help` that comes with its edits. They are made all together, or not at all.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Suggestion {
    /// Must make sense alone, since it is still shown where the edits cannot be made.
    pub message: String,
    pub edits: Vec<Edit>,
    pub applicability: Applicability,
}

/// How far a tool may trust a suggestion. The names are rustc's, and appear in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Applicability {
    /// It certainly removes the diagnostic. `cargo fix` applies these, and no others.
    MachineApplicable,
    /// It is valid Rust, but may not be what was meant, or may not be enough.
    MaybeIncorrect,
    /// It has a gap, such as `todo!()`, that the programmer must fill.
    HasPlaceholders,
    Unspecified,
}

/// Puts `text` in place of what lies between two edges. A line break in `text` stands for a new
/// line with the indentation, and the line ending, of the line that is edited.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Edit {
    pub from: Edge,
    pub to: Edge,
    pub text: String,
}

/// One end of a piece of the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Edge {
    Start(Anchor),
    End(Anchor),
}

impl Suggestion {
    pub fn new(
        applicability: Applicability,
        message: impl Into<String>,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Suggestion {
        Suggestion { message: message.into(), edits: edits.into_iter().collect(), applicability }
    }

    /// One that is [`Applicability::MachineApplicable`].
    pub fn certain(message: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Suggestion::new(Applicability::MachineApplicable, message, edits)
    }

    /// One that is [`Applicability::MaybeIncorrect`].
    pub fn likely(message: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Suggestion::new(Applicability::MaybeIncorrect, message, edits)
    }

    /// One that [`Applicability::HasPlaceholders`].
    pub fn outline(message: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Suggestion::new(Applicability::HasPlaceholders, message, edits)
    }

    /// Puts the nearest of `candidates` in place of `name`, if one is near.
    pub fn respelling<'a>(
        name: &str,
        at: impl Into<Anchor>,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Option<Self> {
        near_names(name, candidates).first().map(|near| Suggestion::other_name(at, near))
    }

    pub fn other_name(at: impl Into<Anchor>, name: &str) -> Self {
        Suggestion::likely(format!("did you mean `{name}`?"), [Edit::replace(at, name)])
    }
}

impl Edit {
    pub fn between(from: Edge, to: Edge, text: impl Into<String>) -> Edit {
        Edit { from, to, text: text.into() }
    }

    pub fn replace(at: impl Into<Anchor>, text: impl Into<String>) -> Edit {
        let at = at.into();
        Edit::between(Edge::Start(at), Edge::End(at), text)
    }

    pub fn remove(at: impl Into<Anchor>) -> Edit {
        Edit::replace(at, "")
    }

    pub fn before(at: impl Into<Anchor>, text: impl Into<String>) -> Edit {
        let start = Edge::Start(at.into());
        Edit::between(start, start, text)
    }

    pub fn after(at: impl Into<Anchor>, text: impl Into<String>) -> Edit {
        let end = Edge::End(at.into());
        Edit::between(end, end, text)
    }

    /// Puts `before` and `after` on the two sides of `at`.
    pub fn around(at: impl Into<Anchor>, before: &str, after: &str) -> Vec<Edit> {
        let at = at.into();
        vec![Edit::before(at, before), Edit::after(at, after)]
    }

    /// Replaces what `whole` has after `part`: the `[0]` of `pair[0]`.
    pub fn suffix(
        whole: impl Into<Anchor>,
        part: impl Into<Anchor>,
        text: impl Into<String>,
    ) -> Edit {
        Edit::between(Edge::End(part.into()), Edge::End(whole.into()), text)
    }

    /// Replaces what `whole` has before `part`: the `mut ` of `mut total`, or the `&` of `&name`.
    pub fn prefix(
        whole: impl Into<Anchor>,
        part: impl Into<Anchor>,
        text: impl Into<String>,
    ) -> Edit {
        Edit::between(Edge::Start(whole.into()), Edge::Start(part.into()), text)
    }
}

impl Edge {
    pub fn anchor(self) -> Anchor {
        match self {
            Edge::Start(anchor) | Edge::End(anchor) => anchor,
        }
    }
}
