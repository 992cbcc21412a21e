//! Lowers `dyn Trait + Send + 'a`.
//!
//! The bounds are lowered as for any type, with a stand-in for the unknown `Self`, and then
//! sorted into one principal trait, its associated types, auto traits and a lifetime.
//!
//! ```text
//! dyn Iterator<Item = u8> + Send + 'a
//!
//! lowered      !: Iterator     <! as Iterator>::Item == u8     !: Send        !: 'a
//! sorted       principal       associated type                 auto trait     lifetime
//! ```

use base::{DefId, Diagnostic, HirId};
use hir::{DefKind, HirLookups, LangItem};
use types::*;

use crate::{TypeLowering, errors};

/// Supertraits that go this much deeper than their number are a cycle, which is reported elsewhere.
const EXTRA_DEPTH: usize = 64;

/// The bounds of a `dyn`, sorted by their kind.
#[derive(Default)]
struct ObjectParts {
    principal: Option<TraitRef>,
    auto_traits: Vec<DefId>,
    projections: Vec<DynProjection>,
    written_lifetime: Option<Region>,
    /// The lifetimes that the principal trait is declared to outlive.
    implied_lifetimes: Vec<Region>,
}

impl ObjectParts {
    fn gives(&self, assoc: DefId) -> bool {
        self.projections.iter().any(|projection| projection.assoc == assoc)
    }

    /// `dyn Send + Sync` and `dyn Sync + Send` are one type, so each list is put in order.
    fn into_bounds(mut self) -> DynTy {
        self.auto_traits.sort_by_key(DefId::to_string);
        self.auto_traits.dedup();
        self.projections.sort_by_key(|projection| projection.assoc.to_string());
        DynTy {
            principal: self.principal.map(|principal| principal.def),
            args: self
                .principal
                .iter()
                .flat_map(|principal| principal.args.iter().skip(1))
                .collect(),
            projections: List::new(self.projections),
            auto_traits: List::new(self.auto_traits),
        }
    }
}

/// Takes the place of `Self` in the bounds.
fn stand_in() -> Ty {
    Ty::never()
}

impl TypeLowering<'_> {
    /// `defaults` are what the surroundings offer as the object's lifetime, if neither the bounds nor
    /// the trait name one.
    pub(crate) fn lower_dyn(
        &mut self,
        bounds: &[hir::Bound],
        defaults: &[Region],
        at: HirId,
    ) -> Ty {
        self.try_lower_dyn(bounds, defaults, at).unwrap_or_else(|error| self.error(error))
    }

    fn try_lower_dyn(
        &mut self,
        bounds: &[hir::Bound],
        defaults: &[Region],
        at: HirId,
    ) -> Result<Ty, Diagnostic> {
        let predicates = self.lower_bounds(stand_in(), bounds);
        let mut parts = self.sort_bounds(predicates, at)?;

        if let Some(principal) = parts.principal {
            self.complete_principal(principal, &mut parts, at)?;
        } else if parts.auto_traits.is_empty() {
            // If a trait is written, name resolution has failed to find it, and has said so.
            let names_a_trait = bounds.iter().any(|bound| matches!(bound, hir::Bound::Trait(_)));
            return if names_a_trait {
                Ok(Ty::error())
            } else {
                Err(errors::object_without_trait(at))
            };
        }

        let region = self.choose_lifetime(&parts, defaults, at)?;
        Ok(Ty::new(TyKind::Dyn(Binder(parts.into_bounds()), region)))
    }

    /// There may be any number of auto traits, but of everything else only one.
    fn sort_bounds(
        &self,
        predicates: Vec<Predicate>,
        at: HirId,
    ) -> Result<ObjectParts, Diagnostic> {
        let mut parts = ObjectParts::default();
        let mut principals = Vec::new();
        for Binder(predicate) in predicates {
            match predicate {
                PredicateKind::Trait(bound) if self.cx.is_auto_trait(bound.def) => {
                    parts.auto_traits.push(bound.def)
                }
                PredicateKind::Trait(bound) => principals.push(bound),
                PredicateKind::Projection { assoc, .. } if parts.gives(assoc) => {
                    return Err(errors::object_type_given_twice(assoc, at));
                }
                PredicateKind::Projection { assoc, ty, .. } => {
                    parts.projections.push(DynProjection { assoc, ty })
                }
                PredicateKind::TypeOutlives(..) if parts.written_lifetime.is_some() => {
                    return Err(errors::object_with_second_lifetime(at));
                }
                PredicateKind::TypeOutlives(_, written) => {
                    parts.written_lifetime = Some(Binder(written).erased())
                }
                PredicateKind::RegionOutlives(..) | PredicateKind::ConstHasType(..) => {}
            }
        }

        if let [_, second, ..] = principals[..] {
            return Err(errors::object_with_second_trait(second.def, at));
        }
        Ok(ObjectParts { principal: principals.first().copied(), ..parts })
    }

    /// The type behind a `dyn` is forgotten, so the `dyn` itself must say all that a caller needs.
    fn complete_principal(
        &self,
        principal: TraitRef,
        parts: &mut ObjectParts,
        at: HirId,
    ) -> Result<(), Diagnostic> {
        if principal.args.types().skip(1).any(|arg| arg == stand_in()) {
            return Err(errors::object_argument_is_self(principal.def, at));
        }
        if CallTrait::named(self.cx, principal.def).is_some_and(|call| call.is_async) {
            return Err(errors::object_of_async_closure(principal.def, at));
        }
        self.add_implied(principal, parts, 0);
        match self.unspecified_type(principal.def, parts) {
            Some(missing) => Err(errors::object_type_not_given(missing, at)),
            None => Ok(()),
        }
    }

    /// `trait Bytes: Iterator<Item = u8>` gives `dyn Bytes` an `Item` that nobody has to write,
    /// and `trait Any: 'static` gives `dyn Any` its lifetime.
    fn add_implied(&self, of: TraitRef, parts: &mut ObjectParts, depth: usize) {
        if depth > self.cx.supertrait_defs(of.def).len() + EXTRA_DEPTH {
            return;
        }
        for predicate in self.cx.super_predicates_of(of.def) {
            // The predicate's own `for<..>` joins that of the object.
            match predicate.substitute_bound(Binder(of.args)).0 {
                PredicateKind::Trait(supertrait) => self.add_implied(supertrait, parts, depth + 1),
                PredicateKind::Projection { assoc, ty, .. } if !parts.gives(assoc) => {
                    parts.projections.push(DynProjection { assoc, ty });
                }
                PredicateKind::TypeOutlives(_, region) if self.is_fixed(region) => {
                    parts.implied_lifetimes.push(region);
                }
                PredicateKind::Projection { .. }
                | PredicateKind::TypeOutlives(..)
                | PredicateKind::RegionOutlives(..)
                | PredicateKind::ConstHasType(..) => {}
            }
        }
    }

    /// In a signature, a lifetime that each call chooses is not one that a trait can imply.
    fn is_fixed(&self, region: Region) -> bool {
        let Region::Param(param) = region else { return region == Region::Static };
        let generics = self.cx.generics_of(self.item);
        let is_late_bound =
            generics.params.get(param.index as usize).is_some_and(GenericParam::is_late_bound);
        self.is_in_body() || !is_late_bound
    }

    /// An associated type that the object's methods may use, and that the bounds leave open.
    fn unspecified_type(&self, principal: DefId, parts: &ObjectParts) -> Option<DefId> {
        for of_trait in self.cx.supertrait_defs(principal) {
            for &hir::AssocItem { def, kind, .. } in self.cx.item(of_trait).members() {
                if kind != DefKind::AssocTy || parts.gives(def) {
                    continue;
                }
                // A generic one rules `dyn` out altogether, which is reported later.
                let is_generic = !self.cx.generics_of(def).own_params().is_empty();
                if !is_generic && !self.says_self_is_sized(def) {
                    return Some(def);
                }
            }
        }
        None
    }

    /// `type Owned where Self: Sized;` does not exist for a `dyn`.
    fn says_self_is_sized(&self, assoc: DefId) -> bool {
        let self_ty = self.cx.generics_of(assoc).identity().type_at(0);
        let sized = TraitRef::new(self.cx.lang_item(LangItem::Sized), [self_ty]);
        self.cx.predicates_of(assoc).contains(&sized.into())
    }

    /// The lifetime that is written, or else what the trait implies, or else the default.
    fn choose_lifetime(
        &self,
        parts: &ObjectParts,
        defaults: &[Region],
        at: HirId,
    ) -> Result<Region, Diagnostic> {
        if let Some(written) = parts.written_lifetime {
            return Ok(written);
        }

        let implied = &parts.implied_lifetimes;
        if implied.contains(&Region::Static) {
            return Ok(Region::Static);
        }
        if !implied.is_empty() {
            return only_choice(implied).ok_or_else(|| errors::trait_implies_several_lifetimes(at));
        }

        match only_choice(defaults) {
            Some(default) => Ok(default),
            None if self.is_in_body() => Ok(Region::Erased),
            None => Err(errors::several_default_lifetimes(at)),
        }
    }

    /// `Ref<'a, T: 'a>` makes `Ref<'a, dyn Trait>` mean `dyn Trait + 'a`, as `&'a` does. `earlier` are
    /// the arguments of `of` that come before the one for `param`.
    pub(crate) fn object_lifetimes(
        &self,
        of: DefId,
        param: &GenericParam,
        earlier: &[GenericArg],
    ) -> Vec<Region> {
        let item = self.cx.item(self.cx.owner_of(of));
        let generics = self.cx.generics_of(of);
        let regions = crate::predicates::bounds_on(&item, param).filter_map(|bound| {
            let &hir::Bound::Outlives(hir::Lifetime::Param(lifetime)) = bound else { return None };
            let position = generics.params.iter().position(|other| other.def == lifetime)?;
            let &GenericArg::Lifetime(region) = earlier.get(position)? else { return None };
            Some(region)
        });
        regions.collect()
    }
}

/// The lifetime that all of these are, if there is one.
fn only_choice(regions: &[Region]) -> Option<Region> {
    let (&first, rest) = regions.split_first()?;
    rest.iter().all(|&other| other == first).then_some(first)
}
