fn main() {
    let _all: Vec<u8> = [1]
        .iter()
        .map(|n| {
            n + 1;
        })
        .collect();
}
