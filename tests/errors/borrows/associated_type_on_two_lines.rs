// A lifetime error in an associated type is at its start.

trait Lend {
    type Item;
}

impl<'a, 'b> Lend for (&'a u8, &'b u8) {
    type Item //~ E0491
        = &'a &'b u8;
}

impl<T> Lend for Vec<T> {
    type Item //~ E0310
        = &'static T;
}

fn main() {}
