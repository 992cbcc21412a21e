//! Where an iterator overrides a method to save time, the answer is the one that `next` gives.

use std::collections::*;
use std::fmt::Debug;

/// Has `next` and `next_back` alone, so every other method takes the long way.
struct Plain<I>(I);

impl<I: Iterator> Iterator for Plain<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Plain<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.0.next_back()
    }
}

fn check<I: DoubleEndedIterator<Item: PartialEq + Debug> + Clone>(items: I) {
    let all = Vec::from_iter(Plain(items.clone()));
    for n in 0..all.len() + 2 {
        let (mut quick, mut slow) = (items.clone(), Plain(items.clone()));
        assert_eq!(quick.nth(n), slow.nth(n));
        assert_eq!(quick.nth_back(1), slow.nth_back(1));
        assert!(quick.eq(slow));
        assert_eq!(items.clone().nth_back(n), Plain(items.clone()).nth_back(n));
    }
    let mut folded = Vec::new();
    items.clone().for_each(|item| folded.push(item));
    assert_eq!(folded, all);
    println!("{all:?} {} {:?}", items.clone().count(), items.last());
}

fn against_next() {
    let numbers = [3, 1, 4, 1, 5, 9];
    check(numbers.iter().copied().enumerate().rev());
    check(numbers.iter().skip(2).take(3));
    check(numbers.iter().skip(9).fuse());
    check(numbers.windows(4));
    check(Vec::from(["a", "b", "c"].map(String::from)).into_iter());
    check((250u8..=255).step_by(2));
    check(-2..=2);
    check('x'..'{');
    let mut peeked = numbers.iter().peekable();
    peeked.peek();
    check(peeked);

    let mut queue = VecDeque::from([3, 4, 5]);
    queue.push_front(2);
    queue.push_front(1);
    check(queue.iter());
    check(LinkedList::from(numbers).iter());
    check(BTreeSet::from(numbers).range(2..));

    check("aé€".char_indices());
    check("aé€".chars());
    check(" one\u{A0}two \t three".split_whitespace());
    check(" one\u{A0}two \t three ".split_ascii_whitespace());
    check("a\r\n\nb\r".lines());
    check("1€2€€".split('€'));
}

/// None of these would end if it went one item at a time.
fn long_jumps() {
    const FAR: usize = 1 << 50;
    println!("{:?}", (0u64..).skip(FAR).step_by(3).enumerate().take(FAR).nth(FAR - 1));
    println!("{:?} {:?}", (0..=u64::MAX).nth_back(FAR), (0..=u64::MAX).nth(usize::MAX));
    println!("{} {:?} {:?}", (5..FAR).count(), (5..FAR).last(), (5..=FAR).max());
    let units = vec![(); FAR];
    println!("{} {:?}", units.iter().count(), units.iter().rev().nth(FAR - 1));
}

fn hints() {
    let (low, high) = (HashSet::from([1, 2]), HashSet::from([3, 4, 5]));
    println!("{:?} {:?}", low.union(&high).size_hint(), low.difference(&high).size_hint());
    println!("{:?}", [1, 0, 2].splitn(2, |&n| n == 0).size_hint());
    println!("{:?} {:?}", "aé€".encode_utf16().size_hint(), char::decode_utf16([1; 3]).size_hint());
}

/// An iterator that cannot be cloned still shows what it has left.
fn printing() {
    let mut map = BTreeMap::from_iter((0..40).map(|n| (n, n * n)));
    let mut values = map.values_mut();
    values.nth(17);
    values.nth_back(17);
    println!("{values:?}");
    println!("{:?}", map.range_mut(38..));
    println!("{:?}", map.split_off(&37).into_keys());
    println!("{:?}", HashMap::from([('k', 1)]).drain());
    println!("{:?}", HashSet::from(["only"]).into_iter());
}

fn main() {
    against_next();
    long_jumps();
    hints();
    printing();
}
