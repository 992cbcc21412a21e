//! The lifetimes that the caller chooses, and what is known about them.
//!
//! A *free* region outlasts the whole body. The body must work for every choice of them, so it may
//! rely on `'a: 'b` only if the signature says or implies it.

use base::IndexSet;
use types::*;

use super::outlives::components;

#[derive(Default)]
pub struct FreeRegions {
    /// In a closure: the lifetimes in its own type. The enclosing body will choose them.
    pub outer: Vec<Region>,
    /// Other variables that are free, such as those that each call of a closure chooses.
    pub per_call: Vec<Region>,
    /// Each is a lifetime or a type that cannot be taken apart, and a lifetime that it outlives.
    known: IndexSet<(GenericArg, Region)>,
}

impl FreeRegions {
    pub fn contains(&self, region: Region) -> bool {
        matches!(region, Region::Static | Region::Param(_))
            || self.outer.contains(&region)
            || self.per_call.contains(&region)
    }

    pub fn assume(&mut self, longer: GenericArg, shorter: Region) {
        // What outlives every lifetime outlives `'static`.
        let shorter = if let Region::Bound { .. } = shorter { Region::Static } else { shorter };
        self.known.extend(components(longer).into_iter().map(|part| (part, shorter)));
    }

    /// The lifetimes that something is said, in one step, to outlive.
    pub fn bounds_of(&self, longer: GenericArg) -> Vec<Region> {
        let is_about = |known: GenericArg| match longer {
            GenericArg::Type(_) => known.erase_regions() == longer.erase_regions(),
            _ => known == longer,
        };
        self.known.iter().filter(|it| is_about(it.0)).map(|it| it.1).collect()
    }

    pub fn outlives(&self, longer: Region, shorter: Region) -> bool {
        let mut reached = IndexSet::from_iter([longer]);
        let mut next = 0;
        while let Some(&region) = reached.get_index(next) {
            reached.extend(self.bounds_of(GenericArg::Lifetime(region)));
            next += 1;
        }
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
