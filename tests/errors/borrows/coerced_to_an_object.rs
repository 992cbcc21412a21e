// A coercion to `dyn` is to blame only where it asks for `'static` unseen. Otherwise the call is.

use std::fmt::Debug;
use std::pin::Pin;

fn boxed(_value: Box<dyn Debug>) {}
fn pinned(_value: Pin<Box<dyn Debug>>) {}

fn into_a_box(byte: &u8) {
    boxed(Box::new(byte)); //~ error
}

fn into_a_pin(byte: &u8) {
    pinned(Box::pin(byte)); //~ E0521
}

fn among_callbacks<'a>(callbacks: &mut Vec<Box<dyn Fn() -> u8 + 'a>>) {
    let count = 1;
    callbacks.push(Box::new(|| count)); //~ E0373
}

fn main() {}
