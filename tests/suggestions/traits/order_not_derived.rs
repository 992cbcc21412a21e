#[derive(Debug)]
struct Score(u8);

fn main() {
    let mut scores = vec![Score(1)];
    scores.sort();
}
