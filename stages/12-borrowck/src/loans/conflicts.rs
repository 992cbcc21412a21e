//! Whether a loan forbids an action. Two things must both be true.
//!
//! The action is of a kind that the loan rules out: a shared loan allows reading, and a mutable one
//! allows nothing. And the two places *overlap*:
//!
//! ```text
//! loan of p.x      p.y = 1       no: different fields
//! loan of p.x      move p        yes
//! loan of v[i]     v[j] = 1      yes: `i` may equal `j`
//! loan of *r       r = other     no: this writes the pointer, and not what it points to
//! ```

use std::ops::Range;

use mir::*;
use types::{AdtKind, Mutability, SignatureQueries, TraitQueries, Ty, TyKind, TypeLookups};

use super::Loan;
use crate::check::Subject;
use crate::flow::Action;

/// How far into a place an action reaches.
#[derive(Clone, Copy, PartialEq)]
enum Depth {
    /// Its own bytes, but nothing that they point to.
    Shallow,
    /// What it owns, and whatever a destructor could reach.
    Drop,
    Deep,
}

pub fn forbids(
    subject: &Subject,
    loan: &Loan,
    is_reserved: bool,
    place: Place,
    action: Action,
) -> bool {
    let is_mutable = matches!(loan.kind, BorrowKind::Mut { .. });
    let forbids_reading = is_mutable && !is_reserved;
    let (is_forbidden, depth) = match action {
        Action::StorageLive => return false,
        Action::StorageDead | Action::Replace => (true, Depth::Drop),
        Action::Activate(_) => (true, Depth::Deep),
        Action::Access(access) => match access {
            Access::Mention | Access::Borrow(BorrowKind::Fake) => return false,
            // A slice's length is in the pointer to it, and an array's in its type.
            Access::Inspect if place.ty(&subject.body.locals).element().is_some() => (
                forbids_reading && loan.place.projection.len() <= place.projection.len(),
                Depth::Shallow,
            ),
            Access::Inspect => (forbids_reading, Depth::Shallow),
            Access::Copy
            | Access::Borrow(BorrowKind::Shared)
            | Access::RawBorrow(Mutability::Not) => (forbids_reading, Depth::Deep),
            Access::Borrow(BorrowKind::Mut { two_phase: true }) => (is_mutable, Depth::Deep),
            Access::Move | Access::Borrow(_) | Access::RawBorrow(_) => (true, Depth::Deep),
            Access::Store | Access::CallResult => (true, Depth::Shallow),
            Access::Drop => (true, Depth::Drop),
        },
    };
    let is_inside_fake =
        loan.kind == BorrowKind::Fake && place.projection.len() > loan.place.projection.len();
    is_forbidden && !is_inside_fake && overlap(subject, loan.place, place, depth)
}

/// Both places start from the same local.
fn overlap(
    &Subject { cx, body, .. }: &Subject,
    borrowed: Place,
    accessed: Place,
    depth: Depth,
) -> bool {
    let mut accessed = accessed.projection.iter();
    for (base, step) in borrowed.steps() {
        let base = base.ty(&body.locals);
        let adt = if let TyKind::Adt(def, _) = base.kind() { Some(def) } else { None };
        match accessed.next() {
            Some(other) if may_be_same(base, step, other) => {}
            Some(_) => return adt.is_some_and(|def| cx.adt_def(def).kind == AdtKind::Union),
            // The loan is of something inside the accessed place. Does the access reach that far?
            None if step == Projection::Deref => match depth {
                Depth::Shallow => return false,
                Depth::Drop if cx.boxed_ty(base).is_none() => return false,
                _ => {}
            },
            None if depth == Depth::Drop && adt.is_some_and(|def| cx.destructor(def).is_some()) => {
                return true;
            }
            None => {}
        }
    }
    true
}

/// The elements that a pattern takes from an array of known length.
fn elements_of(array: Ty, step: Projection) -> Option<Range<u64>> {
    let TyKind::Array(_, length) = array.kind() else { return None };
    match step {
        Projection::ConstantIndex { offset, from_end: false, .. } => Some(offset..offset + 1),
        Projection::Subslice { from, to } => Some(from..length.as_usize()? - to),
        _ => None,
    }
}

/// Whether two steps from a value of type `base` can lead to the same memory.
fn may_be_same(base: Ty, a: Projection, b: Projection) -> bool {
    use Projection::*;
    if let (Some(a), Some(b)) = (elements_of(base, a), elements_of(base, b)) {
        return a.start < b.end && b.start < a.end;
    }
    match (a, b) {
        (Field(a, _), Field(b, _)) | (Downcast(a, _), Downcast(b, _)) => a == b,
        (
            ConstantIndex { offset: a, from_end: a_from_end, min_length: a_length },
            ConstantIndex { offset: b, from_end: b_from_end, min_length: b_length },
        ) => {
            // Counted from opposite ends, they meet in a slice of `a + b` elements.
            if a_from_end == b_from_end { a == b } else { a + b >= a_length.max(b_length) }
        }
        (ConstantIndex { offset, from_end, .. }, Subslice { from, to })
        | (Subslice { from, to }, ConstantIndex { offset, from_end, .. }) => {
            if from_end {
                offset > to
            } else {
                offset >= from
            }
        }
        _ => true,
    }
}
