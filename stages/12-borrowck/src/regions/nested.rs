//! Bodies inside a body: closures, `const` blocks and promoted constants.
//!
//! ```text
//! let same = |text| text;        fn(&'1 str) -> &'2 str        it leaves  '1: '2  to its parent
//! ```
//!
//! Their lifetimes are the parent's to choose. A closure or a `const` block is checked first, on its
//! own, and hands up what it needs of them. A promoted constant was only cut out of its parent, and
//! is checked as a part of it.

use base::DefId;
use mir::{MirQueries, RETURN_PLACE};
use traits::regions::{Category, ConstraintCause, Constraints, Rule};
use types::*;

use super::Walk;

/// The lifetimes that a nested body of type `ty` has in common with its parent. Both list them in
/// this order, so a position in the list names one to both.
pub(super) fn shared_regions(constraints: &Constraints, ty: Ty) -> Vec<Region> {
    let hidden = constraints.infer.opened.values().map(|it| constraints.infer.resolve(it.hidden));
    [ty].into_iter().chain(hidden).flat_map(Ty::free_regions).collect()
}

impl Walk<'_, '_> {
    /// What a closure or a `const` block of this type could not prove is ours to prove.
    pub fn take_over_requirements(&mut self, nested: DefId, ty: Ty) {
        let shared = shared_regions(self.constraints, ty);
        let ours = |region, _| match region {
            Region::Var(position) => shared[position as usize],
            Region::Static | Region::Param(_) | Region::Bound { .. } | Region::Erased => region,
        };

        let cause = self.constraints.cause;
        for &(longer, shorter, inner) in &self.cx.borrowck(nested).requirements {
            let longer = longer.map_free_regions(ours);
            let shorter = ours(shorter, 0);
            self.constraints.cause = ConstraintCause {
                origin: inner.origin,
                category: Category::Assignment,
                in_nested_body: Some(inner.category_at_origin()),
            };
            self.constraints.require_outlives(longer, shorter, Rule::Relation);
        }
        self.constraints.cause = cause;
    }

    /// Checks a promoted constant, and returns its type. What it borrows lives for ever, so it has
    /// no loans to follow.
    pub fn promoted_ty(&mut self, index: u32) -> Ty {
        let promoted = &self.body.promoted[index as usize];
        let cause = self.constraints.cause;
        let sig = FnSig::new([], self.constraints.renumber(promoted.return_ty()));

        let mut walk = Walk::new(self.constraints, promoted, self.results, sig);
        walk.everything();
        let ty = walk.locals[RETURN_PLACE];
        self.constraints.cause = cause;
        ty
    }
}
