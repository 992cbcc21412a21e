// What is expected of a call's result is expected of its arguments, and the error is about them.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Debug;
use std::rc::Rc;

fn result_decides_the_parameter(number: Rc<u8>) -> Rc<dyn Debug> {
    Rc::clone(
        &number, //~ E0308
    )
}

struct Slot<T> {
    value: Option<T>,
}

fn result_decides_the_field(value: Option<u8>) -> Slot<bool> {
    Slot {
        value, //~ E0308
    }
}

fn slice_decides_nothing(list: &mut Vec<u8>) -> usize {
    let bytes: &[u8] = &std::mem::take(list);
    bytes.len()
}

fn misfit_decides_nothing(first: u8) -> String {
    [1].iter().fold(
        first, //~ E0308
        |text, _| text.abs_diff(1), //~ E0282
    )
}

fn half_known_argument() {
    BTreeSet::from([None]); //~ E0282
}

fn half_known_receiver() {
    Vec::new().clone(); //~ E0282
}

fn result_of_a_closure() -> impl Iterator<Item = bool> {
    "".chars().map(|letter| {
        let code = letter as u32;
        code //~ E0271
    })
}

struct Key;

fn one_impl_to_index_with(map: HashMap<Key, u8>) -> u8 {
    map[&Key] //~ E0277
}

fn trait_of_the_reference() {
    let _make = str::default; //~ E0277
    let _text = &str::from("text"); //~ E0277
}

fn format_arguments(width: u8) {
    println!(
        "{} {:width$}", //~ E0308
        Key, //~ E0277
        1,
    );
}

fn main() {}
