//! Work that is done on many bytes at once agrees with work on one at a time.

use std::hash::{Hash, Hasher};

/// A byte above 127 is found at every distance from the start.
fn ascii() {
    for len in [0, 1, 15, 16, 17, 33] {
        let mut bytes = vec![b'a'; len];
        assert!(bytes.is_ascii());
        for index in 0..len {
            bytes[index] = 0x80;
            assert!(!bytes.is_ascii());
            assert_eq!(str::from_utf8(&bytes).unwrap_err().valid_up_to(), index);
            bytes[index] = 0x7F;
        }
    }
}

fn comparisons() {
    let words: [&[u8]; 5] = [&[], &[1], &[1, 0], &[1, 200], &[200]];
    for left in words {
        println!("{:?}", words.map(|right| (left.cmp(right) as i8, left == right)));
    }
    // For these the bytes would give the wrong answer.
    println!("{} {}", [-1i8][..] < [1][..], [256u16][..] < [1][..]);
    println!("{} {}", [0.0][..] == [-0.0][..], [f32::NAN][..] == [f32::NAN][..]);
    println!("{} {}", [1u64, 2][..] == [1, 2][..], ['a', 'b'][..] == ['a', 'c'][..]);
}

#[derive(Debug)]
struct Generation(u8);

impl Clone for Generation {
    fn clone(&self) -> Self {
        Generation(self.0 + 1)
    }
}

fn filling() {
    println!("{:?} {:?} {:?}", vec![0u128; 2], vec![1u128 << 127; 1], vec![false; 0]);
    println!("{:?} {:?}", vec![-0.0; 2], vec![Generation(0); 3]);
    let mut zeros = vec![0u16; 3];
    zeros.push(7);
    println!("{zeros:?}");
}

struct Noisy;

impl Hasher for Noisy {
    fn write(&mut self, bytes: &[u8]) {
        println!("bytes {bytes:?}")
    }

    fn write_usize(&mut self, number: usize) {
        println!("number {number}")
    }

    fn finish(&self) -> u64 {
        0
    }
}

fn main() {
    ascii();
    comparisons();
    filling();
    [1u16, 2].hash(&mut Box::new(Noisy));
}
