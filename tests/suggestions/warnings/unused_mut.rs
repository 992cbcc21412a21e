struct Point {
    x: u8,
}

impl Point {
    fn take(mut self, mut extra: u8) -> u8 {
        let Point { mut x } = self;
        x + extra
    }
}

fn main() {
    let mut point = Point { x: 1 };
    let (Ok(mut n) | Err(mut n)) = Ok::<u8, u8>(1);
    let add = |mut more| point.take(more);
    println!("{}", add(n));
}
