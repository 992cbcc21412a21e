//! The types of places and operands, with their lifetimes.

use base::DefId;
use hir::{HirLookups, LangItem};
use mir::*;
use types::*;

use super::Walk;

impl Walk<'_, '_> {
    pub fn operand_ty(&mut self, operand: Operand) -> Ty {
        match operand {
            Operand::Copy(place) => {
                let ty = self.place_ty(place);
                self.require_copy(ty);
                ty
            }
            Operand::Move(place) => self.place_ty(place),
            Operand::Constant(constant) => {
                let ty = self.constant_ty(constant, Walk::args_with_no_path);
                self.require_function_exists(ty);
                ty
            }
        }
    }

    /// The type of an operand that is all there is to its statement, so that a path which is written
    /// at the statement's origin is the operand's.
    pub fn named_operand_ty(&mut self, operand: Operand) -> Ty {
        match operand {
            Operand::Constant(constant) => self.constant_ty(constant, Walk::args_of_path),
            Operand::Copy(_) | Operand::Move(_) => self.operand_ty(operand),
        }
    }

    /// For a function that is kept as a value, and not called on the spot.
    pub fn require_function_exists(&mut self, ty: Ty) {
        if let TyKind::FnDef(..) = ty.kind() {
            self.constraints.require_well_formed(ty);
        }
    }

    fn args_with_no_path(&mut self, _: DefId, erased: GenericArgs) -> GenericArgs {
        self.constraints.renumber(erased)
    }

    /// There may be an `impl Copy for Name<'static>`, and none for other lifetimes.
    pub fn require_copy(&mut self, ty: Ty) {
        if !ty.is_scalar() && !matches!(ty.kind(), TyKind::Ref(..)) {
            let copy = self.cx.lang_item(LangItem::Copy);
            self.constraints.prove([TraitRef::new(copy, [ty]).into()]);
        }
    }

    /// `with_lifetimes` gives the arguments of an item that the constant names.
    fn constant_ty(
        &mut self,
        Constant { ty, kind }: Constant,
        with_lifetimes: fn(&mut Self, DefId, GenericArgs) -> GenericArgs,
    ) -> Ty {
        match kind {
            ConstantKind::Static(def) => self.pointer_to_static(def, ty),
            ConstantKind::Unevaluated(ConstId { promoted: Some(index), .. }) => {
                self.promoted_ty(index)
            }
            ConstantKind::Unevaluated(ConstId { def, .. }) if self.cx.owner_of(def) != def => {
                let of_const_block = self.constraints.renumber(ty);
                self.take_over_requirements(def, of_const_block);
                of_const_block
            }
            ConstantKind::Unevaluated(ConstId { def, args, .. }) => {
                let args = with_lifetimes(self, def, args);
                self.use_item(def, args);
                self.require_both_well_formed(self.cx.type_of(def).substitute(args))
            }
            ConstantKind::ZeroSized if let TyKind::FnDef(def, args) = ty.kind() => {
                let args = with_lifetimes(self, def, args);
                self.use_item(def, args);
                Ty::new(TyKind::FnDef(def, args))
            }
            // A literal, whose lifetime can be any.
            ConstantKind::Scalar(_)
            | ConstantKind::ZeroSized
            | ConstantKind::Bytes(_)
            | ConstantKind::Generic(_)
            | ConstantKind::Evaluated(_) => self.constraints.renumber(ty),
        }
    }

    /// A `static mut` is reached through a raw pointer, and any other through a reference.
    fn pointer_to_static(&mut self, def: DefId, erased: Ty) -> Ty {
        let declared = self.constraints.normalize(self.cx.type_of(def));
        if let TyKind::RawPtr(mutability, _) = erased.kind() {
            return declared.raw_pointer(mutability);
        }
        Ty::new(TyKind::Ref(Region::Static, Mutability::Not, declared))
    }

    /// An item assumes its bounds, and that the types in its impl's header exist. Here they are
    /// proven. Those of a trait's impl are among the arguments.
    fn use_item(&mut self, def: DefId, args: GenericArgs) {
        self.constraints.prove_bounds(def, args);
        for arg in args.types() {
            self.constraints.require_well_formed(arg);
        }
        if let Some(block) = self.cx.container_of(def).filter(|it| it.as_impl().is_some()) {
            self.require_both_well_formed(self.cx.type_of(block.def).substitute(args));
        }
    }

    /// Requires that a type exists, both as it stands and normalized. Returns it normalized.
    pub fn require_both_well_formed(&mut self, ty: Ty) -> Ty {
        self.constraints.require_well_formed(ty);
        let normalized = self.constraints.normalize(ty);
        if normalized != ty {
            self.constraints.require_well_formed(normalized);
        }
        normalized
    }

    /// Takes each step of the place twice: in the type with lifetimes, and in MIR's own, erased one.
    pub fn place_ty(&mut self, place: Place) -> Ty {
        let mut erased = PlaceTy::from(self.body.locals[place.local].ty);
        let mut ty = self.locals[place.local];
        for step in place.projection {
            let base = self.in_shape_of(ty, erased.ty);
            let base = PlaceTy { ty: self.constraints.with_opaque_type_open(base), ..erased };
            erased = erased.project(step);
            ty = if let Projection::Field(index, _) = step {
                self.field_ty(base, index, erased.ty)
            } else {
                base.project(step).ty
            };
        }
        ty
    }

    /// One of the two may be the function's own `impl Trait`, and the other the type behind it.
    pub fn in_shape_of(&mut self, ty: Ty, erased: Ty) -> Ty {
        if ty.head() == erased.head() {
            return ty;
        }
        let reshaped = self.constraints.renumber(erased);
        self.constraints.relate(ty, reshaped, Variance::Invariant);
        reshaped
    }

    /// The type that MIR gives a field is `erased`, so it is worked out again.
    pub fn field_ty(&mut self, base: PlaceTy, index: u32, erased: Ty) -> Ty {
        if !erased.has_erased_regions() && !erased.has_regions() {
            return erased;
        }
        match base.ty.kind() {
            TyKind::Tuple(fields) => fields[index as usize],
            TyKind::Closure(_, args) => ClosureArgs(args).captures()[index as usize],
            TyKind::Coroutine(_, args) => CoroutineArgs(args).captures()[index as usize],
            TyKind::Adt(def, args) => {
                let adt = self.cx.adt_def(def);
                let field = adt.variants[base.variant.unwrap_or(0) as usize].fields[index as usize];
                self.constraints.normalize(field.ty.substitute(args))
            }
            _ => base::bug!("`{}` should have fields", base.ty),
        }
    }
}
