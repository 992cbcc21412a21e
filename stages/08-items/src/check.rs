//! One set of things that must hold, under one set of assumptions.
//!
//! ```text
//! fn empty<T: Copy>() -> Set<T>       assumes   T: Copy
//!                                     requires  that `Set<T>` exists, so T: Ord
//!                                     reports   `T` does not implement `Ord`
//! ```

use base::{DefId, HashSet, HirId};
use hir::{HirLookups, ItemKind, LangItem};
use query::Cx;
use traits::regions::{Constraints, Unmet};
use traits::well_formed::has_errors;
use types::*;

use crate::{errors, suggestions};

pub(crate) struct Check<'cx> {
    pub cx: &'cx Cx,
    pub constraints: Constraints<'cx>,
    /// Where an error about lifetimes goes, if not where the requirement arose.
    lifetimes_at: Option<HirId>,
}

impl<'cx> Check<'cx> {
    /// Assumes nothing yet. Errors are at `item` unless they are said to be elsewhere.
    pub fn new(cx: &'cx Cx, item: DefId) -> Check<'cx> {
        Check {
            cx,
            constraints: Constraints::new(cx, HirId::of_owner(item).into()),
            lifetimes_at: None,
        }
    }

    /// Assumes what every user of the item has proven.
    pub fn inside(cx: &'cx Cx, item: DefId) -> Check<'cx> {
        let mut check = Check::new(cx, item);
        let constraints = &mut check.constraints;
        match cx.item(item).kind {
            ItemKind::Adt(_) => {
                constraints.assume(cx.predicates_of(item).iter().chain(cx.outlives_of(item)));
            }
            ItemKind::Fn(_) => {
                constraints.assume_surroundings(item);
                constraints.assume_normalized_types_exist(cx.fn_sig(item).types());
            }
            ItemKind::Module(_)
            | ItemKind::Const(_)
            | ItemKind::Static { .. }
            | ItemKind::Type { .. }
            | ItemKind::Trait(_)
            | ItemKind::Impl(_)
            | ItemKind::Opaque(..)
            | ItemKind::AnonConst(_) => constraints.assume_surroundings(item),
        }
        check
    }

    pub fn require(&mut self, predicate: Predicate, at: HirId) {
        self.constraints.at(at).prove([predicate]);
    }

    /// Requires a trait with no parameters.
    pub fn require_marker(&mut self, ty: Ty, marker: LangItem, at: HirId) {
        self.require(TraitRef::new(self.cx.lang_item(marker), [ty]).into(), at);
    }

    /// Requires that the type which `written` stands for can exist: `Vec<str>` cannot.
    pub fn require_well_formed(&mut self, written: Ty, at: HirId) {
        traits::well_formed::check_objects(self.cx, written, at);
        let normalized = self.constraints.at(at).normalize(written);
        self.constraints.require_well_formed(normalized);
    }

    /// An associated type lacks a `where` clause as a whole, and not at one part of it.
    pub fn blame_lifetimes_on(&mut self, item: DefId) {
        self.lifetimes_at = Some(HirId::of_owner(item));
    }

    /// The first of these that does not follow from the assumptions. Nothing may have failed before.
    pub fn first_unproven<T: Copy>(
        &mut self,
        subjects: impl IntoIterator<Item = T>,
        predicate_of: impl Fn(T) -> Predicate,
    ) -> Option<T> {
        subjects.into_iter().find(|&subject| {
            self.constraints.prove([predicate_of(subject)]);
            !self.constraints.unsolved.is_empty() || !self.unmet().is_empty()
        })
    }

    /// What has been required of lifetimes so far, and is not known.
    pub fn unmet(&mut self) -> Vec<Unmet> {
        self.constraints.complete();
        self.constraints.unmet()
    }

    /// Reports what does not hold. A missing impl comes first, as it may be why a lifetime is wrong.
    pub fn report(mut self) {
        let unmet = self.unmet();
        let Constraints { infer, unsolved, gap, .. } = &mut self.constraints;
        for (unsolved, at) in unsolved.iter() {
            let at = unsolved.obligation.origin.map_or(*at, Into::into);
            let fix = suggestions::mend_obligation(infer, &unsolved.obligation, at.node);
            traits::errors::report_unsolved_at(infer, unsolved, at, fix);
        }

        if unsolved.is_empty() {
            // One lifetime at one place gets one error, however many others it fails to outlive.
            let mut reported = HashSet::default();
            for mut unmet in unmet {
                if let Some(item) = self.lifetimes_at {
                    unmet.cause.origin = item.into();
                }
                if reported.insert((unmet.cause.origin, unmet.longer)) {
                    self.cx.emit(errors::unmet(infer, &unmet));
                }
            }
        }

        if let Some((what, _)) = gap
            && !has_errors(self.cx)
        {
            base::bug!("the check of an item should account for all of it, but {what}");
        }
    }
}
