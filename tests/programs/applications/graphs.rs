//! Shortest paths, topological order and spanning trees over a graph trait.
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, VecDeque, hash_map::Entry};
use std::{hash::Hash, ops::Add};
trait Graph {
    type Node: Copy + Ord + Hash;
    type Cost: Copy + Ord + Default + Add<Output = Self::Cost>;
    fn edges(&self, from: Self::Node) -> impl Iterator<Item = (Self::Node, Self::Cost)>;
    fn shortest(
        &self,
        start: Self::Node,
        goal: Self::Node,
    ) -> Option<(Self::Cost, Vec<Self::Node>)> {
        let mut came_from = HashMap::new();
        let mut queue = BinaryHeap::from([Reverse((Self::Cost::default(), start, None))]);
        while let Some(Reverse((cost, node, previous))) = queue.pop() {
            let Entry::Vacant(slot) = came_from.entry(node) else { continue };
            slot.insert(previous);
            if node == goal {
                let mut path: Vec<_> =
                    std::iter::successors(Some(node), |n| came_from[n]).collect();
                path.reverse();
                return Some((cost, path));
            }
            queue.extend(
                self.edges(node).map(|(next, step)| Reverse((cost + step, next, Some(node)))),
            );
        }
        None
    }
}
#[derive(Default, Debug)]
struct Roads<'a>(BTreeMap<&'a str, Vec<(&'a str, u32)>>);
impl<'a> FromIterator<(&'a str, &'a str, u32)> for Roads<'a> {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str, u32)>>(edges: I) -> Self {
        edges.into_iter().fold(Self::default(), |mut g, (a, b, w)| {
            g.0.entry(a).or_default().push((b, w));
            g.0.entry(b).or_default();
            g
        })
    }
}
impl<'a> Graph for Roads<'a> {
    type Node = &'a str;
    type Cost = u32;
    fn edges(&self, from: &'a str) -> impl Iterator<Item = (&'a str, u32)> {
        self.0.get(from).into_iter().flatten().copied()
    }
}
impl<'a> Roads<'a> {
    fn order(&self) -> Result<Vec<&'a str>, BTreeSet<&'a str>> {
        let mut waiting: BTreeMap<_, usize> = self.0.keys().map(|&k| (k, 0)).collect();
        self.0.values().flatten().for_each(|(to, _)| *waiting.get_mut(to).unwrap() += 1);
        let mut ready: VecDeque<_> =
            waiting.iter().filter_map(|(&k, &n)| (n == 0).then_some(k)).collect();
        let mut order = vec![];
        while let Some(node) = ready.pop_front() {
            order.push(node);
            for (to, _) in self.edges(node) {
                waiting.entry(to).and_modify(|n| {
                    *n -= 1;
                    if *n == 0 {
                        ready.push_back(to)
                    }
                });
            }
        }
        waiting.retain(|_, n| *n > 0);
        if waiting.is_empty() { Ok(order) } else { Err(waiting.into_keys().collect()) }
    }
    fn spanning_weight(&self) -> u32 {
        fn root<'k>(parents: &HashMap<&'k str, &'k str>, n: &'k str) -> &'k str {
            parents.get(n).map_or(n, |p| root(parents, p))
        }
        let mut edges: Vec<_> =
            self.0.iter().flat_map(|(&a, out)| out.iter().map(move |&(b, w)| (w, a, b))).collect();
        edges.sort_unstable();
        let mut parents = HashMap::new();
        edges
            .into_iter()
            .filter(|&(_, a, b)| {
                let (a, b) = (root(&parents, a), root(&parents, b));
                a != b && parents.insert(a, b).is_none()
            })
            .map(|e| e.0)
            .sum()
    }
}
impl Graph for [&[u8]] {
    type Node = (usize, usize);
    type Cost = usize;
    fn edges(&self, (y, x): Self::Node) -> impl Iterator<Item = (Self::Node, usize)> {
        [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter_map(move |(dy, dx)| {
            let at = (y.checked_add_signed(dy)?, x.checked_add_signed(dx)?);
            (*self.get(at.0)?.get(at.1)? != b'#').then_some((at, 1))
        })
    }
}
fn main() {
    let roads = Roads::from_iter([
        ("a", "b", 7),
        ("a", "c", 2),
        ("c", "b", 3),
        ("b", "d", 1),
        ("c", "d", 9),
    ]);
    println!(
        "{roads:?}\n{:?}\n{:?} {}",
        roads.shortest("a", "d"),
        roads.order(),
        roads.spanning_weight()
    );
    let maze = ["..#.", "#...", "..#."].map(str::as_bytes);
    println!("{:?}", maze.shortest((0, 0), (2, 3)));
}
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn a_cycle_has_no_order() {
        let g: Roads = [("a", "b", 1), ("b", "a", 1)].into_iter().collect();
        assert_eq!(g.order(), Err(["a", "b"].into()));
    }
}
