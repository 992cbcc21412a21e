//@ not-interpreted: its loops are too long
//! Iterator adapters, slices and vectors, and what `Debug` makes of them.

use std::fmt;

fn random(count: usize) -> Vec<u32> {
    let next = |seed: &u32| Some(seed.wrapping_mul(1664525).wrapping_add(1013904223));
    std::iter::successors(Some(1), next).map(|seed| seed >> 22).take(count).collect()
}

fn adapters() {
    let words = ["pear", "fig", "plum", "lime", "quince"];
    println!("{:?}", words.iter().zip(1..).skip(1).step_by(2).collect::<Vec<_>>());
    println!("{:?}", words.iter().enumerate().take(4).rev().nth(1));
    println!("{:?}", words.iter().flat_map(|word| word.chars()).rev().position(|c| c == 'f'));
    println!(
        "{:?}",
        words.iter().map(|word| word.len()).partition::<Vec<_>, _>(|len| len % 2 == 0)
    );
    println!("{:?}", (1..11).step_by(4).rev().chain([0]).cycle().take(6).collect::<Vec<_>>());
    println!("{:?}", ["1", "x", "3"].iter().map(|text| text.parse::<u8>()).sum::<Result<u8, _>>());
    println!("{:?}", (250..=255u8).try_fold(0u8, u8::checked_add));
    println!("{:?}", ('a'..='e').filter(|c| *c != 'c').size_hint());
    println!(
        "{:?} {:?}",
        words.iter().max_by_key(|w| w.len() % 3),
        words.iter().min_by_key(|w| w.len() % 2)
    );
}

fn sorting() {
    let mut stable: Vec<_> = random(5000).into_iter().zip(0..).collect();
    let mut unstable = stable.clone();
    stable.sort_by_key(|pair| pair.0);
    println!("{:?}", unstable.select_nth_unstable(2500).1);
    unstable.sort_unstable();
    println!("{} {}", stable == unstable, stable.partition_point(|pair| pair.0 < 100));
    stable.dedup_by_key(|pair| pair.0 / 128);
    println!("{stable:?}");
}

fn slices() {
    let mut numbers = random(7);
    numbers.rotate_left(3);
    println!("{:?} {:?}", numbers.rchunks(3).collect::<Vec<_>>(), numbers.windows(6).last());
    println!("{:?}", numbers.chunk_by(|a, b| a < b).collect::<Vec<_>>());
    println!("{:?}", numbers.split(|n| n % 3 == 0).collect::<Vec<_>>().join(&0));
    let removed: Vec<_> = numbers.splice(1..3, [1, 2, 3, 4]).collect();
    let even: Vec<_> = numbers.extract_if(.., |n| *n % 2 == 0).collect();
    println!("{removed:?} {even:?} {:?}", numbers.drain(..2).next_back());
    println!("{numbers:?} {:?}", <[u32; 9]>::try_from(&numbers[..]));
}

fn builders() {
    let nested = fmt::from_fn(|f| {
        let pair = fmt::from_fn(|f| f.debug_tuple("Pair").field(&[1]).finish_non_exhaustive());
        let empty = fmt::from_fn(|f| f.debug_struct("Empty").finish_non_exhaustive());
        f.debug_map().key(&(1, 2)).value(&pair).entry(&"k", &empty).finish_non_exhaustive()
    });
    println!("{nested:?}\n{nested:#?}");
}

#[repr(C)]
struct Record {
    tag: u8,
    pair: [u16; 3],
    value: f64,
}

fn memory() {
    let mut names = vec![String::with_capacity(40), String::new()];
    let allocations = (names.as_ptr(), names[0].as_ptr());
    names.clone_from(&vec![String::from("reused")]);
    println!("{names:?} {}", allocations == (names.as_ptr(), names[0].as_ptr()));
    const OFFSET: usize = std::mem::offset_of!(Record, value);
    let record = Record { tag: 1, pair: [2, 3, 4], value: 0.5 };
    let across =
        unsafe { std::ptr::addr_of!(record.pair).byte_add(1).cast::<u16>().read_unaligned() };
    println!("{OFFSET} {across} {} {}", record.tag, record.value);
    println!("{:?}", std::mem::discriminant(&Some(3)));
}

fn spent_ranges() {
    for end in 0..3 {
        let mut spent = end..=end;
        spent.next();
        println!("{:?} {:?}", [7, 8].get(spent.clone()), "é".get(spent));
    }
}

fn trimming_asks_once() {
    let mut asked = String::new();
    let kept = "--é--".trim_matches(|character| {
        asked.push(character);
        character == '-'
    });
    println!("{kept} {asked}");
}

fn a_panic_loses_the_item_in_question() {
    let mut numbers = (0..4).peekable();
    let mut attempt = |refuse: fn(&mut std::iter::Peekable<std::ops::Range<u8>>) -> Option<u8>| {
        _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| refuse(&mut numbers)));
        println!("{:?}", numbers.peek());
    };
    attempt(|numbers| numbers.next_if(|_| std::panic::resume_unwind(Box::new(()))));
    attempt(|numbers| numbers.next_if_map_mut(|_| std::panic::resume_unwind(Box::new(()))));
}

fn main() {
    adapters();
    sorting();
    slices();
    builders();
    memory();
    spent_ranges();
    trimming_asks_once();
    a_panic_loses_the_item_in_question();
}
