//! What occurs inside a type, worked out once when the type is made.
//!
//! "Does this type hold an inference variable?" is asked far more often than a type is made. With
//! the answer kept beside each type, most walks stop at the top.

use base::limits::TYPE_SIZE;

use crate::{Const, ConstKind, Foldable, Folder, Region, Ty, TyKind};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Summary {
    flags: u8,
    /// How many binders must lie around it, for its bound lifetimes to mean something.
    binders_needed: u32,
    /// How many types there are when all is written out. `(T, T)` counts `T` twice.
    pub(crate) size: u32,
    /// The same, with a settled closure counted as one, as it is shown. A closure holds its parent's
    /// arguments and its captures, which are mostly the same types. So `size` doubles with each
    /// adapter of an iterator, though the parts are shared and take no more memory.
    pub(crate) shown_size: u32,
}

impl Summary {
    /// A type or const parameter.
    pub(crate) const PARAM: u8 = 1;
    pub(crate) const INFER: u8 = 2;
    pub(crate) const ALIAS: u8 = 4;
    pub(crate) const ERROR: u8 = 8;
    /// A lifetime that is not erased.
    pub(crate) const REGION: u8 = 16;
    pub(crate) const ERASED: u8 = 32;
    /// A lifetime of some `for<..>`.
    pub(crate) const BOUND: u8 = 64;
    /// A lifetime that is neither erased nor of some `for<..>`.
    pub(crate) const FREE: u8 = 128;

    pub(crate) fn of(value: impl Foldable) -> Summary {
        let mut sum = Sum::default();
        value.fold(&mut sum);
        sum.total
    }

    pub(crate) fn of_kind(kind: TyKind) -> Summary {
        use TyKind::*;
        let own = match kind {
            Param(_) => Summary::PARAM,
            Infer(_) => Summary::INFER,
            Projection(..) | Opaque(..) => Summary::ALIAS,
            Error => Summary::ERROR,
            Bool | Char | Int(_) | Float(_) | Str | Never | Tuple(_) | Array(..) | Slice(_)
            | Ref(..) | RawPtr(..) | Adt(..) | FnDef(..) | FnPtr(_) | Closure(..)
            | Coroutine(..) | Dyn(..) => 0,
        };
        let parts = Summary::of(kind);

        // Inference and substitution go into every part that is not settled yet, shared or not.
        let is_settled = !parts.has(Summary::INFER | Summary::PARAM);
        let counts_as_one = is_settled && matches!(kind, Closure(..) | Coroutine(..));
        let shown_parts = if counts_as_one { 0 } else { parts.shown_size };
        TYPE_SIZE.check(shown_parts as usize, None);
        Summary {
            flags: own | parts.flags,
            binders_needed: parts.binders_needed,
            size: parts.size.saturating_add(1),
            shown_size: shown_parts + 1,
        }
    }

    pub(crate) fn has(self, any_of: u8) -> bool {
        self.flags & any_of != 0
    }

    /// Whether it has a lifetime that neither it nor the `binders` around it bind.
    pub(crate) fn has_free_regions(self, binders: u32) -> bool {
        self.has(Summary::FREE) || self.binders_needed > binders
    }
}

/// A folder that changes nothing, and adds up what it meets.
#[derive(Default)]
struct Sum {
    total: Summary,
    /// How many binders of the value lie around the part being looked at.
    depth: u32,
}

impl Sum {
    fn need_binders(&mut self, count: u32) {
        let around = count.saturating_sub(self.depth);
        self.total.binders_needed = self.total.binders_needed.max(around);
    }
}

impl Folder for Sum {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        let part = ty.summary();
        self.total.flags |= part.flags;
        self.total.size = self.total.size.saturating_add(part.size);
        self.total.shown_size = self.total.shown_size.saturating_add(part.shown_size);
        self.need_binders(part.binders_needed);
        ty
    }

    fn fold_const(&mut self, constant: Const) -> Const {
        self.total.flags |= match constant.kind() {
            ConstKind::Value(..) => 0,
            ConstKind::Param(_) => Summary::PARAM,
            ConstKind::Unevaluated(_) => Summary::ALIAS,
            ConstKind::Infer(_) => Summary::INFER,
            ConstKind::Error => Summary::ERROR,
        };
        constant
    }

    fn fold_region(&mut self, region: Region) -> Region {
        self.total.flags |= match region {
            Region::Erased => Summary::ERASED,
            Region::Bound { .. } => Summary::REGION | Summary::BOUND,
            Region::Static | Region::Param(_) | Region::Var(_) => Summary::REGION | Summary::FREE,
        };
        if let Region::Bound { depth, .. } = region {
            self.need_binders(depth + 1);
        }
        region
    }

    fn cross_binder(&mut self, change: i32) {
        self.depth = self.depth.strict_add_signed(change);
    }
}
