struct Meters {
    value: u32,
}

#[allow(non_snake_case)]
fn Meters(value: u32) -> Meters {
    let value = double(value);
    fn double(n: u32) -> u32 {
        n * 2
    }
    Meters { value }
}

fn main() {
    println!("{}", Meters(2).value);
}
