mod shapes {
    pub fn area(side: u32) -> u32 {
        same(side) ^ 2
    }

    pub fn same<T>(value: T) -> T {
        value
    }
}

fn main() {
    shapes::area(shapes::same(2_u8) as u32);
}
