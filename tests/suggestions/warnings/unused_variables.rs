struct Point {
    x: u8,
    y: u8,
}

fn ignore(parameter: u8) {}

fn main() {
    let plain = 1;
    let mut assigned = 1;
    assigned = 2;
    let Point { x, ref y } = Point { x: 1, y: 2 };
    let (Ok(either) | Err(either)) = Ok::<u8, u8>(1);
    for round in 0..2 {
        ignore(0);
    }
}
