use std::fmt::Display;

struct Holder<T>(T);

impl Drop for Holder<u8> { //~ E0366
    fn drop(&mut self) {}
}

struct Picky<T>(T);

impl<T: Display> Drop for Picky<T> { //~ E0367
    fn drop(&mut self) {}
}

impl Picky<u8> {
    fn size() {} //~ E0592
    fn elsewhere(self: &u8) {} //~ E0307
}

impl<T> Picky<T> {
    fn size() {}
}

trait Loud {}

impl<T: Display> Loud for T {}

// The library may yet make it `Display`.
impl Loud for Vec<u8> {} //~ E0119

impl<T, const N: usize> From<T> for Wrapper<(T,)> { //~ E0207
    fn from(_: T) -> Self {
        loop {}
    }
}

struct Wrapper<T>(T);

union Either {
    text: String, //~ E0740
}

#[repr(transparent)]
enum Twice { //~ E0731
    A(u8),
    B,
}

enum Numbered { //~ E0732
    Plain = 1,
    Loaded(u8),
}

fn from_nowhere(_: for<'a> fn() -> &'a u8) {} //~ E0581

fn main() {}
