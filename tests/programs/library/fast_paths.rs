//! The library has a quick way for the usual case of many jobs. These cross the line between the two.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hasher};

fn searching_and_turning() {
    for len in [0, 1, 31, 32, 33, 70] {
        let numbers: Vec<u32> = (0..len).collect();
        assert!((0..len).all(|n| numbers.contains(&n)) && !numbers.contains(&len));
        let mut reversed = numbers.clone();
        reversed.reverse();
        assert!(reversed.iter().eq(numbers.iter().rev()));
    }
    for mid in [0, 1, 32, 33, 40, 47, 48, 79, 80] {
        let mut boxes: Vec<Box<usize>> = (0..80).map(Box::new).collect();
        boxes.rotate_left(mid);
        assert!(boxes.iter().map(|n| **n).eq((mid..80).chain(0..mid)));
    }
    const TURNED: [&str; 5] = {
        let mut words = ["a", "b", "c", "d", "e"];
        words.rotate_right(2);
        words.reverse();
        words
    };
    println!("{TURNED:?} {}", [f64::NAN; 40].contains(&f64::NAN));
}

fn sorting_runs() {
    let mut falling: Vec<(u32, u32)> = (0..30).map(|n| (30 - n, n)).collect();
    let mut with_ties: Vec<(u32, u32)> = (0..30).map(|n| ((30 - n) / 2, n)).collect();
    falling.sort_unstable_by_key(|pair| pair.0);
    with_ties.sort_by_key(|pair| pair.0);
    println!("{falling:?}\n{with_ties:?}");
    let values = [1.0, 2.0, f64::NAN];
    for a in values {
        for b in values {
            let (left, right) = ((a, b), (1.0, 2.0));
            print!(
                "{:?}",
                [left < right, left <= right, left > right, left >= right].map(u8::from)
            );
        }
    }
    println!(" {} {}", () < (), () <= ());
}

fn counting_adapters() {
    let numbers = [1, 2, 3, 4, 5];
    let digits = |total: u32, n: &u32| 10 * total + n;
    for skipped in [0, 1, 4, 5, 6] {
        let rest = numbers.iter().skip(skipped);
        let taken = [0, 1, 3, 9].map(|count| rest.clone().take(count).fold(0, digits));
        let pairs: Vec<_> = numbers.iter().rev().zip(rest.clone()).collect();
        println!("{taken:?} {pairs:?} {}", rest.step_by(2).fold(0, digits));
    }
    let mut units = [(); 5].iter();
    println!("{:?} {} {:?} {}", units.nth(1), units.len(), units.nth(3), units.len());
    println!("{:?}", (245..=255u8).step_by(5).chain((245..255).step_by(5)).collect::<Vec<_>>());
}

fn text() {
    let long = "aé語🦀 ".repeat(12);
    let chars: Vec<char> = long.chars().collect();
    for n in 0..62 {
        let mut rest = long.chars();
        assert_eq!((rest.nth(n), rest.next()), (chars.get(n).copied(), chars.get(n + 1).copied()));
    }
    for text in ["é 語", &long[..22], "\u{a0} one\u{2003}two\u{85}\n", " "] {
        let words: Vec<&str> = text.split_whitespace().collect();
        println!("{words:?} {:?} {:?}", text.find('語'), text.rfind(['é', 'o']));
    }
}

fn parsing() {
    for text in
        ["0", "-0", "+7", "-", "255", "256", "-128", "-129", "999x", "1:", "-9223372036854775808"]
    {
        println!("{:?} {:?}", text.parse::<u8>(), text.parse::<i8>());
        println!("{:?} {:?}", text.parse::<u64>(), text.parse::<i64>());
    }
    for text in
        ["-0", "0.1", "-12.375", "1.", ".5", "1.2.3", "1.-2", "16777217", "0.30000000000000004"]
    {
        println!("{:?} {:?}", text.parse::<f32>(), text.parse::<f64>());
    }
    println!("{} {} {:x} {:#b} {:+}", 9999, -100_000_000, 0x10_00f0, 37, u64::MAX);
}

fn hashing_in_pieces() {
    let bytes: Vec<u8> = (1..=20).collect();
    for cut in 0..=bytes.len() {
        let mut hasher = DefaultHasher::new();
        hasher.write(&bytes[..cut]);
        print!("{:x} ", hasher.finish() as u16);
        hasher.write(&bytes[cut..]);
        print!("{:x}, ", hasher.finish() as u16);
    }
    println!();
}

fn tree_from_both_ends() {
    let set: BTreeSet<u32> = (0..40).collect();
    for front in 0..=40 {
        let mut members = set.iter().copied();
        assert!(members.by_ref().take(front as usize).eq(0..front));
        assert_eq!(members.len(), 40 - front as usize);
        assert!(members.rev().eq((front..40).rev()));
    }
}

fn main() {
    searching_and_turning();
    sorting_runs();
    counting_adapters();
    text();
    parsing();
    hashing_in_pieces();
    tree_from_both_ends();
}
