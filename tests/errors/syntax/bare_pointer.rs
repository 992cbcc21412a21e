// A pointer with neither `const` nor `mut` is read as `*const`, and checking goes on.

fn clear(byte: *u8) { //~ error
    unsafe { *byte = 0 }; //~ E0594
}

fn main() {
    clear(true); //~ E0308
}
