//! The types of a body's arguments and result, with their lifetimes as the caller sees them.

use base::DefId;
use hir::{HirLookups, ItemKind};
use mir::{Body, Local};
use types::*;

use super::Constraints;

impl Constraints<'_> {
    /// Declares the free regions of a body, and assumes what its signature says and implies.
    pub fn enter_body(&mut self, body: &Body) -> FnSig {
        let owner = self.cx.owner_of(body.def);
        self.assume(self.cx.predicates_of(owner));
        self.assume_from_container(owner);
        let item = self.cx.item(owner);
        let declared = match item.kind {
            ItemKind::Fn(_) => self.cx.fn_sig(owner),
            _ => FnSig::new([], self.cx.type_of(owner)),
        };
        let mut declared = self.assume_signature(declared);
        // The caller does not know the type behind an `impl Trait`, so it has proven nothing of it.
        if body.def == owner {
            self.open_opaque_types(owner);
            declared.output = self.normalize(declared.output);
        }
        self.infer.opens_opaque_types = false;
        match body.locals.get(Local::new(1)).map(|it| it.ty.pointee().unwrap_or(it.ty)) {
            _ if body.def == owner => declared,
            Some(closure) if body.arg_count > 0 => self.enter_closure(closure),
            // A `const` block has the type that its surroundings give it.
            _ => FnSig::new([], self.renumber(body.return_ty())),
        }
    }

    /// Inside `impl<'a, T> Trait for &'a T`, it is known that `T: 'a`.
    pub fn assume_from_container(&mut self, member: DefId) {
        if let Some(block) = self.cx.container_of(member).filter(|it| it.as_impl().is_some()) {
            self.assume_impl_header(block.def);
        }
    }

    pub fn assume_impl_header(&mut self, block: DefId) {
        let header = self.cx.impl_trait_ref(block).map(|trait_ref| trait_ref.args);
        let header = header.unwrap_or_else(|| GenericArgs::of_types([self.cx.type_of(block)]));
        self.assume_signature(FnSig::new(header.types(), Ty::unit()));
    }

    /// Whoever called has proven that these types exist. Returns them normalized.
    pub fn assume_signature(&mut self, sig: FnSig) -> FnSig {
        let normalized = self.normalize(sig);
        for sig in [sig, normalized] {
            sig.inputs.iter().chain([sig.output]).for_each(|ty| self.assume_well_formed(ty));
        }
        normalized
    }

    fn enter_closure(&mut self, erased: Ty) -> FnSig {
        let closure = self.renumber(erased);
        self.free.outer = closure.free_regions();
        let TyKind::Closure(_, args) = closure.kind() else {
            base::bug!("`{closure}` is no closure")
        };
        let sig = self.infer.instantiate(ClosureArgs(args).sig(), traits::RegionKind::Inferred);
        let receiver = self.renumber(ClosureArgs(args).kind().receiver(Ty::unit()));
        let receiver = match receiver.kind() {
            TyKind::Ref(region, mutability, _) => Ty::new(TyKind::Ref(region, mutability, closure)),
            _ => closure,
        };
        let sig = FnSig::new([receiver, Ty::tuple(sig.inputs)], sig.output);
        self.free.per_call = sig.free_regions();
        self.free.per_call.retain(|region| !self.free.outer.contains(region));
        self.assume_signature(sig)
    }
}
