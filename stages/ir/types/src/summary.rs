//! What occurs inside a type, worked out once when the type is made.
//!
//! "Does this type hold an inference variable?" is asked far more often than a type is made. With
//! the answer kept beside each type, most walks stop at the top.

use base::limits::TYPE_SIZE;

use crate::{Const, ConstKind, Foldable, Folder, Region, Ty, TyKind};

/// As a [`Folder`], it changes nothing and adds up what it meets.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Summary {
    flags: u8,
    /// How many types there are when all is written out. `(T, T)` counts `T` twice.
    pub(crate) size: u32,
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

    pub(crate) fn of(value: impl Foldable) -> Summary {
        let mut summary = Summary::default();
        value.fold(&mut summary);
        summary
    }

    pub(crate) fn of_kind(kind: TyKind) -> Summary {
        let own = match kind {
            TyKind::Param(_) => Summary::PARAM,
            TyKind::Infer(_) => Summary::INFER,
            TyKind::Projection(..) | TyKind::Opaque(..) => Summary::ALIAS,
            TyKind::Error => Summary::ERROR,
            _ => 0,
        };
        let parts = Summary::of(kind);
        TYPE_SIZE.check(parts.size as usize, None);
        Summary { flags: own | parts.flags, size: parts.size + 1 }
    }

    pub(crate) fn has(self, any_of: u8) -> bool {
        self.flags & any_of != 0
    }
}

impl Folder for Summary {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        self.flags |= ty.summary().flags;
        self.size = self.size.saturating_add(ty.summary().size);
        ty
    }

    fn fold_const(&mut self, constant: Const) -> Const {
        self.flags |= match constant.kind() {
            ConstKind::Value(..) => 0,
            ConstKind::Param(_) => Summary::PARAM,
            ConstKind::Unevaluated(_) => Summary::ALIAS,
            ConstKind::Infer(_) => Summary::INFER,
            ConstKind::Error => Summary::ERROR,
        };
        constant
    }

    fn fold_region(&mut self, region: Region) -> Region {
        self.flags |= match region {
            Region::Erased => Summary::ERASED,
            Region::Bound { .. } => Summary::REGION | Summary::BOUND,
            Region::Static | Region::Param(_) | Region::Var(_) => Summary::REGION,
        };
        region
    }
}
