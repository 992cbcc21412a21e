// Runs each operation again and again, with a panic at its first call of our code, then at its
// second, and so on. Our code is a closure, a `clone`, a destructor, a comparison or a hash.
//
// With an argument, it prints each round, and not only a digest of them.
#![forbid(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::collections::*;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

thread_local! {
    static CALLS_LEFT: Cell<Option<u32>> = const { Cell::new(None) };
    static COMPARISONS_COUNT: Cell<bool> = const { Cell::new(false) };
    static MADE: Cell<u32> = const { Cell::new(0) };
    static DROPPED: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
    static SEED: Cell<u64> = const { Cell::new(0) };
}

fn call() {
    match CALLS_LEFT.get() {
        Some(0) => {
            CALLS_LEFT.set(None);
            resume_unwind(Box::new(()))
        }
        left => CALLS_LEFT.set(left.map(|left| left - 1)),
    }
}

fn random(below: u32) -> u32 {
    SEED.set(SEED.get().wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407));
    (SEED.get() >> 33) as u32 % below
}

struct Item {
    id: u32,
    key: u32,
}

fn item(key: u32) -> Item {
    Item { id: MADE.replace(MADE.get() + 1), key }
}

fn fresh() -> Item {
    call();
    item(random(50))
}

fn is_odd(item: &Item) -> bool {
    call();
    item.key % 2 == 1
}

impl Clone for Item {
    fn clone(&self) -> Item {
        call();
        item(self.key)
    }
}

impl Drop for Item {
    fn drop(&mut self) {
        DROPPED.with_borrow_mut(|dropped| dropped.push(self.id));
        if !COMPARISONS_COUNT.get() {
            call();
        }
    }
}

impl Debug for Item {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.id)
    }
}

impl Ord for Item {
    fn cmp(&self, other: &Item) -> Ordering {
        if COMPARISONS_COUNT.get() {
            call();
        }
        self.key.cmp(&other.key)
    }
}

impl PartialOrd for Item {
    fn partial_cmp(&self, other: &Item) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Item {
    fn eq(&self, other: &Item) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Item {}

impl Hash for Item {
    fn hash<H: Hasher>(&self, state: &mut H) {
        if COMPARISONS_COUNT.get() {
            call();
        }
        self.key.hash(state)
    }
}

fn few() -> Vec<Item> {
    (0..7).map(|_| item(random(3))).collect()
}

/// More than a B-tree's node holds, and than a sort takes in one piece.
fn many<C: FromIterator<Item>>() -> C {
    let step = [3, 7, 11][random(3) as usize];
    (0..23).map(|index| item(index * step % 23)).collect()
}

/// One that wraps round the end of its ring.
fn ring() -> VecDeque<Item> {
    let mut ring = VecDeque::with_capacity(8);
    for item in few() {
        if item.id < 3 { ring.push_front(item) } else { ring.push_back(item) }
    }
    ring
}

fn list() -> LinkedList<Item> {
    few().into_iter().collect()
}

fn heap() -> BinaryHeap<Item> {
    (0..7).map(|index| item(index * 3 % 7)).collect()
}

fn map() -> BTreeMap<Item, Item> {
    many::<Vec<_>>().into_iter().take(17).map(|key| (key, item(0))).collect()
}

fn boxed() -> Option<Vec<Item>> {
    Some(few())
}

/// One round. Gives whether it panicked, what remained, and what was dropped.
fn round<C>(
    calls: u32,
    make: fn() -> C,
    operation: fn(&mut C),
    look: fn(C) -> String,
) -> (bool, String, Vec<u32>) {
    SEED.set(2027);
    MADE.set(0);
    DROPPED.take();
    let mut collection = make();
    CALLS_LEFT.set(Some(calls));
    let has_panicked = catch_unwind(AssertUnwindSafe(|| operation(&mut collection))).is_err();
    CALLS_LEFT.set(None);
    let dropped = DROPPED.with_borrow(Vec::clone);
    (has_panicked, look(collection), dropped)
}

fn show<C: Debug>(collection: C) -> String {
    format!("{collection:?}")
}

fn popped(mut heap: BinaryHeap<Item>) -> String {
    show(Vec::from_iter(std::iter::from_fn(|| heap.pop().map(|item| item.key))))
}

/// For an operation whose calls come in a fixed order: all must be as with Rust's library.
fn exactly<C>(name: &str, make: fn() -> C, look: fn(C) -> String, operation: fn(&mut C)) {
    let mut digest = 0u64;
    for calls in 0.. {
        let (has_panicked, remaining, dropped) = round(calls, make, operation, look);
        let line = format!("{remaining} after dropping {dropped:?}");
        if std::env::args().len() > 1 {
            println!("{name} {calls}: {line}");
        }
        digest = line.bytes().fold(digest, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte as u64));
        if !has_panicked {
            return println!("{name}: {calls} calls, {digest:x}");
        }
    }
}

/// Libraries compare in their own ways. Each item must still be dropped exactly once.
fn each_once<C: Debug>(name: &str, make: fn() -> C, operation: fn(&mut C)) {
    COMPARISONS_COUNT.set(true);
    // The later calls are sampled, which keeps this quick in the interpreter.
    let mut calls = 0;
    while round(calls, make, operation, show).0 {
        let mut dropped = DROPPED.take();
        dropped.sort();
        assert!(dropped.into_iter().eq(0..MADE.get()), "{name}, at call {calls}");
        calls += 1 + calls / 4;
    }
    assert!(calls > 0, "{name} never compares");
    COMPARISONS_COUNT.set(false);
    println!("{name}: each item is dropped once");
}

fn three() -> impl Iterator<Item = Item> {
    (0..3).map(|_| fresh())
}

fn vectors() {
    let vec = |name, operation| exactly(name, few, show, operation);
    vec("retain", |it| it.retain(is_odd));
    vec("dedup", |it| it.dedup_by(|a, b| is_odd(a) == is_odd(b)));
    vec("extract_if", |it| it.extract_if(1..6, |item| is_odd(item)).for_each(drop));
    vec("truncate", |it| it.truncate(2));
    vec("drain", |it| drop(it.drain(1..5).next_back()));
    vec("extend", |it| it.extend(three()));
    vec("extend without a hint", |it| it.extend(three().filter(|_| true)));
    vec("extend_from_within", |it| it.extend_from_within(1..4));
    vec("resize", |it| it.resize(10, item(9)));
    vec("resize down", |it| it.resize(4, item(9)));
    vec("resize_with", |it| it.resize_with(10, fresh));
    vec("splice in fewer", |it| drop(it.splice(1..6, three())));
    vec("splice in more", |it| drop(it.splice(1..2, three())));
    vec("splice without a hint", |it| drop(it.splice(1..2, three().filter(|_| true))));
    vec("splice at the end", |it| drop(it.splice(6.., three())));
    vec("clone", |it| drop(it.clone()));
    vec("clone_from", |it| it.clone_from(&(0..9).map(item).collect()));
    vec("fill", |it| it.fill(item(9)));
    vec("fill_with", |it| it.fill_with(fresh));
    vec("pop_if", |it| drop(it.pop_if(|item| is_odd(item) || true)));
    vec("vec!", |_| drop(vec![item(9); 3]));
    vec("from_fn", |_| drop(std::array::from_fn::<_, 3, _>(|_| fresh())));
    vec("array map", |_| drop([1, 2, 3].map(item).map(|item| (fresh(), item))));
    vec("array clone", |it| drop(it.first_chunk::<3>().cloned()));
    vec("shared slice", |it| drop(Rc::<[Item]>::from(&it[..3])));
    vec("write_clone_of_slice", |it| {
        [const { MaybeUninit::uninit() }; 3].write_clone_of_slice(&it[..3]);
    });

    let whole = |name, operation| exactly(name, boxed, show, operation);
    whole("drop", |it| *it = None);
    whole("into_iter", |it| drop(it.take().unwrap().into_iter().nth(2)));
    whole("make_mut", |it| {
        let mut shared = Rc::new(it.take());
        let _other = Rc::clone(&shared);
        Rc::make_mut(&mut shared);
    });
}

fn queues_and_lists() {
    let ring = |name, operation| exactly(name, ring, show, operation);
    ring("ring retain", |it| it.retain(is_odd));
    ring("ring truncate", |it| it.truncate(1));
    ring("ring drain near the front", |it| drop(it.drain(1..5)));
    ring("ring drain near the back", |it| drop(it.drain(2..6).next()));
    ring("ring extend", |it| it.extend(three()));
    ring("ring resize", |it| it.resize(10, item(9)));
    ring("ring resize_with", |it| it.resize_with(10, fresh));
    ring("ring clone", |it| drop(it.clone()));
    ring("ring into_iter", |it| drop(std::mem::take(it).into_iter().next_back()));

    let list = |name, operation| exactly(name, list, show, operation);
    list("list clear", |it| it.clear());
    list("list extract_if", |it| it.extract_if(|item| is_odd(item)).for_each(drop));
    list("list extend", |it| it.extend(three()));
    list("list clone", |it| drop(it.clone()));

    let heap = |name, operation| exactly(name, heap, popped, operation);
    heap("heap extend", |it| it.extend(three()));
}

fn trees() {
    let map = |name, operation| exactly(name, map, show, operation);
    map("map clear", |it| it.clear());
    map("map retain", |it| it.retain(|key, _| is_odd(key)));
    map("map extract_if", |it| it.extract_if(.., |key, _| is_odd(key)).for_each(drop));
    map("map into_iter", |it| drop(std::mem::take(it).into_iter().next_back()));
    map("map entry", |it| drop(it.entry(item(99)).or_insert_with(fresh).key));
    map("map insert", |it| drop(it.insert(item(0), item(0))));
}

fn comparisons() {
    each_once("sort", many, |it: &mut Vec<Item>| it.sort());
    each_once("sort_unstable", many, |it: &mut Vec<Item>| it.sort_unstable());
    each_once("sort_by_cached_key", few, |it| it.sort_by_cached_key(Item::clone));
    each_once("select_nth", many, |it: &mut Vec<Item>| drop(it.select_nth_unstable(9)));
    each_once("dedup", few, |it| it.dedup());
    each_once("heap push and pop", heap, |it| {
        it.push(item(9));
        it.pop();
    });
    each_once("heap peek_mut", heap, |it| it.peek_mut().unwrap().key = 0);
    each_once("heap into_sorted_vec", heap, |it| drop(std::mem::take(it).into_sorted_vec()));
    each_once("set append", many, |it: &mut BTreeSet<Item>| it.append(&mut [item(4), item(40)].into()));
    each_once("set remove", many, |it: &mut BTreeSet<Item>| drop(it.take(&item(5))));
    each_once("hash extend", HashSet::new, |it| it.extend(few()));
    each_once("hash retain", many, |it: &mut HashSet<Item>| it.retain(is_odd));
    each_once("hash clone", many, |it: &mut HashSet<Item>| drop(it.clone()));
}

/// A heap keeps its elements in an order of its own, so only what it then gives is fixed.
fn heap_after_retain() {
    for calls in 0..7 {
        let (_, remaining, _) = round(calls, heap, |it| it.retain(|item| !is_odd(item)), |heap| {
            let keys = Vec::from_iter(heap.into_sorted_vec().iter().map(|item| item.key));
            show(keys.is_sorted())
        });
        assert_eq!(remaining, "true");
    }
}

fn main() {
    vectors();
    queues_and_lists();
    trees();
    comparisons();
    heap_after_retain();
}
