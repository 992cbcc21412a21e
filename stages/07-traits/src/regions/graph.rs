//! Searches in the graph of constraints.

use std::collections::hash_map::Entry;

use base::{Few, HashMap, IndexMap, IndexSet};
use types::Region;

use super::{Category, Constraint, ConstraintCause, Constraints};

/// The regions that one search has reached, the nearest first, each with the step that led to it.
pub struct Reach(IndexMap<Region, Option<(Region, Constraint)>>);

impl Constraints<'_> {
    /// The edges, in the order in which they were added.
    pub fn all(&self) -> &[Constraint] {
        &self.all
    }

    /// Everything that `start` must outlive. The search does not go on beyond a free region.
    pub fn shorter_than(&self, start: Region) -> Reach {
        self.search(start, &self.by_longer, |constraint| constraint.shorter)
    }

    /// Everything that must outlive `start`.
    pub fn longer_than(&self, start: Region) -> Reach {
        self.search(start, &self.by_shorter, |constraint| constraint.longer)
    }

    /// For each of `starts`, the greatest `value` of any region that it must outlive, itself
    /// included. This takes two searches in all, and not one for each start.
    pub fn greatest_among_shorter<T: Copy + Ord>(
        &self,
        starts: impl Iterator<Item = Region>,
        value: impl Fn(Region) -> T,
    ) -> HashMap<Region, T> {
        let mut reached: IndexSet<Region> = starts.collect();
        let mut next = 0;
        while let Some(&region) = reached.get_index(next) {
            if !self.free.contains(region) {
                reached.extend(self.edges(&self.by_longer, region).map(|edge| edge.shorter));
            }
            next += 1;
        }

        // The greatest value goes back first, so each region keeps the first that comes to it.
        let mut valued: Vec<(T, Region)> = reached.iter().map(|&it| (value(it), it)).collect();
        valued.sort_by_key(|&(value, _)| value);
        let mut greatest = HashMap::default();
        while let Some((value, region)) = valued.pop() {
            if let Entry::Vacant(unset) = greatest.entry(region) {
                unset.insert(value);
                let longer = self.edges(&self.by_shorter, region).map(|edge| edge.longer);
                valued.extend(longer.filter(|&it| !self.free.contains(it)).map(|it| (value, it)));
            }
        }
        greatest
    }

    fn edges(
        &self,
        by_end: &HashMap<Region, Few<usize>>,
        end: Region,
    ) -> impl Iterator<Item = Constraint> {
        by_end.get(&end).into_iter().flatten().map(|&edge| self.all[edge])
    }

    /// The free regions among those that were reached.
    pub fn free_in(&self, reach: &Reach) -> Vec<Region> {
        reach.regions().filter(|&region| self.free.contains(region)).collect()
    }

    /// Every constraint that leads from a variable in `reach` to a free region.
    pub fn ways_out(&self, reach: &Reach) -> Vec<Constraint> {
        let is_way_out = |constraint: &Constraint| {
            reach.0.contains_key(&constraint.longer)
                && !self.free.contains(constraint.longer)
                && self.free.contains(constraint.shorter)
        };
        self.all.iter().copied().filter(is_way_out).collect()
    }

    /// The free regions and the placeholders that `region` must outlive: itself, if it is one.
    pub(super) fn universal_bounds(&self, region: Region) -> Vec<Region> {
        let is_universal = |it: &Region| self.free.contains(*it) || self.infer.is_placeholder(*it);
        if is_universal(&region) {
            return vec![region];
        }
        self.shorter_than(region).regions().filter(is_universal).collect()
    }

    /// A variable is only as long as something forces it to be.
    pub(super) fn is_forced_to_outlive(&self, longer: Region, shorter: Region) -> bool {
        // From a free region too: what the constraints ask of that is checked in any case.
        if self.shorter_than(longer).0.contains_key(&shorter) {
            return true;
        }
        // A free region outlasts the body, so it is enough to look at what does too.
        let mut outlived = self.universal_bounds(longer);
        outlived.retain(|&region| self.free.contains(region));
        let is_covered = |needed| outlived.iter().any(|&known| self.free.outlives(known, needed));
        !outlived.is_empty() && self.universal_bounds(shorter).into_iter().all(is_covered)
    }

    /// The free region that this one must be equal to, if there is one.
    pub fn equal_free_region(&self, region: Region) -> Option<Region> {
        let mut bounds = self.universal_bounds(region).into_iter();
        bounds.find(|&bound| self.free.contains(bound) && self.are_forced_equal(bound, region))
    }

    pub(super) fn are_forced_equal(&self, a: Region, b: Region) -> bool {
        a == b || (self.is_forced_to_outlive(a, b) && self.is_forced_to_outlive(b, a))
    }

    /// Breadth first, so that the path to each region is a shortest one.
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
                for constraint in self.edges(edges, region) {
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
    pub fn blame(&self, end: Region) -> Option<ConstraintCause> {
        let interest = |step: &Constraint| match step.cause.category_at_origin() {
            Category::Internal => 0,
            // Nothing in `Box<dyn Shape>` shows that it asks for `'static`.
            Category::Cast if end == Region::Static && !step.is_plain_cast => 2,
            Category::Assignment
            | Category::Field
            | Category::Annotation
            | Category::Argument
            | Category::Cast => 1,
            Category::Return => 3,
        };
        self.path_to(end).into_iter().max_by_key(interest).map(|step| step.cause)
    }
}

/// `start`, and then all that it outlives, given pairs in which the first outlives the second.
pub(super) fn reached_from(
    start: Region,
    edges: impl Iterator<Item = (Region, Region)> + Clone,
) -> IndexSet<Region> {
    let mut reached = IndexSet::from_iter([start]);
    let mut next = 0;
    while let Some(&region) = reached.get_index(next) {
        let from_here = edges.clone().filter(|&(longer, _)| longer == region);
        reached.extend(from_here.map(|(_, shorter)| shorter));
        next += 1;
    }
    reached
}
