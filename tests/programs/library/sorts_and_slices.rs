//! The library's unsafe corners: each element is dropped once, whatever a closure or a hint does.

use std::cmp::Ordering;
use std::mem::MaybeUninit;
use std::panic::{self, AssertUnwindSafe};

fn boxes(count: u32) -> Vec<Box<u32>> {
    (0..count).map(|n| Box::new(n * 37 % count)).collect()
}

fn has_each_once(boxes: &[Box<u32>]) -> bool {
    (0..boxes.len() as u32).all(|n| boxes.iter().any(|found| **found == n))
}

/// Sorts in an order that turns round now and then, and panics when its fuel is spent.
fn sort_badly(elements: &mut [Box<u32>], is_stable: bool, mut fuel: u32) {
    let compare = |a: &Box<u32>, b: &Box<u32>| -> Ordering {
        fuel = fuel.checked_sub(1).expect("out of fuel");
        if fuel % 5 == 0 { b.cmp(a) } else { a.cmp(b) }
    };
    if is_stable { elements.sort_by(compare) } else { elements.sort_unstable_by(compare) }
}

fn bad_comparisons() {
    for is_stable in [true, false] {
        let kept = [0, 90, 170, 220, 9999].map(|fuel| {
            let mut elements = boxes(45);
            let sort = AssertUnwindSafe(|| sort_badly(&mut elements, is_stable, fuel));
            let _ = panic::catch_unwind(sort);
            has_each_once(&elements)
        });
        println!("{kept:?}");
    }
}

fn stability_and_searches() {
    let mut pairs: Vec<(u32, u32)> = (0..47).map(|n| (n * 7 % 5 * 2, n)).collect();
    pairs.sort_by_key(|pair| pair.0);
    println!("{}", pairs.is_sorted());
    println!("{:?}", [0, 3, 8, 9].map(|key| pairs.binary_search_by_key(&key, |pair| pair.0)));
    println!("{:?}", [0, 3, 9].map(|key| pairs.partition_point(|pair| pair.0 < key)));
    println!("{:?}", pairs[..0].binary_search(&(1, 1)));
}

/// An iterator whose `size_hint` is wrong.
struct Promising<I>(I, usize);

impl<I: Iterator> Iterator for Promising<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.1, Some(self.1))
    }
}

fn extending() {
    println!("{:?}", [1, 9].map(|hint| Vec::from_iter(Promising(boxes(4).into_iter(), hint))));
    let mut elements = boxes(2);
    let extend = || elements.extend((0..5_u32).map(|n| Box::new(2_u32.checked_sub(n).unwrap())));
    println!("{} {elements:?}", panic::catch_unwind(AssertUnwindSafe(extend)).is_err());
    println!("{} {} {elements:?}", elements.swap_remove(0), elements.swap_remove(3));
}

fn ends_of_iterators() {
    let mut numbers = [1, 2, 3, 4, 5];
    let mut each = numbers.iter_mut();
    std::mem::swap(each.nth(1).unwrap(), each.next_back().unwrap());
    println!("{} {:?}", each.len(), each.into_slice());
    println!("{numbers:?} {:?}", numbers.iter().nth(7));

    // As a constant, rustc would try to print every element into its MIR.
    let nothings = unsafe { std::slice::from_raw_parts(&[0_u64; 0], usize::MAX) };
    let mut each = nothings.iter();
    println!("{:?} {:?} {}", each.next(), each.next_back(), usize::MAX - each.len());
    println!("{:?} {}", each.nth(usize::MAX - 5), each.count());
}

fn arrays_of_slots() {
    let mut room = MaybeUninit::<[String; 2]>::uninit();
    let slots: &mut [MaybeUninit<String>] = room.as_mut();
    slots.write_clone_of_slice(&["a", "b"].map(String::from));
    let slots: &[MaybeUninit<String>; 2] = room.as_ref();
    println!("{}", unsafe { slots[1].assume_init_ref() });
    let mut slots: [MaybeUninit<String>; 2] = room.into();
    slots.reverse();
    println!("{:?}", unsafe { MaybeUninit::<[String; 2]>::from(slots).assume_init() });
}

fn main() {
    panic::set_hook(Box::new(|_| ()));
    bad_comparisons();
    stability_and_searches();
    extending();
    ends_of_iterators();
    arrays_of_slots();
}
