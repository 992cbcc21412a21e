use std::cell::Cell;
use std::fmt::Debug;

fn for_ever<T: 'static>(_: T) {}

fn a_local() -> &'static u8 {
    let count = 1;
    &count //~ E0515
}

fn an_argument<'a>(text: String) -> &'a str {
    let view = text.as_str();
    view //~ E0515
}

fn a_closure(step: u8) -> impl Fn(u8) -> u8 {
    |count| count + step //~ E0373
}

fn a_boxed_closure(step: u8) -> Box<dyn Fn() -> u8> {
    Box::new(|| step) //~ E0373
}

fn before_a_panic(list: &mut Vec<&u8>) {
    let count = 1;
    list.push(&count); //~ E0597
    panic!()
}

fn into_a_static_bound(outer: &u8) {
    let count = 1;
    for_ever(&count); //~ E0597
    for_ever(outer); //~ E0521
}

fn into_an_annotation() {
    let count = 1;
    let _kept: &'static u8 = &count; //~ E0597
}

fn through_a_cell(cell: &Cell<&'static u8>) {
    let count = 1;
    cell.set(&count); //~ E0597
}

fn the_wrong_input<'a, 'b>(a: &'a str, b: &'b str) -> &'a str {
    b //~ error
}

fn an_elided_input<'a>(a: &'a str, b: &str) -> &'a str {
    if a.is_empty() { b } else { a } //~ E0621
}

fn an_unbounded_type<'a, T: Debug, U: Debug>(t: T, u: U) -> (Box<dyn Debug>, Box<dyn Debug + 'a>) {
    let first: Box<dyn Debug> = Box::new(t); //~ E0310
    let second: Box<dyn Debug + 'a> = Box::new(u); //~ E0309
    (first, second)
}

fn uncaptured<'a>(text: &'a str) -> impl Debug + use<> {
    text //~ E0700
}

fn with_text(_: impl FnMut(&str)) {}

fn out_of_a_call() {
    let mut kept = "";
    with_text(|text| kept = text); //~ E0521
}

fn out_of_the_closure(mut list: Vec<u8>) {
    let first = || &mut list; //~ error
    let same = |text: &str| text; //~ error
}

fn through_a_capture() {
    let mut kept = &0;
    {
        let count = 1;
        let mut keep = |new| kept = new;
        keep(&count); //~ E0597
    }
    for_ever(*kept);
}

fn through_an_associated_type() -> u8 {
    let first;
    {
        let list = vec![1];
        first = list.iter().map(|it| it).next(); //~ E0597
    }
    *first.unwrap()
}

trait Holds<'a>: 'a {}

impl<'a> Holds<'a> for &'a str {}

fn chosen_by_the_call<'a>(text: &'a str) -> Box<dyn Holds<'a>> {
    Box::new(text) //~ error
}

fn main() {}
