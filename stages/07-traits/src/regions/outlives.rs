//! What it means for a type to outlive a lifetime: everything inside it does.
//!
//! ```text
//! Vec<(&'1 str, T)>: 'a        =>        '1: 'a   and   T: 'a
//! ```
//!
//! Nobody can look inside `T`, so a bound must say that it outlives `'a`. For `T::Item<'1>` there
//! are three ways: a bound on it for that very `'1`, a bound in its trait, or `T` and `'1` both.

use base::HashMap;
use query::Cx;
use types::*;

use super::constraints::TypeTest;
use super::{Constraints, Rule};

/// The lifetimes that an associated or opaque type is declared to outlive.
pub fn declared_bounds(cx: &Cx, alias: Ty) -> Vec<Region> {
    let Some((def, args)) = alias.as_alias() else { return Vec::new() };
    let mut declared = Vec::new();
    for bound in crate::elaborate(cx, cx.item_bounds(def).substitute(args)) {
        // What outlives every lifetime outlives `'static`.
        if let PredicateKind::TypeOutlives(ty, shorter) = bound.instantiate(|_| Region::Static)
            && ty == alias
            && !declared.contains(&shorter)
        {
            declared.push(shorter);
        }
    }
    declared
}

impl Constraints<'_> {
    /// Adds `longer: shorter` for each part of `longer`.
    pub fn require_outlives(&mut self, longer: GenericArg, shorter: Region, rule: Rule) {
        if let GenericArg::Lifetime(longer) = longer {
            self.add(longer, shorter, rule);
            return;
        }
        for part in components(longer) {
            match part {
                GenericArg::Lifetime(region) => self.add(region, shorter, rule),
                GenericArg::Type(ty) => self.require_of_abstract_type(ty, shorter, rule),
                GenericArg::Const(_) => {}
            }
        }
    }

    fn require_of_args(&mut self, args: GenericArgs, shorter: Region, rule: Rule) {
        for part in components(args) {
            self.require_outlives(part, shorter, rule);
        }
    }

    /// There may be several ways for it to hold. If there is only one, that becomes a constraint.
    fn require_of_abstract_type(&mut self, ty: Ty, shorter: Region, rule: Rule) {
        let test = TypeTest { ty, shorter, cause: self.cause };
        let Some((_, args)) = ty.as_alias() else {
            self.type_tests.push(test);
            return;
        };
        if ty.has_escaping_regions() {
            self.require_of_args(args, shorter, rule);
            return;
        }

        // A `where` clause that only repeats the trait's own bound is no second way.
        let is_news = |(known, region)| !declared_bounds(self.cx, known).contains(&region);
        let is_assumed = self.free.bounds_of_similar(ty).any(is_news);
        match declared_bounds(self.cx, ty)[..] {
            ref declared if declared.contains(&Region::Static) => {}
            [only] if !is_assumed => self.add(only, shorter, rule),
            [] if !is_assumed => self.require_of_args(args, shorter, rule),
            // To choose now might ask more than is needed, so it is tested at the end.
            _ => self.type_tests.push(test),
        }
    }

    /// Whether the constraints so far show that an abstract type outlives `shorter`.
    pub fn type_outlives(&self, ty: Ty, shorter: Region) -> bool {
        let is_long_enough = |region| self.is_forced_to_outlive(region, shorter);
        if self.bounds_of(ty).into_iter().any(is_long_enough) {
            return true;
        }
        let Some((_, args)) = ty.as_alias() else {
            // A type parameter outlives whatever ends inside the body.
            return self.universal_bounds(shorter).is_empty();
        };
        components(args).into_iter().all(|part| match part {
            GenericArg::Lifetime(region) => is_long_enough(region),
            GenericArg::Type(part) => self.type_outlives(part, shorter),
            GenericArg::Const(_) => true,
        })
    }

    /// A test against a lifetime that ends inside the body can always be made to pass, by making
    /// other lifetimes longer. Without those constraints, the loans in them would end too soon.
    pub(super) fn satisfy_local_type_tests(&mut self) {
        let mut next = 0;
        while let Some(&TypeTest { ty, shorter, cause }) = self.type_tests.get(next) {
            next += 1;
            let Some((_, args)) = ty.as_alias() else { continue };
            if !self.universal_bounds(shorter).is_empty() || self.type_outlives(ty, shorter) {
                continue;
            }
            self.cause = cause;
            match self.bounds_of(ty).first() {
                Some(&bound) => self.add(bound, shorter, Rule::TypeBound),
                None => self.require_of_args(args, shorter, Rule::TypeBound),
            }
        }
    }

    /// The lifetimes that this very type is said to outlive, by a bound in scope or by its trait.
    fn bounds_of(&self, ty: Ty) -> Vec<Region> {
        let assumed = self.free.bounds_of_similar(ty);
        let assumed = assumed.filter_map(|(known, shorter)| self.apply_bound(known, shorter, ty));
        assumed.chain(declared_bounds(self.cx, ty)).collect()
    }

    /// What `known: shorter` says of `ty`. `T::Item<'static>: 'static` says nothing of `T::Item<'a>`,
    /// but `for<'x> T::Item<'x>: 'x` says that it outlives `'a`.
    fn apply_bound(&self, known: Ty, shorter: Region, ty: Ty) -> Option<Region> {
        let mut chosen = HashMap::default();
        for (written, actual) in known.free_regions().into_iter().zip(ty.free_regions()) {
            let wanted = if let Region::Bound { index, .. } = written {
                *chosen.entry(index).or_insert(actual)
            } else {
                written
            };
            if !self.are_forced_equal(wanted, actual) {
                return None;
            }
        }

        // What outlives a lifetime that can be chosen freely outlives `'static`.
        let Region::Bound { index, .. } = shorter else { return Some(shorter) };
        Some(chosen.get(&index).copied().unwrap_or(Region::Static))
    }
}
