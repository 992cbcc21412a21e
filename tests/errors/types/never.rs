//! A place of type `!` diverges only when it is read.

fn stop() -> ! {
    panic!()
}

fn result_of<T>(_: fn() -> T) -> *const (T, u8) {
    std::ptr::dangling()
}

unsafe fn only_named() -> u8 { //~ E0308
    let _ = (*result_of(stop)).0;
}

unsafe fn only_pointed_to() -> u8 { //~ E0308
    let _address = &raw const (*result_of(stop)).0;
}

unsafe fn matched_by_a_wildcard() -> u8 { //~ E0308
    match (*result_of(stop)).0 {
        _ => {}
    };
}

unsafe fn not_coerced() {
    let _: String = (*result_of(stop)).0; //~ E0308
}

unsafe fn read() -> u8 {
    let _value = (*result_of(stop)).0;
}

fn main() {}
