// What safe code may do to a collection: forget its guards, lie to it, and make it very long.
//@ not-interpreted: it leaks on purpose
#![forbid(unsafe_code)]

use std::cell::Cell;
use std::cmp::Ordering;
use std::collections::*;
use std::hash::{Hash, Hasher};
use std::io::{self, BufRead, BufReader, Read};
use std::mem::forget;
use std::ops::Bound::{self, Excluded, Included, Unbounded};
use std::ops::RangeBounds;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

fn panics<R>(work: impl FnOnce() -> R) -> bool {
    catch_unwind(AssertUnwindSafe(work)).is_err()
}

fn forgotten_guards() {
    let mut vec = Vec::from_iter(0..6);
    forget(vec.drain(2..4));
    println!("{vec:?}");
    let mut vec = Vec::from_iter(0..6);
    forget(vec.splice(1..2, [7, 8]));
    println!("{vec:?}");

    let mut ring = VecDeque::from_iter(0..6);
    forget(ring.drain(2..4));
    println!("{ring:?}");

    let mut text = String::from("añejo");
    forget(text.drain(1..3));
    println!("{text}");

    let mut heap = BinaryHeap::from_iter(0..9);
    let mut top = heap.peek_mut().unwrap();
    *top = -5;
    forget(top);
    heap.push(-7);
    println!("{:?}", heap.into_sorted_vec());

    let mut map: HashMap<u32, u32> = (0..40).map(|key| (key, key)).collect();
    let mut drain = map.drain();
    drain.nth(9);
    forget(drain);
    map.insert(1, 2);
    println!("{map:?}");
}

thread_local! {
    static NOISE: Cell<u32> = const { Cell::new(1) };
}

fn noise() -> u32 {
    NOISE.set(NOISE.get().wrapping_mul(1664525).wrapping_add(1013904223));
    NOISE.get() >> 16
}

/// Gives another answer each time. Its count shows whether it was lost, or dropped twice.
#[derive(Clone)]
struct Fickle(#[allow(dead_code)] Rc<()>);

impl Ord for Fickle {
    fn cmp(&self, _: &Fickle) -> Ordering {
        (noise() % 5).cmp(&2)
    }
}

impl PartialOrd for Fickle {
    fn partial_cmp(&self, other: &Fickle) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fickle {
    fn eq(&self, _: &Fickle) -> bool {
        noise() % 9 == 0
    }
}

impl Eq for Fickle {}

impl Hash for Fickle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(noise() % 7)
    }
}

fn fickle_orders() {
    let count = Rc::new(());
    let key = || Fickle(count.clone());
    let items = || std::iter::repeat_with(key).take(300);
    for _ in 0..20 {
        // Each may panic, or give nonsense.
        panics(|| Vec::from_iter(items()).sort());
        panics(|| Vec::from_iter(items()).sort_unstable());
        panics(|| drop(Vec::from_iter(items()).select_nth_unstable(99)));
        panics(|| BinaryHeap::from_iter(items()).into_sorted_vec());
        panics(|| {
            let mut set = BTreeSet::new();
            set.extend(items());
            set.retain(|_| noise() % 3 > 0);
            let mut other = set.split_off(&key());
            set.append(&mut other);
            set.range(key()..key()).rev().count()
        });
        panics(|| {
            let mut map: HashMap<_, _> = items().zip(items()).collect();
            map.retain(|_, _| noise() % 3 > 0);
            map.get_disjoint_mut([&key(), &key()]).map(|value| value.cloned())
        });
    }
    println!("{} left", Rc::strong_count(&count) - 1);
}

/// Claims to have `claimed` items.
struct Boaster {
    items: std::ops::Range<u32>,
    claimed: usize,
}

impl Iterator for Boaster {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        Some(self.items.next()?.to_string())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.claimed, Some(self.claimed))
    }
}

fn false_lengths() {
    for claimed in [0, 2, 9] {
        let boaster = || Boaster { items: 0..4, claimed };
        let mut vec = vec![String::from("a"), String::from("z")];
        vec.splice(1..1, boaster());
        println!("{vec:?} {:?}", Rc::<[String]>::from_iter(boaster()));
        println!("{:?} {}", VecDeque::from_iter(boaster()), boaster().zip(0..9).count());
    }
}

/// Its end moves each time that it is asked for.
struct Creeping(Cell<usize>);

impl RangeBounds<usize> for Creeping {
    fn start_bound(&self) -> Bound<&usize> {
        Unbounded
    }

    fn end_bound(&self) -> Bound<&usize> {
        static ENDS: [usize; 3] = [1, 2, 99];
        Excluded(&ENDS[self.0.replace(self.0.get() + 1).min(2)])
    }
}

/// Gives some bytes, and then fails. Or says that it gave more than there was room for.
struct Unreliable(&'static [u8], Option<usize>);

impl Read for Unreliable {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 => self.1.ok_or(io::ErrorKind::TimedOut.into()),
            count => Ok(count),
        }
    }
}

fn false_ranges_and_readers() {
    let mut text = String::from("aé");
    text.replace_range(Creeping(Cell::new(0)), "b");
    println!("{text}");

    let mut line = String::new();
    let result = BufReader::new(Unreliable(b"half a li", None)).read_line(&mut line);
    println!("{:?} {line:?}", result.map_err(|error| error.kind()));
    let result = Unreliable(b"ne", None).read_to_string(&mut line);
    println!("{:?} {line:?}", result.map_err(|error| error.kind()));
    println!("{}", panics(|| Unreliable(b"", Some(1 << 20)).read_to_end(&mut Vec::new())));
    println!("{}", panics(|| Unreliable(b"", Some(9)).take(4).read(&mut [0; 20])));
}

fn great_lengths() {
    let full = || vec![(); usize::MAX];
    let units = full();
    println!("{:?}", units.get(..=usize::MAX).map(<[()]>::len));
    println!("{:?}", units.get((Excluded(usize::MAX), Unbounded)).map(<[()]>::len));
    println!("{:?}", units.get((Excluded(7), Included(usize::MAX - 1))).map(<[()]>::len));
    println!("{}", panics(|| units[1..=usize::MAX].len()));

    println!("{} {}", panics(|| full().push(())), panics(|| full().append(&mut vec![()])));
    println!("{} {}", panics(|| full().insert(0, ())), panics(|| drop(full().splice(..0, [()]))));
    let ring = || VecDeque::from(full());
    println!("{} {}", panics(|| ring().push_front(())), panics(|| ring().reserve_exact(1)));
    println!("{} {}", ring().try_reserve(1).is_err(), ring().drain(5..usize::MAX - 5).len());

    println!("{}", panics(|| Vec::<u64>::with_capacity(1 << 61)));
    println!("{}", panics(|| "ab".repeat(usize::MAX / 2 + 1)));
    println!("{}", panics(|| Rc::<[u32]>::new_uninit_slice(usize::MAX / 2)));
    println!("{}", HashSet::<u8>::new().try_reserve(usize::MAX).is_err());
    println!("{} {}", panics(|| format!("{:1$}", 1, 65535)), panics(|| format!("{:.1$}", 1.5, 65536)));
}

fn main() {
    std::panic::set_hook(Box::new(|_| {}));
    forgotten_guards();
    fickle_orders();
    false_lengths();
    false_ranges_and_readers();
    great_lengths();
}
