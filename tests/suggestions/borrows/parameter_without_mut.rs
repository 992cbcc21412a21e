fn count_down(n: u8) {
    while n > 0 {
        n -= 1;
    }
}

fn main() {
    count_down(1);
}
