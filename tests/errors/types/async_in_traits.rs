trait Source {
    async fn next(&self) -> u32;
}

impl Source for u8 {
    fn next(&self) -> u32 { //~ error
        1
    }
}

fn main() {}
