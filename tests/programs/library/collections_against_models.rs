//@ not-interpreted: its loops are too long
//! Random operations on each collection, checked against a plain vector.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Bound;

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }

    fn bound(&mut self, key: usize) -> Bound<usize> {
        [Bound::Included(key), Bound::Excluded(key), Bound::Included(key), Bound::Unbounded]
            [self.below(4)]
    }
}

/// Gives few different hashes, so that most keys collide.
#[derive(Default)]
struct Clumsy(u64);

impl Hasher for Clumsy {
    fn finish(&self) -> u64 {
        self.0 % 97
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.iter().map(|&byte| byte as u64).sum::<u64>();
    }
}

fn pairs(model: &[Option<String>]) -> Vec<(usize, &String)> {
    model.iter().enumerate().filter_map(|(key, value)| Some((key, value.as_ref()?))).collect()
}

fn maps(random: &mut Random, keys: usize, steps: usize) {
    let mut model: Vec<Option<String>> = vec![None; keys];
    let mut tree = BTreeMap::new();
    let mut table: HashMap<usize, String, BuildHasherDefault<Clumsy>> = HashMap::default();
    for step in 0..steps {
        let key = random.below(keys);
        let is_growing = step < steps / 2;
        if random.below(10) < if is_growing { 8 } else { 1 } {
            let old = model[key].replace(step.to_string());
            assert_eq!(table.insert(key, step.to_string()), old);
            let slot = tree.entry(key).or_insert_with(String::new);
            assert_eq!(std::mem::replace(slot, step.to_string()), old.unwrap_or_default());
        } else {
            let old = model[key].take();
            assert_eq!((tree.remove(&key), table.remove(&key)), (old.clone(), old));
        }
        if step % (steps / 40) != 0 {
            continue;
        }
        let keep = |key: &usize| key % 29 != step % 29;
        tree.retain(|key, _| keep(key));
        table.retain(|key, _| keep(key));
        (0..keys).filter(|key| !keep(key)).for_each(|key| model[key] = None);
        let mut high = tree.split_off(&key);
        assert!(high.keys().all(|other| *other >= key) && tree.keys().all(|other| *other < key));
        tree.append(&mut high);

        let expected = pairs(&model);
        assert!(tree.iter().map(|(key, value)| (*key, value)).eq(expected.iter().copied()));
        assert_eq!(
            (tree.len(), table.len(), table.iter().count()),
            (expected.len(), expected.len(), expected.len())
        );
        assert!(expected.iter().all(|(key, value)| table[key] == **value));
        assert_eq!(tree.last_key_value().map(|pair| *pair.0), expected.last().map(|pair| pair.0));
        for _ in 0..8 {
            let (start, width) = (random.below(keys), [3, 30, keys][random.below(3)]);
            let end = start + 1 + random.below(width);
            let range = (random.bound(start), random.bound(end));
            let mut wanted = expected
                .iter()
                .map(|pair| pair.0)
                .filter(|key| std::ops::RangeBounds::contains(&range, key));
            let mut found = tree.range_mut(range).map(|pair| *pair.0);
            loop {
                let (a, b) = if random.below(2) == 0 {
                    (found.next(), wanted.next())
                } else {
                    (found.next_back(), wanted.next_back())
                };
                assert_eq!(a, b);
                if a.is_none() {
                    break;
                }
            }
        }
    }
    println!("{} {:?}", tree.len(), tree.into_iter().rev().take(2).collect::<Vec<_>>());
}

fn sets(random: &mut Random) {
    for (left_len, right_len) in [(0, 5), (4, 600), (600, 4), (200, 200)] {
        let [a, b]: [BTreeSet<usize>; 2] =
            [left_len, right_len].map(|len| (0..len).map(|_| random.below(700)).collect());
        let [c, d]: [HashSet<usize>; 2] = [&a, &b].map(|set| set.iter().copied().collect());
        let results =
            [(&a | &b, &c | &d), (&a & &b, &c & &d), (&a - &b, &c - &d), (&a ^ &b, &c ^ &d)];
        for (ordered, hashed) in results {
            print!("{} ", ordered.len());
            assert_eq!(ordered, hashed.into_iter().collect());
        }
        println!("{} {}", a.is_subset(&b), c.is_disjoint(&d));
    }
}

fn queues(random: &mut Random) {
    let (mut model, mut ring) = (Vec::new(), VecDeque::new());
    for step in 0..3000 {
        let (value, at) = (Box::new(step), random.below(model.len() + 1));
        if step % 7 == 0 {
            let room = ring.capacity();
            assert!(ring.make_contiguous() == model && ring.capacity() == room);
        }
        match random.below(12) {
            0..=2 => {
                model.push(value.clone());
                ring.push_back(value)
            }
            3..=5 => {
                model.insert(0, value.clone());
                ring.push_front(value)
            }
            6 => {
                model.insert(at, value.clone());
                ring.insert(at, value)
            }
            7 => assert_eq!(ring.remove(at), (at < model.len()).then(|| model.remove(at))),
            8 => {
                model.rotate_left(at);
                ring.rotate_left(at)
            }
            9 => {
                let end = model.len().min(at + random.below(12));
                assert_eq!(ring.drain(at..end).next_back(), model.drain(at..end).next_back());
            }
            10 => assert_eq!(ring.pop_back(), model.pop()),
            _ => ring.shrink_to(at),
        }
        assert_eq!(ring, model);
    }
    let mut list: LinkedList<_> = ring.iter().cloned().collect();
    let mut tail = list.split_off(list.len() * 2 / 3);
    list.append(&mut tail);
    assert!(list.iter().rev().eq(model.iter().rev()) && tail.is_empty());
    assert_eq!(Vec::from(ring), model);

    let mut heap = BinaryHeap::from(model.clone());
    heap.extend((0..5).map(|_| Box::new(random.below(3000))));
    **heap.peek_mut().unwrap() = 0;
    let sorted = heap.clone().into_sorted_vec();
    assert!(sorted.is_sorted() && std::iter::from_fn(|| heap.pop()).eq(sorted.into_iter().rev()));

    let mut small = BinaryHeap::from([3, 1, 4, 1, 5, 9, 2, 6]);
    small.pop();
    small.push(7);
    let mut units = VecDeque::from([(), ()]);
    units.push_front(());
    println!("{} {small:?} {units:?}", model.len());
}

fn main() {
    let mut random = Random(7);
    maps(&mut random, 40, 2000);
    maps(&mut random, 3000, 16000);
    sets(&mut random);
    queues(&mut random);
}
