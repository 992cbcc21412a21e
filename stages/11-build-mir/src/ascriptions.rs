//! Marks the places for which the programmer wrote a type with lifetimes in it.
//!
//! ```text
//! let (a, b): (&'static str, u8) = pair;        AscribeUserType(pair)
//! ```
//!
//! MIR's own types have no lifetimes. The statement tells the borrow checker where to apply those
//! that type checking has kept, and does nothing when the program runs.

use base::{HirId, Origin};
use mir::*;
use types::Variance;
use types::thir::{Expr, ExprKind, Pat, PatKind};

use crate::builder::Builder;
use crate::places::as_variant;

impl Builder<'_> {
    pub fn is_annotated(&self, node: HirId) -> bool {
        self.results.annotations.get(node).is_some()
    }

    /// Whether this is a function or a constant with lifetimes in its path. It needs a statement of
    /// its own, by whose origin the borrow checker will find them.
    pub fn is_annotated_constant(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Function | ExprKind::Const(_))
            && self.is_annotated(expr.origin.node)
    }

    /// The result of a cast has exactly the type that is written.
    pub fn ascribed_cast(&mut self, cast: &Expr, value: Rvalue) -> Rvalue {
        if !self.is_annotated(cast.origin.node) {
            return value;
        }
        let result = self.compute(cast.origin, cast.ty, value);
        self.ascribe(cast.origin, result, Variance::Invariant);
        Rvalue::Use(Operand::Move(result))
    }

    /// The value in `place` must be able to stand in for the type that is written at `node`.
    pub fn ascribe_if_annotated(&mut self, node: HirId, place: Place) {
        if self.is_annotated(node) {
            self.ascribe(node.into(), place, Variance::Covariant);
        }
    }

    /// Ascribes each part of `place` that is matched by a pattern with lifetimes in its path.
    pub fn ascribe_paths_in(&mut self, pat: &Pat, place: Place) {
        if self.results.annotations.values().next().is_none() {
            return;
        }
        // One written pattern can be several here. The path is for the one that has its type.
        let is_as_written = self.results.types.get(pat.id) == Some(&pat.ty);
        let is_path =
            matches!(self.results.annotations.get(pat.id), Some(types::Annotation::Path { .. }));
        if is_as_written && is_path {
            self.ascribe(pat.id.into(), place, Variance::Covariant);
        }
        for (inner, place) in self.typed_parts(pat, place) {
            base::with_stack(|| self.ascribe_paths_in(inner, place));
        }
    }

    /// The patterns directly inside `pat`, each with a place of the type that it matches.
    fn typed_parts<'p>(&self, pat: &'p Pat, place: Place) -> Vec<(&'p Pat, Place)> {
        match &pat.kind {
            PatKind::Binding(_, inner) => inner.iter().map(|inner| (&**inner, place)).collect(),
            PatKind::Or(alternatives) => alternatives.iter().map(|inner| (inner, place)).collect(),
            PatKind::Deref(inner) => vec![(inner, place.deref())],
            PatKind::Fields { variant, fields } => {
                let base = as_variant(self.cx, place, pat.ty, *variant);
                fields
                    .iter()
                    .map(|(at, inner)| (inner, base.field(*at as usize, inner.ty)))
                    .collect()
            }
            // Only the type matters, and every element has the same.
            PatKind::Slice { before, after, .. } => {
                let element = place.project(Projection::array_element(0));
                before.iter().chain(after).map(|inner| (inner, element)).collect()
            }
            PatKind::Wild | PatKind::Scalar(_) | PatKind::Range { .. } | PatKind::Text(_) => {
                Vec::new()
            }
        }
    }

    fn ascribe(&mut self, origin: Origin, place: Place, variance: Variance) {
        self.push(origin, StatementKind::AscribeUserType(place, variance));
    }
}
