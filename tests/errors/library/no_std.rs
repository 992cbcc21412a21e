//@ flags: --crate-type lib
#![no_std]

fn from_std() {
    std::mem::drop(1); //~ E0433
    let _: Vec<u8>; //~ E0425
    String::new(); //~ E0433
    println!(); //~ error
}

fn from_alloc() {
    alloc::vec::Vec::<u8>::new(); //~ E0433
    core::vec::Vec::<u8>::new(); //~ E0433
    core::fmt::format(format_args!("")); //~ E0425
    let _: core::sync::Arc<u8>; //~ E0425
}

mod with_a_heap {
    extern crate alloc;

    fn works() -> Option<alloc::string::String> {
        assert!(core::mem::size_of::<u8>() == 1);
        Some(alloc::format!("{}", 1))
    }

    fn does_not() {
        let _: alloc::collections::HashMap<u8, u8>; //~ E0425
    }
}
