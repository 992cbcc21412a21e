// A block or an `if` with a wrong value has no known type, however deep that value is.

fn nested() {
    let count: u8 = { { true } }; //~ E0308
    count.len();
}

fn chosen(is_on: bool) {
    let count: u8 = if is_on { true } else { 1 }; //~ E0308
    count.len();
}

fn main() {}
