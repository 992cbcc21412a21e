// An impl that is for too few lifetimes has no code. A type that is has that of a mismatch.

trait Lend<'a> {}
impl Lend<'static> for u8 {}

fn needs_every_loan<T: for<'a> Lend<'a>>() {}

fn narrow_impl() {
    needs_every_loan::<u8>(); //~ error
}

fn keep(_source: impl Fn(&u8) -> &'static u8) {}

fn same(byte: &u8) -> &u8 {
    byte
}

fn narrow_result() {
    keep(same); //~ E0308
}

fn main() {}
