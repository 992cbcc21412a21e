// A program may use any name that the library has for an inner part, or that is unstable.

trait Mine {
    fn real_type(&self) -> u8 { 1 }
    fn call(&self, _: (u8,)) -> u8 { 2 }
    fn fits(&self, _: &[u8]) -> u8 { 3 }
    fn __is_at_end(&self) -> u8 { 4 }
    fn require_fields_eq(&self) -> u8 { 5 }
    const IS_BITWISE: u8 = 6;
}

impl<T: ?Sized> Mine for T {}

fn generic<I: std::slice::SliceIndex<[u8]>, T: Clone + Eq>(index: I, value: T) -> [u8; 3] {
    [index.fits(&[]), value.require_fields_eq(), T::IS_BITWISE]
}

mod globs {
    pub use self::mine::*;
    #[allow(unused_imports)]
    pub use std::{cmp::*, io::*, *};

    mod mine {
        pub fn print_to_stdout() -> u8 { 7 }
        pub fn require_eq() -> u8 { 8 }
        pub mod test { pub const NINE: u8 = 9; }
    }
}

#[allow(unstable_name_collisions)]
fn main() {
    let error: &dyn std::error::Error = &std::fmt::Error;
    let double = |number: u8| number * 2;
    println!("{} {} {}", error.real_type(), double.call((50,)), (0..1).__is_at_end());
    println!("{:?}", generic(0, 'x'));
    println!("{} {} {}", globs::print_to_stdout(), globs::require_eq(), globs::test::NINE);
}
