//! The library does some jobs in another way when the input is long, or its length is known.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

/// Each record is a key and its first position, so a stable sort leaves the records in order.
fn sorts_stably(key_at: impl Fn(u32) -> u32) -> bool {
    let mut records: Vec<(u32, u32)> = (0..600).map(|at| (key_at(at), at)).collect();
    records.sort_by_key(|record| record.0);
    records.windows(2).all(|pair| pair[0] < pair[1])
}

fn sorting_equal_keys() {
    assert!(sorts_stably(|at| at * at % 7));
    assert!(sorts_stably(|at| u32::from(at % 5 == 3)));
    // Every sample has the same key, which is the greatest, and then the least.
    assert!(sorts_stably(|at| u32::from(at != 300)));
    assert!(sorts_stably(|at| u32::from(at == 300)));
}

fn comparisons_that_change_or_panic() {
    let mut counts: Vec<(u32, Cell<u32>)> = (0..520).map(|at| (at % 2, Cell::new(0))).collect();
    let mut calls = 0;
    counts.sort_by(|a, b| {
        calls += 1;
        a.1.set(a.1.get() + 1);
        b.1.set(b.1.get() + 1);
        a.0.cmp(&b.0)
    });
    assert_eq!(counts.iter().map(|it| it.1.get()).sum::<u32>(), 2 * calls);

    let mut boxes: Vec<Box<u32>> = (0..520).map(Box::new).collect();
    let mut calls = 0;
    let key = |n: &Box<u32>| {
        calls += 1;
        assert!(calls < 1000);
        **n % 3
    };
    assert!(panic::catch_unwind(AssertUnwindSafe(|| boxes.sort_by_key(key))).is_err());
    assert_eq!(boxes.iter().map(|n| **n).sum::<u32>(), 519 * 260);
}

fn collecting_a_known_length() {
    let joined: Vec<u8> = (253..=255).chain([7, 8]).chain((0..3).rev()).collect();
    println!("{joined:?} {:?}", ('\u{d7fe}'..='\u{e000}').collect::<Vec<_>>());

    // What was made before a panic belongs to the vector.
    let shared = Rc::new(());
    let mut clones = vec![shared.clone()];
    let more = (0..2).chain(2..=9).map(|n| if n < 4 { shared.clone() } else { panic!() });
    assert!(panic::catch_unwind(AssertUnwindSafe(|| clones.extend(more))).is_err());
    println!("{} {}", clones.len(), Rc::strong_count(&shared));
}

fn searching_near_and_far() {
    for wanted in ["b", "é", "abc", "a-long-needle"] {
        for before in [0, 7, 8, 63, 64, 65] {
            for after in [0, 6, 7] {
                // These have the ends of `abc`, and bytes that are one bit from them.
                let padding = &"a-c`c".repeat(13)[..before];
                let text = format!("{padding}{wanted}{}", ".".repeat(after));
                assert_eq!(text.find(wanted), Some(before));
                assert_eq!(padding.find(wanted), None);
            }
        }
    }
    let text = "où est la clé, où est le thé";
    println!("{} / {}", text.replace(' ', "_"), text.replace("e", "é"));
    println!("{} / {}", text.replace('é', "e"), text.replace("", "."));
}

fn main() {
    panic::set_hook(Box::new(|_| {}));
    sorting_equal_keys();
    comparisons_that_change_or_panic();
    collecting_a_known_length();
    searching_near_and_far();
}
