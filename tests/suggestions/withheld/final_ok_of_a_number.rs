fn one() -> Result<u8, String> {
    println!();
}

fn main() {}
