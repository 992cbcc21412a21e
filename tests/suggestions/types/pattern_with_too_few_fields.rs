struct Pair(u8, u8);

fn main() {
    let Pair(_first) = Pair(1, 2);
}
