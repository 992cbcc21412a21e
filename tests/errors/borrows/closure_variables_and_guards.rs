// Where two errors point that could each be put on another line.

fn apply(_visit: impl Fn(&u8)) {}

fn closure_in_a_variable() {
    let visit = |_| {};
    apply(visit); //~ error
}

fn binding_under_a_guard(count: Option<u8>) {
    match count {
        Some(ref mut number) if *number > 1 => *number = 1, //~ E0596
        _ => {}
    }
}

fn main() {}
