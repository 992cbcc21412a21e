//! A row of the table: what one pattern still has to check, and what it will bind.
//!
//! Tuples, structs, references and bindings always match, so they are taken apart at once. What is
//! left is a list of places, each with a pattern that can fail.

use base::Origin;
use mir::{Place, Projection};
use query::Cx;
use types::thir::{Binding, Pat, PatKind};
use types::{SignatureQueries, TyKind};

#[derive(Clone)]
pub(super) struct Row<'thir> {
    pub arm: usize,
    pub has_guard: bool,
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

    fn add(&mut self, cx: &Cx, place: Place, pat: &'thir Pat) {
        match &pat.kind {
            PatKind::Wild => {}
            // In `whole @ Some(part)`, the part must be copied before the whole is moved.
            PatKind::Binding(binding, inner) => {
                let is_around = |it: &Bound| {
                    place.projection.starts_with(&it.place.projection) && it.place != place
                };
                let position =
                    self.bindings.iter().position(is_around).unwrap_or(self.bindings.len());
                self.bindings
                    .insert(position, Bound { binding: *binding, place, origin: pat.id.into() });
                inner.iter().for_each(|inner| self.add(cx, place, inner));
            }
            PatKind::Deref(inner) => self.add(cx, place.deref(), inner),
            PatKind::Fields { variant: None, .. } => self.add_parts(cx, place, pat),
            PatKind::Fields { .. } if is_only_variant(cx, pat) => self.add_parts(cx, place, pat),
            PatKind::Slice { before, rest, after }
                if matches!(pat.ty.kind(), TyKind::Array(..))
                    || (rest.is_some() && before.is_empty() && after.is_empty()) =>
            {
                self.add_parts(cx, place, pat);
            }
            _ => self.checks.push((place, pat)),
        }
    }

    /// Replaces a check that is known to have passed by the checks on what is inside.
    pub fn pass(&mut self, cx: &Cx, position: usize) {
        let (place, pat) = self.checks[position];
        self.replace(position, |row| row.add_parts(cx, place, pat));
    }

    fn replace(&mut self, position: usize, add: impl FnOnce(&mut Self)) {
        let later = self.checks.split_off(position + 1);
        self.checks.pop();
        add(self);
        self.checks.extend(later);
    }

    fn add_parts(&mut self, cx: &Cx, place: Place, pat: &'thir Pat) {
        match (&pat.kind, pat.ty.kind()) {
            (PatKind::Fields { variant, fields }, kind) => {
                let place = match (*variant, kind) {
                    (Some(variant), TyKind::Adt(def, _)) => {
                        let name = cx.adt_def(def).variants[variant as usize].def.name();
                        place.project(Projection::Downcast(variant, name))
                    }
                    _ => place,
                };
                for (index, field) in fields {
                    self.add(cx, place.field(*index as usize, field.ty), field);
                }
            }
            (PatKind::Slice { before, rest, after }, kind) => {
                let (from, to) = (before.len() as u64, after.len() as u64);
                let length =
                    if let TyKind::Array(_, length) = kind { length.as_usize() } else { None };
                let min_length = if matches!(kind, TyKind::Array(..)) { 0 } else { from + to };
                let element = |offset, from_end| {
                    place.project(Projection::ConstantIndex { offset, from_end, min_length })
                };
                (0..)
                    .zip(before)
                    .for_each(|(offset, pat)| self.add(cx, element(offset, false), pat));
                rest.iter().for_each(|rest| {
                    self.add(cx, place.project(Projection::Subslice { from, to }), rest)
                });
                for (back, pat) in (1..=to).rev().zip(after) {
                    let place =
                        length.map_or(element(back, true), |length| element(length - back, false));
                    self.add(cx, place, pat);
                }
            }
            _ => {}
        }
    }

    /// A row that starts with `a | b` is the same as a row with `a` and then a row with `b`.
    pub fn expand_into(self, cx: &Cx, rows: &mut Vec<Row<'thir>>) {
        let Some(&(place, Pat { kind: PatKind::Or(alternatives), .. })) = self.checks.first()
        else {
            return rows.push(self);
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

/// An enum with one variant needs no test.
fn is_only_variant(cx: &Cx, pat: &Pat) -> bool {
    matches!(pat.ty.kind(), TyKind::Adt(def, _) if cx.adt_def(def).is_like_struct(pat.id.owner))
}
