const fn share(total: u32, people: u32) -> u32 {
    total / people
}

const EACH: u32 = share(12, 0);

fn main() {}
