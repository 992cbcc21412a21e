use std::cell::RefCell;
use std::hash::{Hash, Hasher};

trait Visitor<'text> {
    fn visit(&mut self, word: &'text str) -> usize;
    fn count(&self) -> usize;
}

impl<'text> Visitor<'text> for Vec<&'text str> {
    fn visit(&mut self, word: &'text str) -> usize {
        self.push(word);
        word.len()
    }

    fn count(&self) -> usize {
        self.len()
    }
}

// The lifetime that is left out is the function's, and is not bound by the `dyn`.
fn count(visitor: &dyn Visitor<'_>) -> usize {
    visitor.count()
}

struct Guard<'a, T>(&'a RefCell<T>);

impl<'a, T: 'a> Drop for Guard<'a, T> {
    fn drop(&mut self) {
        println!("{}", self.0.try_borrow().is_ok());
    }
}

trait Block
where
    Self::Word: Default,
{
    type Word;
    type Words: AsRef<[Self::Word]>;
}

impl Block for () {
    type Word = u8;
    type Words = [u8; 3];
}

// The `where` clause wins over what the trait says of `Words`.
fn first<B: Block>(words: B::Words) -> u8
where
    B::Words: AsRef<[u8]>,
{
    let _zero = B::Word::default();
    words.as_ref()[0]
}

struct Unsigned(u64);

impl Hasher for Unsigned {
    fn write(&mut self, _: &[u8]) {}

    fn write_u8(&mut self, byte: u8) {
        self.0 = byte.into();
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

fn main() {
    let (text, mut words) = (String::from("word"), Vec::new());
    println!("{} {}", words.visit(&text), count(&words));
    drop(Guard(&RefCell::new(0)));
    println!("{}", first::<()>([7, 8, 9]));

    let mut hasher = Unsigned(0);
    (-1_i8).hash(&mut hasher);
    println!("{}", hasher.finish());
}
