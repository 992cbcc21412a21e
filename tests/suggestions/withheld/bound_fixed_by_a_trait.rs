trait Show {
    fn show<T>(value: T);
}

impl Show for u8 {
    fn show<T>(value: T) {
        println!("{value}");
    }
}

fn main() {}
