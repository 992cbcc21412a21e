//! Searches in the graph of constraints.

use base::{Few, HashMap, IndexMap};
use types::Region;

use super::constraints::Constraint;
use super::{Category, Cause, Constraints};

/// The regions that one search has reached, the nearest first, each with the step that led to it.
pub struct Reach(IndexMap<Region, Option<(Region, Constraint)>>);

impl Constraints<'_> {
    /// Everything that `start` must outlive. The search does not go on beyond a free region.
    pub fn shorter_than(&self, start: Region) -> Reach {
        self.search(start, &self.by_longer, |constraint| constraint.shorter)
    }

    /// Everything that must outlive `start`.
    pub fn longer_than(&self, start: Region) -> Reach {
        self.search(start, &self.by_shorter, |constraint| constraint.longer)
    }

    /// The free regions among those that were reached.
    pub fn free_in(&self, reach: &Reach) -> Vec<Region> {
        reach.regions().filter(|&region| self.free.contains(region)).collect()
    }

    fn search(
        &self,
        start: Region,
        edges: &HashMap<Region, Few<usize>>,
        far_end: fn(Constraint) -> Region,
    ) -> Reach {
        let mut reached = IndexMap::from_iter([(start, None)]);
        let mut next = 0;
        while let Some((&region, _)) = reached.get_index(next) {
            if next == 0 || !self.free.contains(region) {
                for constraint in edges.get(&region).into_iter().flatten().map(|&it| self.all[it]) {
                    reached.entry(far_end(constraint)).or_insert(Some((region, constraint)));
                }
            }
            next += 1;
        }
        Reach(reached)
    }
}

impl Reach {
    pub fn regions(&self) -> impl Iterator<Item = Region> {
        self.0.keys().copied()
    }

    /// The constraints that lead from the start to `end`, in that order.
    pub fn path_to(&self, end: Region) -> Vec<Constraint> {
        let steps = std::iter::successors(self.0[&end], |(previous, _)| self.0[previous]);
        let mut path: Vec<Constraint> = steps.map(|(_, constraint)| constraint).collect();
        path.reverse();
        path
    }

    /// The step on the way to `end` that a reader would point at.
    pub fn blame(&self, end: Region) -> Option<Cause> {
        let causes = self.path_to(end).into_iter().map(|constraint| constraint.cause);
        causes.max_by_key(|cause| match cause.category {
            Category::Internal => 0,
            Category::Cast => 2,
            Category::Return => 3,
            _ => 1,
        })
    }
}
