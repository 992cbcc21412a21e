//! Finds the bound that keeps a member from a type, and a way to meet it.
//!
//! ```text
//! point.clone()           =>      #[derive(Clone)] struct Point
//! by_point.get(&point)    =>      #[derive(PartialEq, Eq, Hash)] struct Point
//! ```

use base::{DefId, IndexSet, Suggestion, Symbol};
use hir::{HirLookups, HirQueries};
use traits::Certainty;
use traits::suggestions::{supply_traits, with_itself};
use types::*;

use super::behind_references;
use crate::checker::Checker;
use crate::errors::help;

impl Checker<'_> {
    /// An impl of the type's own has the member, but asks something of the type's arguments.
    pub(super) fn meet_bounds_of_impl(&mut self, ty: Ty, name: Symbol) -> Option<Suggestion> {
        let cx = self.cx;
        let impls = cx.impls_of(None);
        let blocks = impls.with_head(Some(ty.head()?)).iter().copied();
        let mut with_it = blocks.filter(|&block| cx.item(block).member(name, false).is_some());
        let mut unmet = with_it.find_map(|block| self.unmet_bounds(block, ty))?;

        let first = *unmet.first()?;
        unmet.retain(|bound| bound.self_ty() == first.self_ty());
        let fix = supply_traits(&mut self.infer, self.owner, &unmet);
        Some(help::meet_bound(name, first, fix))
    }

    /// The bounds of the impl `block` that fail for `ty`. `None` if it is for another type.
    fn unmet_bounds(&mut self, block: DefId, ty: Ty) -> Option<Vec<TraitRef>> {
        let cx = self.cx;
        self.infer.probe(|infer| {
            let args = infer.fresh_args(block);
            infer.unify(cx.type_of(block).substitute(args).erase_all_regions(), ty).ok()?;
            let bounds = infer.resolve(cx.predicates_of(block).substitute(args));
            let bounds =
                bounds.iter().filter_map(|bound| bound.as_trait().map(Foldable::erase_all_regions));
            Some(
                bounds
                    .filter(|&bound| {
                        !bound.has_infer() && infer.evaluate_trait(bound) == Certainty::No
                    })
                    .collect(),
            )
        })
    }

    /// A derive or a bound, if only one trait has a member of this name. Ours hide the library's.
    pub(super) fn supply_trait_with(&mut self, ty: Ty, name: Symbol) -> Option<Suggestion> {
        let cx = self.cx;
        let mut candidates: Vec<DefId> = self.all_traits().into_iter().collect();
        candidates.retain(|&def| cx.item(def).member(name, false).is_some());
        if candidates.iter().any(|&def| cx.is_local(def)) {
            candidates.retain(|&def| cx.is_local(def));
        }
        let [mut only] = candidates[..] else { return None };
        if only.name() == "ToString" {
            only = self.library_trait("Display")?;
        }

        // What a parameter of the trait should be is anyone's guess, unless it has a default.
        if !cx.generics_of(only).params[1..].iter().all(|param| param.has_default) {
            return None;
        }

        // A `Vec<Point>` can be cloned once a `Point` can.
        let ty = behind_references(ty);
        let mut subjects = vec![ty];
        if let TyKind::Adt(_, args) = ty.kind()
            && cx.impls_of(Some(only)).with_head(ty.head()).iter().next().is_some()
        {
            subjects.extend(args.types());
        }
        subjects.retain(|&subject| !self.may_hold(with_itself(cx, only, subject)));
        subjects.into_iter().find_map(|subject| self.supply_trait(with_itself(cx, only, subject)))
    }

    /// Every trait of this crate, and those of others that have an impl.
    pub(super) fn all_traits(&self) -> IndexSet<DefId> {
        let cx = self.cx;
        let owners = cx.owners(cx.local_crate());
        let mut traits: IndexSet<DefId> =
            owners.iter().copied().filter(|&def| cx.item(def).as_trait().is_some()).collect();
        for krate in cx.all_crates() {
            traits.extend(cx.impls_by_trait(krate).by_trait.keys().flatten());
        }
        traits
    }
}
