fn last_of(mut more: bool) -> u32 {
    let mut last;
    while more {
        last = 1;
        more = false;
    }
    last
}

fn main() {
    last_of(true);
}
