//! `for<'a> fn(&'a T)` and `fn(&'static T)` are two types, to impls and to `TypeId`.
#![allow(coherence_leak_check)]

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::fmt::Write;
use std::rc::Rc;

trait Describe {
    type Tag: Default + std::fmt::Debug;
    fn describe(&self) -> &'static str;
}

impl Describe for fn(&'static str) -> usize {
    type Tag = u8;
    fn describe(&self) -> &'static str {
        "for one lifetime"
    }
}

impl Describe for for<'a> fn(&'a str) -> usize {
    type Tag = String;
    fn describe(&self) -> &'static str {
        "for every lifetime"
    }
}

struct Tagged<T: Describe>(T::Tag);

fn same<A: 'static + ?Sized, B: 'static + ?Sized>() -> bool {
    TypeId::of::<A>() == TypeId::of::<B>()
}

trait Lend<'a> {
    type Loan;
}

impl<'a> Lend<'a> for u8 {
    type Loan = &'a u8;
}

fn takes_any_loan<T: for<'a> Lend<'a> + 'static>() -> bool {
    same::<for<'a> fn(<T as Lend<'a>>::Loan), fn(&u8)>()
}

fn identities() {
    println!("{}", same::<fn(&u8), fn(&'static u8)>());
    println!("{}", same::<for<'a, 'b> fn(&'b u8, &'a u8), fn(&u8, &u8)>());
    println!("{}", same::<for<'a> fn(&'a u8, &'a u8), fn(&u8, &u8)>());
    println!("{}", same::<for<'a> fn(fn(&'a u8)), fn(fn(&u8))>());
    println!("{}", same::<for<'unused> fn(u8), fn(u8)>());
    println!("{}", same::<dyn Fn(&u8), dyn Fn(&'static u8)>());
    println!("{}", same::<Vec<Box<dyn for<'a> Fn(&'a u8)>>, Vec<Box<dyn Fn(&u8)>>>());
    println!("{}", takes_any_loan::<u8>());
}

fn pass<T>(value: T) -> T {
    value
}

/// A value that has gone to a supertype is of that type, however the optimiser moves it.
fn subtypes() {
    let general: fn(&str) -> usize = str::len;
    let narrow: fn(&'static str) -> usize = general;
    let all: Vec<fn(&'static str) -> usize> = pass::<Vec<fn(&str) -> usize>>(vec![general]);
    let objects: [&dyn Any; 3] = [&general, &narrow, &all[0]];
    for object in objects {
        println!("{}", object.is::<fn(&str) -> usize>());
    }
    println!("{}, {}, {}", general.describe(), narrow.describe(), all[0]("four"));

    let boxed: Box<fn(&'static str) -> usize> = Box::<fn(&str) -> usize>::new(general);
    let described: Box<dyn Describe<Tag = u8>> = boxed;
    println!("{}", described.describe());
    println!("{:?}", Tagged::<fn(&str) -> usize>(Default::default()).0);
    println!("{:?}", Tagged::<fn(&'static str) -> usize>(Default::default()).0);
}

trait Pick: for<'a, 'b> Fn(&'a str, &'b str) -> &'b str {}
impl<F: for<'a, 'b> Fn(&'a str, &'b str) -> &'b str> Pick for F {}

fn second() -> impl Pick {
    |_, second| second
}

fn length_after(skipped: &usize) -> impl Fn(&str) -> usize + '_ {
    move |text| text.len() - skipped
}

fn objects() {
    let pick: Box<dyn Pick> = Box::new(second());
    let kept = pick(&String::from("gone"), "kept");
    let upcast: Box<dyn for<'a, 'b> Fn(&'a str, &'b str) -> &'b str> = pick;
    let narrow: Box<dyn Fn(&'static str, &'static str) -> &'static str> = upcast;
    println!("{kept} {} {}", narrow("a", "b"), length_after(&1)("four"));
}

fn shorten<'a>(shared: Rc<RefCell<dyn Write>>) -> Rc<RefCell<dyn Write + 'a>> {
    shared
}

fn shorten_borrowed<'a>(cell: &'a RefCell<dyn Write>) -> &'a RefCell<dyn Write + 'a> {
    cell
}

fn object_lifetimes() {
    let text = Rc::new(RefCell::new(String::new()));
    shorten(text.clone()).borrow_mut().write_str("short").unwrap();
    shorten_borrowed(&*text).borrow_mut().write_str("er").unwrap();
    println!("{} {}", text.borrow(), Rc::strong_count(&text));
}

trait Words {
    fn words(&self) -> impl Iterator<Item = impl AsRef<str>>;
    fn count(&self) -> impl std::fmt::Display {
        self.words().count()
    }
}

impl Words for String {
    #[allow(refining_impl_trait)]
    fn words(&self) -> std::str::SplitWhitespace<'_> {
        self.split_whitespace()
    }
}

fn first<W: Words>(words: &W) -> String {
    words.words().next().unwrap().as_ref().to_owned()
}

fn main() {
    identities();
    subtypes();
    objects();
    object_lifetimes();

    let text = String::from("one two three");
    println!("{:?} {} {}", text.words().next_back(), first(&text), text.count());
}
