//! Lowers `dyn Trait + Send + 'a`.
//!
//! The bounds are lowered as for any type, with a stand-in for the unknown `Self`, and then
//! sorted into one principal trait, its associated types, auto traits and a lifetime.

use base::{DefId, Diagnostic, HirId};
use hir::{DefKind, HirLookups, LangItem};
use types::*;

use crate::TypeLowering;

impl TypeLowering<'_> {
    /// `defaults` are what the surroundings offer as the object's lifetime, if neither the bounds nor
    /// the trait name one.
    pub(crate) fn lower_dyn(
        &mut self,
        bounds: &[hir::Bound],
        defaults: &[Region],
        at: HirId,
    ) -> Ty {
        let (erased_self, mut region, mut implied) = (Ty::never(), None, Vec::new());
        let (mut principals, mut auto_traits, mut projections) = (vec![], vec![], vec![]);
        for predicate in self.lower_bounds(erased_self, bounds) {
            match predicate.0 {
                PredicateKind::Trait(bound) if self.cx.is_auto_trait(bound.def) => {
                    auto_traits.push(bound.def)
                }
                PredicateKind::Trait(bound) => principals.push(bound),
                PredicateKind::Projection { assoc, .. }
                    if projections.iter().any(|it: &DynProjection| it.assoc == assoc) =>
                {
                    return self.error(Diagnostic::coded(
                        "E0719",
                        at,
                        format!("`{}` is given twice", assoc.name()),
                    ));
                }
                PredicateKind::TypeOutlives(..) if region.is_some() => {
                    return self.error(Diagnostic::coded(
                        "E0226",
                        at,
                        "a `dyn` type has only one lifetime",
                    ));
                }
                PredicateKind::Projection { assoc, ty, .. } => {
                    projections.push(DynProjection { assoc, ty });
                }
                PredicateKind::TypeOutlives(_, written) => region = Some(Binder(written).erased()),
                PredicateKind::RegionOutlives(..) => {}
            }
        }
        if let [_, second, ..] = principals[..] {
            let message = format!("`{}` cannot be a second trait of one `dyn`", second.def.name());
            let error = Diagnostic::coded("E0225", at, message);
            return self
                .error(error.note("an object has one vtable; only auto traits can be added"));
        }
        let principal = principals.first().copied();
        if principal.is_none() && auto_traits.is_empty() {
            if bounds.iter().any(|bound| matches!(bound, hir::Bound::Trait(_))) {
                return Ty::error();
            }
            return self.error(Diagnostic::coded("E0224", at, "a `dyn` type needs a trait"));
        }
        if let Some(principal) = principal {
            if principal.args.types().skip(1).any(|arg| arg == erased_self) {
                let message = format!(
                    "an argument of `{}` defaults to `Self`, which a `dyn` does not know",
                    principal.def.name()
                );
                return self.error(Diagnostic::coded("E0393", at, message));
            }
            self.add_implied(principal, &mut projections, &mut implied, 0);
            if let Some(missing) = self.unspecified_type(principal.def, &projections) {
                let message = format!("this `dyn` must say what `{}` is", missing.name());
                return self.error(Diagnostic::coded("E0191", at, message));
            }
        }
        auto_traits.sort_by_key(DefId::to_string);
        auto_traits.dedup();
        projections.sort_by_key(|projection| projection.assoc.to_string());
        let bounds = DynTy {
            principal: principal.map(|principal| principal.def),
            args: principal.iter().flat_map(|principal| principal.args.iter().skip(1)).collect(),
            projections: List::new(projections),
            auto_traits: List::new(auto_traits),
        };
        match region.map_or_else(|| unwritten_lifetime(&implied, defaults), Ok) {
            Ok(region) => Ty::new(TyKind::Dyn(Binder(bounds), region)),
            Err("E0228") if self.inference.is_some() => {
                Ty::new(TyKind::Dyn(Binder(bounds), Region::Erased))
            }
            Err(code) => {
                let error = Diagnostic::coded(code, at, "this `dyn` could have several lifetimes");
                self.error(error.help("write the one that you mean, as in `dyn Trait + 'a`"))
            }
        }
    }

    /// `Ref<'a, T: 'a>` makes `Ref<'a, dyn Trait>` mean `dyn Trait + 'a`, as `&'a` does.
    pub(crate) fn object_lifetimes(
        &self,
        of: DefId,
        param: &GenericParam,
        earlier: &[GenericArg],
    ) -> Vec<Region> {
        let (item, generics) = (self.cx.item(self.cx.owner_of(of)), self.cx.generics_of(of));
        let regions = crate::predicates::bounds_on(&item, param).filter_map(|bound| {
            let hir::Bound::Outlives(hir::Lifetime::Param(lifetime)) = bound else { return None };
            match earlier.get(generics.params.iter().position(|it| it.def == *lifetime)?)? {
                GenericArg::Lifetime(region) => Some(*region),
                _ => None,
            }
        });
        regions.collect()
    }

    /// `trait Bytes: Iterator<Item = u8>` gives `dyn Bytes` an `Item` that nobody has to write,
    /// and `trait Any: 'static` gives `dyn Any` its lifetime.
    fn add_implied(
        &self,
        of: TraitRef,
        projections: &mut Vec<DynProjection>,
        regions: &mut Vec<Region>,
        depth: usize,
    ) {
        if depth > self.cx.supertrait_defs(of.def).len() + 64 {
            return;
        }
        for predicate in self.cx.super_predicates_of(of.def) {
            // The predicate's own `for<..>` joins that of the object.
            match predicate.substitute_bound(Binder(of.args)).0 {
                PredicateKind::Trait(supertrait) => {
                    self.add_implied(supertrait, projections, regions, depth + 1);
                }
                PredicateKind::TypeOutlives(_, region) if self.is_fixed(region) => {
                    regions.push(region)
                }
                PredicateKind::Projection { assoc, ty, .. }
                    if projections.iter().all(|known| known.assoc != assoc) =>
                {
                    projections.push(DynProjection { assoc, ty });
                }
                _ => {}
            }
        }
    }

    /// In a signature, a lifetime that each call chooses is not one that a trait can imply.
    fn is_fixed(&self, region: Region) -> bool {
        let Region::Param(param) = region else { return region == Region::Static };
        let kind =
            self.cx.generics_of(self.item).params.get(param.index as usize).map(|it| it.kind);
        self.inference.is_some() || kind != Some(GenericParamKind::Lifetime { late_bound: true })
    }

    /// An associated type that the object's methods may use, and that the bounds leave open.
    fn unspecified_type(&self, principal: DefId, projections: &[DynProjection]) -> Option<DefId> {
        let sized = self.cx.lang_item(LangItem::Sized);
        let needs_sized_self = |assoc: DefId| {
            let on_self = |bound: TraitRef| {
                bound.self_ty() == self.cx.generics_of(assoc).identity().type_at(0)
            };
            let mut bounds = self.cx.predicates_of(assoc).iter().filter_map(Predicate::as_trait);
            bounds.any(|bound| bound.def == sized && on_self(bound))
        };
        let traits = self.cx.supertrait_defs(principal).iter();
        traits
            .flat_map(|def| self.cx.item(def).members().to_vec())
            .filter(|member| member.kind == DefKind::AssocTy)
            .map(|member| member.def)
            // A generic one rules `dyn` out altogether, which is reported later.
            .filter(|&assoc| self.cx.generics_of(assoc).own_params().is_empty())
            .find(|&assoc| projections.iter().all(|p| p.assoc != assoc) && !needs_sized_self(assoc))
    }
}

/// What the trait implies comes before the default. The error is the code for an unclear choice.
fn unwritten_lifetime(implied: &[Region], defaults: &[Region]) -> Result<Region, &'static str> {
    let (choices, code) = if implied.is_empty() { (defaults, "E0228") } else { (implied, "E0227") };
    match choices {
        _ if implied.contains(&Region::Static) => Ok(Region::Static),
        [first, rest @ ..] if rest.iter().all(|it| it == first) => Ok(*first),
        _ => Err(code),
    }
}
