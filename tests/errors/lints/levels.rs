//@ flags: -D unused-variables
fn main() {
    let _fits: (i8, u8) = (-128, 255);
    let _wraps: i8 = 128; //~ overflowing_literals
    let denied = 1; //~ unused_variables
}
