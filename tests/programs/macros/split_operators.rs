//! A type that a macro matches may end in the middle of `>>`, `>=` or `>>=`.

macro_rules! declare {
    ($name:ident: $ty:ty = $value:expr) => { let $name: $ty = $value; };
}

macro_rules! boxed {
    (Box<$ty:ty>) => { size_of::<$ty>() };
}

fn main() {
    declare!(one: Option<u8>= Some(1));
    declare!(two: Option<Option<u8>>= Some(None));
    println!("{one:?} {two:?} {}", boxed!(Box<Option<u16>>));
}
