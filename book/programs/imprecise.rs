fn main() {
    let (left, mut right) = (1, 2);
    let mut chosen = &left;
    let kept = chosen;
    chosen = &right;
    println!("{chosen}");
    right += 10;
    println!("{kept} {right}");
}
