//! A level holds where a macro is called, and for what a macro is given.

#![deny(unsafe_code, unsafe_op_in_unsafe_fn)]

#[allow(unsafe_code)]
macro_rules! marked_where_it_is_defined {
    () => { unsafe {} }; //~ unsafe_code
}

macro_rules! excusing {
    ($body:expr) => {
        #[allow(unsafe_code)]
        fn excused() { $body }
    };
}

excusing!(unsafe {});

#[allow(unsafe_code)]
unsafe fn follow(pointer: *const u8) -> u8 {
    *pointer //~ E0133
}

fn main() {
    marked_where_it_is_defined!();
}
