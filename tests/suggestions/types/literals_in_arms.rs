fn name(n: u8) -> String {
    match n {
        0 => "none",
        _ => "some",
    }
}

fn main() {}
