// An unknown trait gets one error, and its members get none.

fn area<T: Shape>(shape: T) -> T::Unit { //~ E0405
    shape.area()
}

fn describe(value: impl Debug) -> String { //~ E0404
    format!("{value:?}")
}

fn main() {}
