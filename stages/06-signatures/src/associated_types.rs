//! Works out which trait `T::Item` belongs to.
//!
//! Name resolution cannot: the answer lies in the bounds on `T`, and in their supertraits.
//!
//! ```text
//! fn last<T: DoubleEndedIterator>(items: T) -> Option<T::Item>
//!
//! T: DoubleEndedIterator      has no `Item`, but its supertrait has:  <T as Iterator>::Item
//! ```

use base::{DefId, HirId, Symbol};
use hir::{HirLookups, QPath, Res};
use types::*;

use crate::errors;
use crate::{Omitted, TypeLowering};

/// Where the name of an associated type stands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Naming {
    /// `T::Name`.
    Path,
    /// `Trait<Name = u8>`.
    Constraint,
}

impl TypeLowering<'_> {
    /// `<T as Trait>::Name`.
    pub(crate) fn lower_qualified(
        &mut self,
        self_ty: &hir::Ty,
        path: &hir::Path,
        assoc: DefId,
        at: HirId,
    ) -> Ty {
        let of_trait = assoc.parent().expect("an associated type belongs to a trait");
        let trait_segment = path.segment_from_end(1);
        let name_segment = path.segment_from_end(0);
        if let Some(constraint) = trait_segment.and_then(|segment| segment.constraints.first()) {
            self.cx.emit(errors::constraint_outside_bound(constraint.item.id));
        }

        let self_arg = [self.lower_ty(self_ty).into()];
        let trait_args =
            self.lower_args(of_trait, trait_segment, &self_arg, at, Omitted::Defaulted);
        let args = self.lower_args(assoc, name_segment, &trait_args, at, Omitted::Defaulted);
        Ty::new(TyKind::Projection(assoc, args))
    }

    /// `T::Name` or `Self::Name`.
    pub(crate) fn lower_relative(
        &mut self,
        base: &hir::Ty,
        segment: &hir::PathSegment,
        at: HirId,
    ) -> Ty {
        let self_ty = self.lower_ty(base);
        let implemented = self.trait_of_enclosing_impl(base);
        let traits = if let Some(implemented) = implemented {
            vec![implemented]
        } else if let TyKind::Param(param) = self_ty.kind() {
            let bounds = self.cx.bounds_naming(self.item, param.index, segment.name);
            bounds.iter().filter_map(Predicate::as_trait).collect()
        } else if self_ty.kind() == TyKind::Error {
            return self_ty;
        } else {
            // `String::Target` would take a search through all impls, and a new one could break it.
            return self.error(errors::unclear_associated_type(segment.name, at));
        };
        let Some((assoc, args)) = self.lower_associated(&traits, segment, Naming::Path) else {
            return Ty::error();
        };

        // Only a body can infer a lifetime that is left out, or that a bound has `for<'a>`.
        if !self.is_in_body() {
            if self.omits_lifetimes(assoc, segment) {
                return self.error(errors::associated_type_needs_lifetimes(segment));
            }
            if has_faulty_lifetime(implemented, segment) {
                return Ty::error();
            }
            if args.has_erased_regions() {
                let error = errors::associated_type_for_each_lifetime(self_ty, segment.name, at);
                return self.error(error);
            }
        }
        self.lint_variant_of_same_name(self_ty, segment.name, at);
        Ty::new(TyKind::Projection(assoc, args))
    }

    /// The trait that is being implemented, if `base` is the `Self` of an impl of one.
    fn trait_of_enclosing_impl(&self, base: &hir::Ty) -> Option<TraitRef> {
        let hir::TyKind::Path(QPath::Resolved(_, path)) = &base.kind else { return None };
        let Res::SelfAlias(def) = path.res else { return None };
        if self.cx.item(def).as_impl().is_some() { self.cx.impl_trait_ref(def) } else { None }
    }

    /// `Self::Error` in an impl for `enum Reply { Error }`.
    fn lint_variant_of_same_name(&self, self_ty: Ty, name: Symbol, at: HirId) {
        let TyKind::Adt(def, _) = self_ty.kind() else { return };
        let item = self.cx.item(def);
        let hir::ItemKind::Adt(hir::Adt { kind: AdtKind::Enum, variants }) = &item.kind else {
            return;
        };
        if variants.iter().any(|variant| variant.def.name() == name) {
            self.cx.emit(errors::type_or_variant(self_ty, name, at));
        }
    }

    fn omits_lifetimes(&self, assoc: DefId, segment: &hir::PathSegment) -> bool {
        self.cx.generics_of(assoc).own_params().iter().any(GenericParam::is_lifetime)
            && !segment.args.iter().any(|arg| matches!(arg, hir::GenericArg::Lifetime(_)))
    }

    /// Finds the associated type that `segment` names in `traits` or their supertraits.
    pub(crate) fn lower_associated(
        &mut self,
        traits: &[TraitRef],
        segment: &hir::PathSegment,
        naming: Naming,
    ) -> Option<(DefId, GenericArgs)> {
        let name = segment.name;
        let mut found = Vec::new();
        for &trait_ref in traits {
            self.find_declarations(trait_ref, name, &mut found);
        }
        // In `Trait<Name = u8>`, the trait's own type hides those of its supertraits.
        if naming == Naming::Constraint
            && found.first().is_some_and(|(assoc, _)| assoc.parent() == Some(traits[0].def))
        {
            found.truncate(1);
        }

        match found[..] {
            [(assoc, trait_args)] => {
                let args = self.lower_args(
                    assoc,
                    Some(segment),
                    &trait_args,
                    segment.id,
                    Omitted::Defaulted,
                );
                return Some((assoc, args));
            }
            [] => self.cx.emit(errors::no_associated_type(segment)),
            [_, _, ..] => self.cx.emit(errors::several_associated_types(segment, naming)),
        }
        None
    }

    /// Adds each type called `name` in a trait and its supertraits, with its own trait's arguments.
    fn find_declarations(
        &self,
        trait_ref: TraitRef,
        name: Symbol,
        found: &mut Vec<(DefId, GenericArgs)>,
    ) {
        if let Some(member) = self.cx.item(trait_ref.def).member(name, true) {
            // Two traits may have one supertrait in common.
            let same = |&(def, args): &(DefId, GenericArgs)| {
                def == member.def && args.erase_regions() == trait_ref.args.erase_regions()
            };
            if !found.iter().any(same) {
                found.push((member.def, trait_ref.args));
            }
        }

        let bounds_on_self = self.cx.bounds_naming(trait_ref.def, 0, name);
        for supertrait in bounds_on_self.iter().filter_map(Predicate::as_trait) {
            // The trait itself is among the bounds on its `Self`, and a cycle has been reported.
            let leads_back = self.cx.supertrait_defs(supertrait.def).contains(&trait_ref.def);
            if !leads_back {
                self.find_declarations(supertrait.substitute(trait_ref.args), name, found);
            }
        }
    }
}

/// In a signature, a lifetime that is missing or undeclared has been reported, and is left to inference.
fn has_faulty_lifetime(implemented: Option<TraitRef>, segment: &hir::PathSegment) -> bool {
    implemented.is_some_and(|header| header.has_erased_regions())
        || segment.args.contains(&hir::GenericArg::Lifetime(hir::Lifetime::Infer))
}
