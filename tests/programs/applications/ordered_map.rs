//! An AVL tree with owning and borrowing iterators, checked against the library's map.
use std::{
    cmp::Ordering::*,
    collections::BTreeMap,
    ops::{Bound, RangeBounds},
};
#[derive(Clone)]
struct Node<K, V> {
    key: K,
    value: V,
    height: u8,
    sides: [Map<K, V>; 2],
}
#[derive(Clone)]
struct Map<K, V>(Option<Box<Node<K, V>>>);
impl<K, V> Default for Map<K, V> {
    fn default() -> Self {
        Map(None)
    }
}
impl<K: Ord, V> Map<K, V> {
    fn height(&self) -> u8 {
        self.0.as_ref().map_or(0, |n| n.height)
    }
    fn node(&mut self) -> &mut Node<K, V> {
        self.0.as_deref_mut().expect("not empty")
    }
    fn measure(&mut self) -> [u8; 2] {
        let node = self.node();
        let heights = node.sides.each_ref().map(Self::height);
        node.height = 1 + heights.iter().max().unwrap();
        heights
    }
    fn rotate(&mut self, side: usize) {
        let mut top = std::mem::take(self);
        *self = Map(top.node().sides[side].0.take());
        top.node().sides[side].0 = self.node().sides[side ^ 1].0.take();
        top.measure();
        self.node().sides[side ^ 1] = top;
        self.measure();
    }
    fn insert(&mut self, key: K, value: V) -> Option<V> {
        let Some(node) = &mut self.0 else {
            self.0 = Some(Box::new(Node { key, value, height: 1, sides: Default::default() }));
            return None;
        };
        let old = match key.cmp(&node.key) {
            Equal => return Some(std::mem::replace(&mut node.value, value)),
            order => node.sides[order.is_gt() as usize].insert(key, value),
        };
        let [left, right] = self.measure();
        if left.abs_diff(right) > 1 {
            let side = (right > left) as usize;
            let child = &mut self.node().sides[side];
            let heights = child.measure();
            if heights[1 - side] > heights[side] {
                child.rotate(1 - side)
            }
            self.rotate(side);
        }
        old
    }
    fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let mut at = self;
        while let Map(Some(node)) = at {
            at = match key.cmp(&node.key) {
                Less => &mut node.sides[0],
                Greater => &mut node.sides[1],
                Equal => return Some(&mut node.value),
            }
        }
        None
    }
    fn visit<'a>(&'a self, range: &impl RangeBounds<K>, f: &mut impl FnMut(&'a K, &'a V)) {
        let Some(Node { key, value, sides: [left, right], .. }) = self.0.as_deref() else { return };
        if !matches!(range.start_bound(), Bound::Included(k) | Bound::Excluded(k) if k >= key) {
            left.visit(range, f)
        }
        if range.contains(key) {
            f(key, value)
        }
        right.visit(range, f)
    }
}
struct IntoIter<K, V>(Vec<Node<K, V>>, Map<K, V>);
impl<K, V> Iterator for IntoIter<K, V> {
    type Item = (K, V);
    fn next(&mut self) -> Option<(K, V)> {
        while let Some(mut n) = self.1.0.take() {
            self.1.0 = n.sides[0].0.take();
            self.0.push(*n);
        }
        let Node { key, value, sides: [_, right], .. } = self.0.pop()?;
        self.1 = right;
        Some((key, value))
    }
}
impl<K, V> IntoIterator for Map<K, V> {
    type Item = (K, V);
    type IntoIter = IntoIter<K, V>;
    fn into_iter(self) -> IntoIter<K, V> {
        IntoIter(vec![], self)
    }
}
fn random(seed: u32) -> impl Iterator<Item = u32> {
    let mut s = std::num::Wrapping(seed);
    std::iter::repeat_with(move || {
        s ^= s << 13;
        s ^= s >> 17;
        s ^= s << 5;
        s.0
    })
}
fn main() {
    let (mut ours, mut theirs) = (Map::default(), BTreeMap::new());
    for (i, n) in random(7).take(120).enumerate() {
        assert_eq!(ours.insert(n % 100, i.to_string()), theirs.insert(n % 100, format!("{i}")));
    }
    println!(
        "{} keys, height {}, same: {}",
        theirs.len(),
        ours.height(),
        ours.clone().into_iter().eq(theirs.clone())
    );
    (40..45).for_each(|k| {
        if let Some(v) = ours.get_mut(&k) {
            *v += "!"
        }
    });
    ours.visit(&(38..=48), &mut |k, v| print!("{k}={v} "));
    println!("\n{:?}", theirs.range(90..).rev().step_by(2).collect::<Vec<_>>());
}
#[cfg(test)]
mod tests {
    #[test]
    fn sorted_input_stays_balanced() {
        let mut m = super::Map::default();
        for k in 0..127 {
            m.insert(k, ());
        }
        assert_eq!(m.height(), 7);
    }
}
