//! What casts and coercions need of lifetimes.

use hir::HirLookups;
use mir::{CastKind, Operand};
use traits::RegionKind;
use traits::regions::Category;
use types::*;

use super::Walk;

impl Walk<'_, '_> {
    /// `erased` is the type that is cast to, and `target` that of the place for the result.
    pub fn cast(&mut self, kind: CastKind, operand: Operand, erased: Ty, target: Ty) {
        let from = self.operand_ty(operand);
        let result = match kind {
            CastKind::Coercion(PointerCoercion::Unsize) => {
                self.unsize(from, erased, target);
                return;
            }
            CastKind::Coercion(PointerCoercion::MutToConstPointer) => {
                let pointee = from.pointee().expect("it is a raw pointer");
                pointee.raw_pointer(Mutability::Not)
            }
            CastKind::Coercion(
                PointerCoercion::ReifyFnPointer
                | PointerCoercion::ClosureFnPointer
                | PointerCoercion::UnsafeFnPointer,
            ) => self.function_pointer(from, target),
            CastKind::PtrToPtr => self.pointer_to_pointer(from, erased),
            // These make a value that holds no lifetime, or only ones that may be any.
            CastKind::IntToInt
            | CastKind::IntToFloat
            | CastKind::FloatToInt
            | CastKind::FloatToFloat
            | CastKind::PtrToInt
            | CastKind::IntToPtr => return,
        };
        self.constraints.flows_into(result, target);
    }

    fn unsize(&mut self, from: Ty, erased: Ty, target: Ty) {
        let to = self.constraints.renumber(erased);
        self.constraints.flows_into(to, target);
        self.constraints.unsize(from, to);
    }

    /// A call through the pointer will prove that its types exist, but only as they are normalized.
    fn function_pointer(&mut self, callee: Ty, target: Ty) -> Ty {
        let Some(Binder(sig)) = self.cx.bound_sig(callee) else {
            self.constraints.note_gap(format!("`{callee}` has no signature"));
            return callee;
        };
        // Whether the pointer is safe to call has nothing to do with lifetimes.
        let is_unsafe = matches!(target.kind(), TyKind::FnPtr(Binder(wanted)) if wanted.is_unsafe);
        let sig = FnSig { is_unsafe, ..sig };
        let pointer = Ty::new(TyKind::FnPtr(Binder(sig)));
        if !matches!(callee.kind(), TyKind::FnDef(..)) {
            return self.constraints.normalize(pointer);
        }

        // With no `for<..>` in the target, the function's lifetimes are chosen now and for good.
        if let TyKind::FnPtr(Binder(wanted)) = target.kind()
            && !wanted.has_escaping_regions()
        {
            let chosen = self.constraints.infer.instantiate(Binder(sig), RegionKind::Inferred);
            return self.require_both_well_formed(Ty::new(TyKind::FnPtr(Binder(chosen))));
        }
        self.require_both_well_formed(pointer)
    }

    /// A raw pointer may be made to point at anything. But a vtable that is kept must still be right.
    fn pointer_to_pointer(&mut self, from: Ty, erased: Ty) -> Ty {
        let to = self.constraints.renumber(erased);
        if let Some((from_bounds, long)) = self.object_behind(from)
            && let Some((to_bounds, short)) = self.object_behind(to)
            && from_bounds.0.principal.is_some()
            && from_bounds.0.principal == to_bounds.0.principal
        {
            let from_bounds =
                Binder(DynTy { auto_traits: to_bounds.0.auto_traits, ..from_bounds.0 });
            let from = Ty::new(TyKind::Dyn(from_bounds, long));
            let to = Ty::new(TyKind::Dyn(to_bounds, short));
            self.constraints.because(Category::Cast).flows_into(from, to);
        }
        to
    }

    /// The `dyn` that a pointer points to, or that its pointee ends with.
    fn object_behind(&mut self, pointer: Ty) -> Option<(Binder<DynTy>, Region)> {
        let mut tail = pointer.pointee()?;
        let env = self.cx.typing_env(self.cx.owner_of(self.body.def));
        if !matches!(self.cx.struct_tail(env, tail.erase_regions()).kind(), TyKind::Dyn(..)) {
            return None;
        }
        loop {
            if let TyKind::Dyn(bounds, region) = tail.kind() {
                return Some((bounds, region));
            }
            tail = self.constraints.normalize(self.cx.last_field(tail)?);
        }
    }
}
