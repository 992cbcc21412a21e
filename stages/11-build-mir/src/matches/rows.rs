//! A row of the table: what one pattern still has to check, and what it will bind.
//!
//! Tuples, structs, references and bindings always match, so they are taken apart at once. What is
//! left is a list of places, each with a pattern that can fail.

use base::Origin;
use mir::{Place, Projection};
use query::Cx;
use types::thir::{Arm, Binding, Pat, PatKind};
use types::{SignatureQueries, Ty, TyKind};

use crate::places::as_variant;

#[derive(Clone)]
pub(super) struct Row<'thir> {
    pub arm: usize,
    pub has_guard: bool,
    /// In the order in which they are written. When none is left, the row has matched.
    pub checks: Vec<(Place, &'thir Pat)>,
    pub bindings: Vec<Bound>,
}

#[derive(Clone, Copy)]
pub(super) struct Bound {
    pub binding: Binding,
    pub place: Place,
    pub origin: Origin,
}

impl<'thir> Row<'thir> {
    /// The row of a pattern that stands alone: the first arm, with no guard.
    pub fn new(cx: &Cx, place: Place, pat: &'thir Pat) -> Self {
        let mut row = Row { arm: 0, has_guard: false, checks: Vec::new(), bindings: Vec::new() };
        row.add(cx, place, pat);
        row
    }

    pub fn of_arm(cx: &Cx, place: Place, index: usize, arm: &'thir Arm) -> Self {
        Row { arm: index, has_guard: arm.guard.is_some(), ..Row::new(cx, place, &arm.pat) }
    }

    /// Takes `pat` apart as far as it is sure to match `place`, and adds a check for the rest.
    fn add(&mut self, cx: &Cx, place: Place, pat: &'thir Pat) {
        match &pat.kind {
            PatKind::Wild => {}
            PatKind::Binding(binding, inner) => {
                self.add_binding(Bound { binding: *binding, place, origin: pat.id.into() });
                if let Some(inner) = inner {
                    self.add(cx, place, inner);
                }
            }
            PatKind::Deref(inner) => self.add(cx, place.deref(), inner),
            PatKind::Fields { .. } | PatKind::Slice { .. } if has_only_shape(cx, pat) => {
                self.add_parts(cx, place, pat);
            }
            PatKind::Fields { .. }
            | PatKind::Slice { .. }
            | PatKind::Scalar(_)
            | PatKind::Range { .. }
            | PatKind::Text(_)
            | PatKind::Or(_) => self.checks.push((place, pat)),
        }
    }

    /// In `whole @ Some(part)`, the part must be copied before the whole is moved. So a binding goes
    /// before any that is around it.
    fn add_binding(&mut self, new: Bound) {
        let is_around = |old: &Bound| {
            new.place.projection.starts_with(&old.place.projection) && old.place != new.place
        };
        let position = self.bindings.iter().position(is_around).unwrap_or(self.bindings.len());
        self.bindings.insert(position, new);
    }

    /// Replaces a check that is known to have passed by the checks on what is inside.
    pub fn replace_check_by_parts(&mut self, cx: &Cx, position: usize) {
        let (place, pat) = self.checks[position];
        self.replace(position, |row| row.add_parts(cx, place, pat));
    }

    fn replace(&mut self, position: usize, add: impl FnOnce(&mut Self)) {
        let later = self.checks.split_off(position + 1);
        self.checks.pop();
        add(self);
        self.checks.extend(later);
    }

    /// Adds the patterns inside one whose own shape is known to be right.
    fn add_parts(&mut self, cx: &Cx, place: Place, pat: &'thir Pat) {
        if let PatKind::Fields { variant, fields } = &pat.kind {
            let place = as_variant(cx, place, pat.ty, *variant);
            for (index, field) in fields {
                self.add(cx, place.field(*index as usize, field.ty), field);
            }
        } else if let PatKind::Slice { before, rest, after } = &pat.kind {
            let elements = Elements::new(place, pat.ty, before.len(), after.len());
            for (offset, pat) in (0..).zip(before) {
                self.add(cx, elements.counted_from_start(offset), pat);
            }
            if let Some(rest) = rest {
                self.add(cx, elements.middle(), rest);
            }
            for (back, pat) in (1..=elements.after).rev().zip(after) {
                self.add(cx, elements.counted_from_end(back), pat);
            }
        }
    }

    /// A row that starts with `a | b` is the same as a row with `a` and then a row with `b`.
    pub fn expand_into(self, cx: &Cx, rows: &mut Vec<Row<'thir>>) {
        let Some(&(place, Pat { kind: PatKind::Or(alternatives), .. })) = self.checks.first()
        else {
            rows.push(self);
            return;
        };
        for alternative in alternatives {
            let mut row = self.clone();
            row.replace(0, |row| row.add(cx, place, alternative));
            row.expand_into(cx, rows);
        }
    }

    /// Whether the row starts with alternatives that can be tried on their own, so that the checks
    /// after them need not be repeated for each. A guard is asked once for each way to match.
    pub fn starts_with_plain_alternatives(&self) -> bool {
        let is_plain = |pat: &Pat| matches!(pat.kind, PatKind::Or(_)) && pat.bindings().is_empty();
        !self.has_guard && self.checks.len() > 1 && is_plain(self.checks[0].1)
    }
}

/// Whether every value of its type has the shape of `pat`, so that only its parts can fail.
fn has_only_shape(cx: &Cx, pat: &Pat) -> bool {
    let ty = pat.ty.kind();
    if let PatKind::Slice { before, rest, after } = &pat.kind {
        let takes_any_length = rest.is_some() && before.is_empty() && after.is_empty();
        return takes_any_length || matches!(ty, TyKind::Array(..));
    }
    let is_enum = matches!(pat.kind, PatKind::Fields { variant: Some(_), .. });
    // An enum with one variant needs no test.
    !is_enum || matches!(ty, TyKind::Adt(def, _) if cx.adt_def(def).is_like_struct(pat.id.owner))
}

/// The places that a pattern `[a, b, rest @ .., z]` names.
struct Elements {
    whole: Place,
    before: u64,
    after: u64,
    /// The length that a slice is known to have at least. An array's type says its own.
    min_length: u64,
    array_length: Option<u64>,
}

impl Elements {
    fn new(whole: Place, ty: Ty, before: usize, after: usize) -> Elements {
        let [before, after] = [before as u64, after as u64];
        if let TyKind::Array(_, length) = ty.kind() {
            Elements { whole, before, after, min_length: 0, array_length: length.as_usize() }
        } else {
            Elements { whole, before, after, min_length: before + after, array_length: None }
        }
    }

    fn counted_from_start(&self, offset: u64) -> Place {
        let min_length = self.min_length;
        self.whole.project(Projection::ConstantIndex { offset, from_end: false, min_length })
    }

    /// The last element is number 1. In an array each element gets one name, so that two patterns
    /// can be seen to mean the same one.
    fn counted_from_end(&self, offset: u64) -> Place {
        if let Some(length) = self.array_length {
            return self.counted_from_start(length - offset);
        }
        let min_length = self.min_length;
        self.whole.project(Projection::ConstantIndex { offset, from_end: true, min_length })
    }

    fn middle(&self) -> Place {
        self.whole.project(Projection::Subslice { from: self.before, to: self.after })
    }
}
