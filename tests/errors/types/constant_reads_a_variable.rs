static mut COUNTER: u8 = 0;
const SNAPSHOT: u8 = unsafe { COUNTER }; //~ E0080

fn main() {}
