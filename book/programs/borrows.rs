fn main() {
    let mut left = 1;
    let mut right = 2;
    let mut chosen = &left;
    let kept = chosen;
    chosen = &right;
    left += 10;
    println!("{chosen}");
    right += 10;
    println!("{kept} {left} {right}");
}
