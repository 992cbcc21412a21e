//! A constant is a pattern only if `==` exists, and compares field by field.

use std::borrow::Cow;

struct Opaque;

const NOTHING: Option<Opaque> = None;
const EMPTY: Cow<str> = Cow::Borrowed("");

fn without_equality(value: Option<Opaque>) {
    if let NOTHING = value {} //~ error
}

fn with_its_own_equality(value: Cow<str>) {
    if let EMPTY = value {} //~ error
}

fn main() {}
