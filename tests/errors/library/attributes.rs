#[intrinsic] //~ error
fn forget() {}

#[nonzero] //~ error
struct Count(u8);

#[pub_macro] //~ error
macro_rules! nothing { () => {} }

fn parameter(#[internal] _: u8) {} //~ error

fn main() {}
