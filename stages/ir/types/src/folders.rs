//! The rules behind the methods of [`Foldable`]: one [`Folder`] for each.
//!
//! Most keep a `depth`, the number of `for<..>` binders that the walk is inside. A bound lifetime
//! names its binder by counting outwards, so what it means depends on where it stands.

use base::bug;

use crate::summary::Summary;
use crate::*;

/// Replaces each generic parameter by its argument.
pub(crate) struct Substitute {
    pub args: &'static [GenericArg],
    pub depth: u32,
}

impl Substitute {
    fn arg(&self, param: Param) -> GenericArg {
        let arg = self.args.get(param.index as usize);
        let arg = arg.unwrap_or_else(|| bug!("no argument for {param:?} in {:?}", self.args));
        if self.depth == 0 { *arg } else { arg.shifted_in(self.depth) }
    }
}

impl Folder for Substitute {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        if let TyKind::Param(param) = ty.kind() {
            return self.arg(param).as_type().expect("a type for a type parameter");
        }
        if ty.summary().has(Summary::PARAM | Summary::FREE) { ty.fold_parts(self) } else { ty }
    }

    fn fold_const(&mut self, constant: Const) -> Const {
        let ConstKind::Param(param) = constant.kind() else { return constant };
        let GenericArg::Const(arg) = self.arg(param) else { bug!("{param:?} needs a constant") };
        arg
    }

    fn fold_region(&mut self, region: Region) -> Region {
        let Region::Param(param) = region else { return region };
        let GenericArg::Lifetime(arg) = self.arg(param) else { bug!("{param:?} needs a lifetime") };
        arg
    }

    fn cross_binder(&mut self, change: i32) {
        self.depth = self.depth.strict_add_signed(change);
    }
}

/// Replaces each lifetime that is not erased.
pub(crate) struct MapRegions<F> {
    pub depth: u32,
    /// Whether to go into a type whose lifetimes are all bound inside the value.
    pub wants_bound: bool,
    pub replace: F,
}

impl<F: FnMut(Region, u32) -> Region> Folder for MapRegions<F> {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        let may_change = ty.summary().has_free_regions(self.depth)
            || (self.wants_bound && ty.has_bound_regions());
        if may_change { ty.fold_parts(self) } else { ty }
    }

    fn fold_region(&mut self, region: Region) -> Region {
        if region == Region::Erased { region } else { (self.replace)(region, self.depth) }
    }

    fn cross_binder(&mut self, change: i32) {
        self.depth = self.depth.strict_add_signed(change);
    }
}

/// Replaces each lifetime that is erased.
pub(crate) struct FillErased<F> {
    pub depth: u32,
    pub choose: F,
}

impl<F: FnMut(u32) -> Region> Folder for FillErased<F> {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        if !ty.has_erased_regions() {
            return ty;
        }
        let mut kind = ty.kind();
        let (TyKind::Closure(_, args) | TyKind::Coroutine(_, args)) = &mut kind else {
            return ty.fold_parts(self);
        };

        // A closure's first arguments are always its parent's own parameters.
        let (parent, own) = args.as_slice().split_at(args.len() - ClosureArgs::OWN_COUNT);
        let own = own.iter().map(|arg| arg.fold(self));
        *args = parent.iter().copied().chain(own).collect();
        Ty::new(kind)
    }

    fn fold_region(&mut self, region: Region) -> Region {
        if region == Region::Erased { (self.choose)(self.depth) } else { region }
    }

    fn cross_binder(&mut self, change: i32) {
        self.depth = self.depth.strict_add_signed(change);
    }
}

/// Changes nothing, and shows each type to `visit`.
pub(crate) struct Walk<F> {
    pub visit: F,
    pub seen: base::HashSet<Ty>,
}

impl<F: FnMut(Ty)> Folder for Walk<F> {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        // To look a small type up would cost more than to walk it again.
        if ty.written_size() > 64 && !self.seen.insert(ty) {
            return ty;
        }
        (self.visit)(ty);
        ty.fold_parts(self)
    }
}

/// Changes nothing, and collects all but what is inside a projection.
pub(crate) struct DecidedParts {
    pub depth: u32,
    pub parts: Vec<GenericArg>,
}

impl Folder for DecidedParts {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        self.parts.push(ty.into());
        if matches!(ty.kind(), TyKind::Projection(..)) { ty } else { ty.fold_parts(self) }
    }

    fn fold_const(&mut self, constant: Const) -> Const {
        self.parts.push(GenericArg::Const(constant));
        constant
    }

    fn fold_region(&mut self, region: Region) -> Region {
        if let Some(outside) = region.shifted_out(self.depth) {
            self.parts.push(GenericArg::Lifetime(outside));
        }
        region
    }

    fn cross_binder(&mut self, change: i32) {
        self.depth = self.depth.strict_add_signed(change);
    }
}
