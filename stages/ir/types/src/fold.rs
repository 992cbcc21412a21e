//! Rebuilding a type with some of its parts replaced.
//!
//! Substituting generic arguments, erasing lifetimes, resolving inference variables and
//! normalizing are all the same walk with a different rule at the leaves. A [`Folder`] is the
//! rule, and [`Foldable`] is the walk.

use crate::folders::{DecidedParts, FillErased, MapRegions, Substitute, Walk};
use crate::list::ListElement;
use crate::summary::Summary;
use crate::*;

pub trait Folder: Sized {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        ty.fold_parts(self)
    }

    fn fold_const(&mut self, constant: Const) -> Const {
        constant
    }

    fn fold_region(&mut self, region: Region) -> Region {
        region
    }

    /// Called with 1 on the way into a binder, and with -1 on the way out.
    fn cross_binder(&mut self, _change: i32) {}
}

/// Something that contains types.
pub trait Foldable: Copy {
    fn fold(self, folder: &mut impl Folder) -> Self;

    /// Replaces each generic parameter by its argument.
    fn substitute(self, args: GenericArgs) -> Self {
        self.fold(&mut Substitute { args: args.as_slice(), depth: 0 })
    }

    /// Erases every lifetime that is not bound inside the value.
    fn erase_regions(self) -> Self {
        self.map_free_regions(|_, _| Region::Erased)
    }

    /// Erases every lifetime, bound ones too. What is left is the shape, which a type shares with
    /// its subtypes. It is not the same type: an impl or a `TypeId` can tell the two apart.
    fn erase_all_regions(self) -> Self {
        self.fold(&mut MapRegions { depth: 0, wants_bound: true, replace: |_, _| Region::Erased })
    }

    /// Replaces the lifetimes that are not bound inside the value. `replace` is also told how
    /// many binders of the value lie around each.
    fn map_free_regions(self, mut replace: impl FnMut(Region, u32) -> Region) -> Self {
        let replace = |region, binders| match region {
            Region::Bound { depth, .. } if depth < binders => region,
            _ => replace(region, binders),
        };
        self.fold(&mut MapRegions { depth: 0, wants_bound: false, replace })
    }

    /// The value as it must be written under `binders` more binders.
    fn shifted_in(self, binders: u32) -> Self {
        self.map_free_regions(|region, _| match region {
            Region::Bound { depth, index } => Region::Bound { depth: depth + binders, index },
            _ => region,
        })
    }

    /// Calls `visit` on every type inside, parents first. A large part that occurs several times
    /// is visited once.
    fn walk(self, visit: impl FnMut(Ty)) {
        self.fold(&mut Walk { visit, seen: base::HashSet::default() });
    }

    /// How many types there are in it when it is written out in full.
    fn written_size(self) -> u32 {
        Summary::of(self).size
    }

    /// The same, without what is inside the closures that are fully known.
    fn shown_size(self) -> u32 {
        Summary::of(self).shown_size
    }

    /// Whether `test` is true of any type inside.
    fn any_part(self, mut test: impl FnMut(Ty) -> bool) -> bool {
        let mut found = false;
        self.walk(|part| found = found || test(part));
        found
    }

    fn has_params(self) -> bool {
        Summary::of(self).has(Summary::PARAM)
    }

    fn has_infer(self) -> bool {
        Summary::of(self).has(Summary::INFER)
    }

    /// Whether it holds a projection, an opaque type or an unevaluated constant.
    fn has_aliases(self) -> bool {
        Summary::of(self).has(Summary::ALIAS)
    }

    /// Whether it holds a lifetime that is not erased.
    fn has_regions(self) -> bool {
        Summary::of(self).has(Summary::REGION)
    }

    fn has_erased_regions(self) -> bool {
        Summary::of(self).has(Summary::ERASED)
    }

    /// Whether it holds a lifetime of some `for<..>`, inside the value or around it.
    fn has_bound_regions(self) -> bool {
        Summary::of(self).has(Summary::BOUND)
    }

    /// Whether it holds a lifetime of a `for<..>` that lies around the value.
    fn has_escaping_regions(self) -> bool {
        let is_bound = |region: &Region| matches!(region, Region::Bound { .. });
        self.has_bound_regions() && self.free_regions().iter().any(is_bound)
    }

    /// Whether it means the same in every item: it has no parameter, not even a lifetime.
    fn is_global(self) -> bool {
        let is_param = |region: &Region| matches!(region, Region::Param(_));
        !self.has_params() && !self.free_regions().iter().any(is_param)
    }

    /// The lifetimes in it that are neither erased nor bound inside it.
    fn free_regions(self) -> Vec<Region> {
        let mut found = Vec::new();
        self.map_free_regions(|region, _| {
            found.push(region);
            region
        });
        found
    }

    /// The parts of it that are known once it is. Knowing `T::Item<'a>` decides neither `T` nor `'a`.
    fn decided_parts(self) -> Vec<GenericArg> {
        let mut found = DecidedParts { depth: 0, parts: Vec::new() };
        self.fold(&mut found);
        found.parts
    }

    /// Replaces each erased lifetime. `choose` is told how many binders of the value lie around it.
    fn fill_erased_regions(self, choose: impl FnMut(u32) -> Region) -> Self {
        self.fold(&mut FillErased { depth: 0, choose })
    }

    fn has_error(self) -> bool {
        Summary::of(self).has(Summary::ERROR)
    }
}

impl Ty {
    /// Folds the types directly inside this one.
    pub fn fold_parts(self, folder: &mut impl Folder) -> Ty {
        let mut fold = || self.kind().fold(folder);
        // A small type cannot be deep.
        let kind = if self.written_size() < 8 { fold() } else { base::with_stack(fold) };
        if kind == self.kind() { self } else { Ty::new(kind) }
    }
}

impl Foldable for TyKind {
    fn fold(self, f: &mut impl Folder) -> TyKind {
        use TyKind::*;
        match self {
            Bool | Char | Int(_) | Float(_) | Str | Never | Param(_) | Infer(_) | Error => self,
            Tuple(elements) => Tuple(elements.fold(f)),
            Array(element, length) => Array(element.fold(f), length.fold(f)),
            Slice(element) => Slice(element.fold(f)),
            Ref(region, mutability, pointee) => Ref(region.fold(f), mutability, pointee.fold(f)),
            RawPtr(mutability, pointee) => RawPtr(mutability, pointee.fold(f)),
            Adt(def, args) => Adt(def, args.fold(f)),
            FnDef(def, args) => FnDef(def, args.fold(f)),
            FnPtr(sig) => FnPtr(sig.fold(f)),
            Closure(def, args) => Closure(def, args.fold(f)),
            Coroutine(def, args) => Coroutine(def, args.fold(f)),
            Dyn(bounds, region) => Dyn(bounds.fold(f), region.fold(f)),
            Projection(def, args) => Projection(def, args.fold(f)),
            Opaque(def, args) => Opaque(def, args.fold(f)),
        }
    }
}

impl Foldable for Ty {
    fn fold(self, folder: &mut impl Folder) -> Ty {
        folder.fold_ty(self)
    }
}

impl Foldable for Const {
    fn fold(self, folder: &mut impl Folder) -> Const {
        folder.fold_const(self)
    }
}

impl Foldable for Region {
    fn fold(self, folder: &mut impl Folder) -> Region {
        folder.fold_region(self)
    }
}

impl Foldable for GenericArg {
    fn fold(self, folder: &mut impl Folder) -> GenericArg {
        match self {
            GenericArg::Lifetime(region) => GenericArg::Lifetime(region.fold(folder)),
            GenericArg::Type(ty) => GenericArg::Type(ty.fold(folder)),
            GenericArg::Const(constant) => GenericArg::Const(constant.fold(folder)),
        }
    }
}

impl<T: Foldable + ListElement> Foldable for List<T> {
    /// Most folds change nothing, so no new list is started before the first change.
    fn fold(self, folder: &mut impl Folder) -> List<T> {
        for (position, old) in self.iter().enumerate() {
            let new = old.fold(folder);
            if new != old {
                let rest = self.iter().skip(position + 1).map(|element| element.fold(folder));
                return self.iter().take(position).chain([new]).chain(rest).collect();
            }
        }
        self
    }
}

impl<T: Foldable> Foldable for Binder<T> {
    fn fold(self, folder: &mut impl Folder) -> Binder<T> {
        folder.cross_binder(1);
        let value = self.0.fold(folder);
        folder.cross_binder(-1);
        Binder(value)
    }
}

impl Foldable for FnSig {
    fn fold(self, folder: &mut impl Folder) -> FnSig {
        FnSig { inputs: self.inputs.fold(folder), output: self.output.fold(folder), ..self }
    }
}

impl Foldable for DynTy {
    fn fold(self, folder: &mut impl Folder) -> DynTy {
        DynTy { args: self.args.fold(folder), projections: self.projections.fold(folder), ..self }
    }
}

impl Foldable for DynProjection {
    fn fold(self, folder: &mut impl Folder) -> DynProjection {
        DynProjection { ty: self.ty.fold(folder), ..self }
    }
}

impl Foldable for TraitRef {
    fn fold(self, folder: &mut impl Folder) -> TraitRef {
        TraitRef { args: self.args.fold(folder), ..self }
    }
}

impl Foldable for PredicateKind {
    fn fold(self, f: &mut impl Folder) -> PredicateKind {
        use PredicateKind::*;
        match self {
            Trait(trait_ref) => Trait(trait_ref.fold(f)),
            Projection { assoc, args, ty } => {
                Projection { assoc, args: args.fold(f), ty: ty.fold(f) }
            }
            TypeOutlives(ty, region) => TypeOutlives(ty.fold(f), region.fold(f)),
            RegionOutlives(longer, shorter) => RegionOutlives(longer.fold(f), shorter.fold(f)),
            ConstHasType(constant, ty) => ConstHasType(constant.fold(f), ty.fold(f)),
        }
    }
}
