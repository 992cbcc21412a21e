macro_rules! scaled {
    ($value:expr) => {{
        let factor = 10;
        $value * factor
    }};
}

fn main() {
    let factor = 2;
    let result = scaled!(1 + factor);
    println!("{result}");
}
