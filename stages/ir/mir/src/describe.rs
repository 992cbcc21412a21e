//! The parts of a body as a reason speaks of them: by their names in the listing, and by what they
//! are in the source.
//!
//! ```text
//! `total`
//! `_7` (a temporary for `a + b`)
//! `_9` (a temporary in the `println!` on line 8)
//! `_5` (a discriminant, read for `shape`)
//! bb4 (code on line 12)
//! ```

use base::{Origin, Part, Printer};
use types::{TypeckQueries, Whereabouts, written_text};

use crate::*;

impl BodyPrinter<'_> {
    pub fn whereabouts(&self, origin: Origin) -> Whereabouts {
        Whereabouts::of(self.cx, origin)
    }

    /// Where the terminator of `block` came from.
    pub fn end_of(&self, block: BasicBlock) -> Whereabouts {
        self.whereabouts(self.body.blocks[block].terminator.origin)
    }

    /// A block goes by the first thing that it does.
    pub fn describe_block(&self, block: BasicBlock) -> String {
        let data = &self.body.blocks[block];
        let first = data.statements.iter().find(|statement| statement.as_assignment().is_some());
        let origin = first.map_or(data.terminator.origin, |statement| statement.origin);
        format!("{block} (code {})", self.whereabouts(origin))
    }

    /// A local or a place in backticks, and what it is unless the programmer has named it.
    pub fn describe(&self, place: impl Into<Place>) -> String {
        let place = place.into();
        let text = self.place(place);
        match self.gloss(place.local) {
            None => format!("`{text}`"),
            Some(gloss) if place.projection.is_empty() => format!("`{text}` ({gloss})"),
            Some(gloss) => format!("`{text}` (where `{}` is {gloss})", self.local(place.local)),
        }
    }

    pub fn describe_operand(&self, operand: Operand) -> String {
        match operand {
            Operand::Copy(place) | Operand::Move(place) => self.describe(place),
            Operand::Constant(constant) => format!("`{}`", self.constant(constant)),
        }
    }

    /// The right side of an assignment in backticks.
    pub fn describe_value(&self, value: &Rvalue) -> String {
        let mut out = Printer::default();
        self.rvalue(&mut out, value);
        format!("`{}`", out.finish().to_string().trim_end())
    }

    fn gloss(&self, local: Local) -> Option<String> {
        let LocalDecl { name, origin, purpose, .. } = self.body.locals[local];
        if local == RETURN_PLACE {
            return Some("the result".to_owned());
        }

        let whereabouts = self.whereabouts(origin);
        if name.is_some() {
            return (!whereabouts.is_written()).then(|| format!("a variable {whereabouts}"));
        }
        if self.body.is_in_signature(local) {
            return Some(self.unnamed_parameter(local).to_owned());
        }

        let text = written_text(self.cx, origin.node).filter(|_| origin.part != Part::ClosingBrace);
        Some(match (purpose, text) {
            (Purpose::DropFlag, _) => "a drop flag".to_owned(),
            (Purpose::Discriminant, Some(text)) => format!("a discriminant, read for `{text}`"),
            (Purpose::Discriminant, None) => format!("a discriminant, read {whereabouts}"),
            (Purpose::Check, Some(text)) => format!("part of a check for `{text}`"),
            (Purpose::Check, None) => format!("part of a check {whereabouts}"),
            (Purpose::Value, _) if origin.part == Part::ClosingBrace => {
                format!("a temporary for the drops {whereabouts}")
            }
            (Purpose::Value, _) if whereabouts.is_written() && self.is_inlined_function(origin) => {
                format!("a temporary of the inlined function {whereabouts}")
            }
            (Purpose::Value, Some(text)) if self.has_type_of_its_code(local) => {
                format!("a temporary for `{text}`")
            }
            (Purpose::Value, Some(text)) => format!("a temporary in the code for `{text}`"),
            (Purpose::Value, None) => format!("a temporary {whereabouts}"),
        })
    }

    /// If not, it is a step on the way: a borrow of a receiver, say, or a tuple of arguments.
    fn has_type_of_its_code(&self, local: Local) -> bool {
        let LocalDecl { ty, origin, .. } = self.body.locals[local];
        self.cx.typeck(origin.node.owner).types.get(origin.node) == Some(&ty)
    }

    fn is_inlined_function(&self, origin: Origin) -> bool {
        self.body.scopes.iter().any(|scope| scope.origin == origin && scope.inlined_at.is_some())
    }

    fn unnamed_parameter(&self, local: Local) -> &'static str {
        let (itself, second) = match self.body.kind {
            BodyKind::Closure => ("the closure, with its captures", "the closure's arguments"),
            BodyKind::Coroutine | BodyKind::Poll => ("the future", "the context of the poll"),
            BodyKind::Function
            | BodyKind::Constant
            | BodyKind::Static
            | BodyKind::Promoted
            | BodyKind::Shim => return "a parameter",
        };
        if local == SELF_ARG { itself } else { second }
    }

    /// What puts one of the [`borrowed_locals`](crate::dataflow::borrowed_locals) among them: "is
    /// borrowed on line 4".
    pub fn why_address_is_taken(&self, local: Local) -> String {
        let is_in_local = |place: Place| place.local == local && !place.is_indirect();
        for (_, statement) in self.body.statements() {
            if let Some((_, &(Rvalue::Ref(_, place) | Rvalue::RawPtr(_, place)))) =
                statement.as_assignment()
                && is_in_local(place)
            {
                return format!("is borrowed {}", self.whereabouts(statement.origin));
            }
        }
        "has its address taken to be dropped".to_owned()
    }
}
