//! The lifetimes that the caller chooses, and what is known about them.
//!
//! A *free* region outlasts the whole body. The body must work for every choice of them, so it may
//! rely on `'a: 'b` only if the signature says or implies it.

use base::IndexSet;
use types::*;

use super::graph::reached_from;

#[derive(Default)]
pub struct FreeRegions {
    /// In a closure or a `const` block: the lifetimes that the enclosing body will choose.
    pub outer: Vec<Region>,
    /// In a closure: those that each call chooses.
    pub per_call: Vec<Region>,
    /// In each pair, the first outlives the second.
    lifetimes: IndexSet<(Region, Region)>,
    /// The same for types that cannot be taken apart. A bound lifetime here stands for any.
    types: IndexSet<(Ty, Region)>,
}

impl FreeRegions {
    pub fn contains(&self, region: Region) -> bool {
        matches!(region, Region::Static | Region::Param(_))
            || self.outer.contains(&region)
            || self.per_call.contains(&region)
    }

    /// Takes `longer: shorter` as given. `&'a T: 'b` is kept as `'a: 'b` and `T: 'b`.
    pub(super) fn assume(&mut self, longer: GenericArg, shorter: Region) {
        if let Some(ty) = longer.as_type().filter(|ty| ty.is_abstract()) {
            self.types.insert((ty, shorter));
            return;
        }
        if matches!(shorter, Region::Bound { .. }) {
            return;
        }
        for part in components(longer) {
            match part {
                GenericArg::Lifetime(region) => {
                    self.lifetimes.insert((region, shorter));
                }
                // `for<'a> fn(T::Item<'a>)` outliving something says nothing of `T::Item`.
                GenericArg::Type(ty) if ty.has_escaping_regions() => {}
                GenericArg::Type(ty) => {
                    self.types.insert((ty, shorter));
                }
                GenericArg::Const(_) => {}
            }
        }
    }

    /// What is known of the types that are `ty` but for their lifetimes.
    pub(super) fn bounds_of_similar(&self, ty: Ty) -> impl Iterator<Item = (Ty, Region)> {
        let erased = ty.erase_regions();
        self.types.iter().copied().filter(move |(known, _)| known.erase_regions() == erased)
    }

    /// Whether `longer: shorter` follows from what is given.
    pub fn outlives(&self, longer: Region, shorter: Region) -> bool {
        let reached = reached_from(longer, self.lifetimes.iter().copied());
        reached.contains(&shorter) || reached.contains(&Region::Static)
    }

    /// A lifetime that the enclosing body can name, and that is no shorter than this one.
    pub fn seen_from_outside(&self, region: Region) -> Region {
        if !self.per_call.contains(&region) {
            return region;
        }
        let longer = self.outer.iter().copied().find(|&outer| self.outlives(outer, region));
        longer.unwrap_or(Region::Static)
    }
}
