//! Programs that a checker of scopes, or one that is careless with lifetimes, would refuse.

use std::cell::{Ref, RefCell};
use std::collections::HashMap;
use std::fmt::Display;

struct Node {
    value: u8,
    next: Option<Box<Node>>,
}

fn append(mut cursor: &mut Option<Box<Node>>, value: u8) {
    while let Some(node) = cursor {
        cursor = &mut node.next;
    }
    *cursor = Some(Box::new(Node { value, next: None }));
}

fn count_or_start(counts: &mut HashMap<u8, u8>, key: u8) {
    match counts.get_mut(&key) {
        Some(count) => *count += 1,
        None => drop(counts.insert(key, 1)),
    }
}

trait Shape {
    fn grow(&mut self) -> u8;
}

impl Shape for u8 {
    fn grow(&mut self) -> u8 {
        *self += 1;
        *self
    }
}

fn grow(shape: &mut dyn Shape) -> u8 {
    shape.grow()
}

fn shown(cell: &RefCell<u8>) -> Ref<'_, dyn Display> {
    Ref::map(cell.borrow(), |it| it as &dyn Display)
}

fn longer<'a>(a: &'a str, b: &'a str) -> &'a str {
    if a.len() > b.len() { a } else { b }
}

fn apply(text: &str, step: impl for<'a> Fn(&'a str) -> &'a str) -> &str {
    step(text)
}

fn words<'a>(text: &'a str, _: &u8) -> impl Iterator<Item = &'a str> + use<'a> {
    text.split(' ').filter(move |word| word.len() < text.len())
}

trait Lender {
    type Loan<'a>
    where
        Self: 'a;
    fn lend(&mut self) -> Self::Loan<'_>;
    fn all(&self) -> impl Iterator<Item = &u8>;
}

impl Lender for Vec<u8> {
    type Loan<'a> = &'a mut [u8];
    fn lend(&mut self) -> &mut [u8] {
        self
    }
    fn all(&self) -> impl Iterator<Item = &u8> {
        self.iter()
    }
}

trait Holds<'a>: 'a {}

impl<'a> Holds<'a> for &'a str {}

// The trait gives the `dyn` its lifetime, which is then not `'static`.
type Held<'a> = Box<dyn Holds<'a>>;

fn _hold<'a>(text: &'a str) -> Held<'a> {
    Box::new(text)
}

fn main() {
    let mut list = None;
    append(&mut list, 1);
    append(&mut list, 2);
    println!("{:?}", list.and_then(|it| it.next).map(|it| it.value));

    let mut counts = HashMap::new();
    (0..3).for_each(|_| count_or_start(&mut counts, 7));
    println!("{counts:?}");

    let mut shapes: Vec<Box<dyn Shape>> = vec![Box::new(1)];
    println!("{} {}", grow(&mut *shapes[0]), grow(shapes[0].as_mut()));
    println!("{}", shown(&RefCell::new(4)));

    // A vector does not look at its references when it is dropped.
    let mut views = Vec::new();
    let owner = String::from("an owner");
    views.push(longer(&owner, "short"));
    views.push(apply(&owner, |text| &text[3..]));
    views.extend(words(&owner, &views.len().try_into().unwrap()).collect::<Vec<_>>());
    println!("{views:?}");

    let mut pair = (vec![1], vec![2]);
    let (left, mut change_right) = (&mut pair.0, || pair.1.push(3));
    left.push(left.len() as u8);
    change_right();
    pair.0.lend()[0] = 9;
    println!("{:?} {}", pair.0, pair.1.all().count());

    for step in [str::trim_start, str::trim_end] {
        let padded = String::from(" a ");
        println!("[{}]", step(&padded));
    }

    let mut text = String::from("old");
    let mut slot = Some(&mut text);
    match slot {
        Some(ref mut it) if it.len() == 3 => it.push('!'),
        _ => {}
    }
    drop(text);
    text = String::from("new");
    println!("{text}");

    let mut ages = std::collections::BTreeMap::from([(1, 2)]);
    let mut entries = ages.iter().peekable();
    let first = entries.peek().map(|(key, _)| **key);
    ages.insert(3, first.unwrap());

    let length;
    if !(text.is_ascii() && {
        length = text.len();
        length > 0
    }) {
        drop(text);
        give_up();
    } else {
        println!("{length}");
    }
    println!("{text}");
}

fn give_up() -> std::convert::Infallible {
    panic!()
}
