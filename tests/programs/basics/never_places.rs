//! To name a place of type `!` reads nothing, and a value of that type can stand for any other.

fn stop() -> ! {
    panic!("never called")
}

fn room_for<T>(_: fn() -> T) -> *const (T, ()) {
    std::ptr::dangling()
}

#[allow(unreachable_code)]
fn unfinished(is_ready: bool) -> u8 {
    if is_ready {
        return 1;
    }
    if let Some(3) = todo!() {}
    let _: &u8 = &{ todo!() };
    match todo!() {
        (0, n) => n,
        _ => 0,
    }
}

fn main() {
    let pair = room_for(stop);
    unsafe {
        let _ = (*pair).0;
        _ = (*pair).0;
        println!("named");
        match (*pair).0 {
            _ => println!("matched"),
        }
        let _address = &raw const (*pair).0;
    }
    println!("{}", unfinished(true));
}
