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

use mir::*;
use types::{AdtKind, Mutability, SignatureQueries, TraitQueries, Ty, TyKind, TypeLookups};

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

/// `is_reserved` says that the loan is a two-phase one, and has not been activated yet.
pub fn forbids(
    subject: &Subject,
    (borrowed, kind): (Place, BorrowKind),
    is_reserved: bool,
    place: Place,
    action: Action,
) -> bool {
    let Some(depth) = depth_if_forbidden(kind, is_reserved, action) else { return false };
    let loan_steps = borrowed.projection.len();

    // A slice's length is in the pointer to it, and an array's in its type. No element holds it.
    let reads_length =
        || action == Action::Access(Access::Inspect) && subject.ty(place).element().is_some();
    if loan_steps > place.projection.len() && reads_length() {
        return false;
    }
    // A fake borrow guards only what was tested, such as the variant, and not the fields in it.
    if kind == BorrowKind::Fake && place.projection.len() > loan_steps {
        return false;
    }
    overlap(subject, borrowed, place, depth)
}

/// How far an action reaches, if it is of a kind that the loan rules out.
fn depth_if_forbidden(kind: BorrowKind, is_reserved: bool, action: Action) -> Option<Depth> {
    let is_mutable = matches!(kind, BorrowKind::Mut { .. });
    let forbids_reading = is_mutable && !is_reserved;
    let access = match action {
        Action::StorageLive => return None,
        Action::StorageDead | Action::Replace => return Some(Depth::Drop),
        Action::Activate(_) => return Some(Depth::Deep),
        Action::Access(access) => access,
    };
    match access {
        Access::Mention | Access::Borrow(BorrowKind::Fake) => None,
        Access::Inspect => forbids_reading.then_some(Depth::Shallow),
        Access::Copy | Access::Borrow(BorrowKind::Shared) | Access::RawBorrow(Mutability::Not) => {
            forbids_reading.then_some(Depth::Deep)
        }
        // Reserving can go with shared loans. They are checked again when it is activated.
        Access::Borrow(BorrowKind::Mut { two_phase: true }) => is_mutable.then_some(Depth::Deep),
        Access::Move | Access::Borrow(_) | Access::RawBorrow(_) => Some(Depth::Deep),
        Access::Store | Access::CallResult => Some(Depth::Shallow),
        Access::Drop => Some(Depth::Drop),
    }
}

/// Both places start from the same local.
fn overlap(
    &Subject { cx, body, .. }: &Subject,
    borrowed: Place,
    accessed: Place,
    depth: Depth,
) -> bool {
    let mut accessed_steps = accessed.projection.iter();
    for (base, step) in borrowed.steps() {
        let base = base.ty(&body.locals);
        let adt = if let TyKind::Adt(def, _) = base.kind() { Some(def) } else { None };

        if let Some(other) = accessed_steps.next() {
            // Where the two paths part, the places are apart. But a union's fields share memory.
            if !may_be_same(base, step, other) {
                return adt.is_some_and(|def| cx.adt_def(def).kind == AdtKind::Union);
            }
        } else if step == Projection::Deref {
            // The loan is of something inside the accessed place. Does the access reach that far?
            let passes_pointer = match depth {
                Depth::Shallow => false,
                Depth::Drop => cx.boxed_ty(base).is_some(),
                Depth::Deep => true,
            };
            if !passes_pointer {
                return false;
            }
        } else if depth == Depth::Drop && adt.is_some_and(|def| cx.destructor(def).is_some()) {
            // A destructor gets `&mut self`, and can follow any pointer in there.
            return true;
        }
    }
    true
}

/// Whether two steps from a value of type `base` can lead to the same memory.
fn may_be_same(base: Ty, a: Projection, b: Projection) -> bool {
    use Projection::*;
    // In an array, a pattern says exactly which elements it means.
    if let (Some(a), Some(b)) = (a.elements_of(base), b.elements_of(base)) {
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
        // A subslice leaves out `from` elements at the start, and `to` at the end.
        (ConstantIndex { offset, from_end, .. }, Subslice { from, to })
        | (Subslice { from, to }, ConstantIndex { offset, from_end, .. }) => {
            if from_end {
                offset > to
            } else {
                offset >= from
            }
        }
        // Of any other pair nothing is known, and that must count as yes.
        _ => true,
    }
}
