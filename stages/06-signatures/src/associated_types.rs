//! Works out which trait `T::Item` belongs to.
//!
//! Name resolution cannot: the answer lies in the bounds on `T`, and in their supertraits.

use base::{DefId, Diagnostic, HirId, Symbol};
use hir::{HirLookups, QPath, Res};
use types::*;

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
        if let Some(constraint) = path.segment_from_end(1).and_then(|it| it.constraints.first()) {
            let message = "an associated type can be given only in a bound";
            self.error(Diagnostic::coded("E0229", constraint.item.id, message));
        }
        let self_arg = [self.lower_ty(self_ty).into()];
        let trait_args =
            self.lower_args(of_trait, path.segment_from_end(1), &self_arg, at, Omitted::Defaulted);
        let args =
            self.lower_args(assoc, path.segment_from_end(0), &trait_args, at, Omitted::Defaulted);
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
        let own_impl = match &base.kind {
            hir::TyKind::Path(QPath::Resolved(_, hir::Path { res: Res::SelfAlias(def), .. })) => {
                self.cx.item(*def).as_impl().and_then(|_| self.cx.impl_trait_ref(*def))
            }
            _ => None,
        };
        let traits: Vec<TraitRef> = match (own_impl, self_ty.kind()) {
            (Some(trait_ref), _) => vec![trait_ref],
            (None, TyKind::Param(param)) => {
                let bounds = self.cx.bounds_naming(self.item, param.index, segment.name);
                bounds.iter().filter_map(Predicate::as_trait).collect()
            }
            (None, TyKind::Error) => return self_ty,
            (None, _) => return self.ambiguous_associated_type(segment.name, at),
        };
        match self.lower_associated(&traits, segment, Naming::Path) {
            Some((assoc, _))
                if self.inference.is_none() && self.omits_lifetimes(assoc, segment) =>
            {
                let message = format!("`{}` needs its lifetime arguments", segment.name);
                self.error(Diagnostic::coded("E0107", segment.id, message))
            }
            // A bound with `for<'a>` has lost its lifetime by now, and only a body can infer one.
            Some((_, args)) if args.has_erased_regions() && self.inference.is_none() => {
                let message = format!("there is a `{}` for each lifetime", segment.name);
                let help = format!("choose one with `<{self_ty} as Trait<'a>>::{}`", segment.name);
                self.error(Diagnostic::coded("E0212", at, message).help(help))
            }
            Some((assoc, args)) => {
                self.lint_variant_of_same_name(self_ty, segment.name, at);
                Ty::new(TyKind::Projection(assoc, args))
            }
            None => Ty::error(),
        }
    }

    /// `Self::Error` in an impl for `enum Reply { Error }`.
    fn lint_variant_of_same_name(&self, self_ty: Ty, name: Symbol, at: HirId) {
        let TyKind::Adt(def, _) = self_ty.kind() else { return };
        let item = self.cx.item(def);
        let hir::ItemKind::Adt(hir::Adt { kind: AdtKind::Enum, variants }) = &item.kind else {
            return;
        };
        if variants.iter().any(|variant| variant.def.name() == name) {
            let message =
                format!("`{name}` is both an associated type and a variant of `{self_ty}`");
            let lint = Diagnostic::lint("ambiguous_associated_items", at, message);
            self.cx.emit(lint.help(format!("write `<Self as Trait>::{name}`")));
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
        let error = match found[..] {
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
            [] => Diagnostic::coded("E0220", segment.id, format!("no bound has a type `{name}`")),
            _ => Diagnostic::coded(
                if naming == Naming::Path { "E0221" } else { "E0222" },
                segment.id,
                format!("several bounds have a type `{name}`"),
            )
            .help(format!("choose one with `<Type as Trait>::{name}`")),
        };
        self.cx.emit(error);
        None
    }

    fn find_declarations(
        &self,
        trait_ref: TraitRef,
        name: Symbol,
        found: &mut Vec<(DefId, GenericArgs)>,
    ) {
        if let Some(member) = self.cx.item(trait_ref.def).member(name, true) {
            let same = |&(def, args): &(DefId, GenericArgs)| {
                def == member.def && args.erase_regions() == trait_ref.args.erase_regions()
            };
            if !found.iter().any(same) {
                found.push((member.def, trait_ref.args));
            }
        }
        let bounds = self.cx.bounds_naming(trait_ref.def, 0, name);
        let supertraits = bounds.iter().filter_map(Predicate::as_trait);
        // The trait itself is among the bounds on its `Self`, and a cycle has been reported.
        for supertrait in
            supertraits.filter(|s| !self.cx.supertrait_defs(s.def).contains(&trait_ref.def))
        {
            self.find_declarations(supertrait.substitute(trait_ref.args), name, found);
        }
    }

    pub(crate) fn ambiguous_associated_type(&self, name: Symbol, at: HirId) -> Ty {
        let error = Diagnostic::coded("E0223", at, format!("it is unclear which `{name}` this is"));
        self.error(
            error.help(format!("name both the type and the trait: `<Type as Trait>::{name}`")),
        )
    }
}
