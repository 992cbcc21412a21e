// Compiles, and may even print 7. Try `cutaway run --interpret examples/dangling.rs`.

fn read(pointer: *const u32) -> u32 {
    unsafe { *pointer }
}

fn main() {
    let boxed = Box::new(7);
    let pointer = &raw const *boxed;
    drop(boxed);
    println!("{}", read(pointer));
}
