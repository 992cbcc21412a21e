fn answer() -> u8 {
    42
}

fn main() {
    let n: u8 = answer;
    println!("{n}");
}
