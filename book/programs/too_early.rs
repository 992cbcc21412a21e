fn main() {
    let mut words = Vec::new();
    if let Some(word) = words.pop() {
        word.len();
    }
    words.push("late");
}
