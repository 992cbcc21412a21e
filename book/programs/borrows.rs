fn main() {
    let mut left = 1;
    let mut right = 2;
    let mut chosen = &left;
    println!("{chosen}");
    left += 10;
    chosen = &right;
    right += 10;
    println!("{chosen}");
    println!("{left} {right}");
}
