//@ flags: --edition 2021
macro_rules! declare {
    ($name:ident) => {
        let mut $name = 1;
    };
}

fn twins(twin: u8, _twin: u8) {}

fn main() {
    twins(1, 2);
    declare!(from_a_macro);

    // Without `mut`, `copy` would be a reference.
    let (mut copy,) = &(1,);
    let _: u8 = copy;

    // As `_hidden`, the second would hide the first.
    let _hidden = 1;
    let hidden = 2;
    println!("{_hidden}");
}
