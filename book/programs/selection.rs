fn mix_second(pair: &(u32, u32), n: u32) -> u32 {
    n ^ pair.1
}

fn sum_below(limit: u32) -> u32 {
    let mut total = 0;
    let mut i = 0;
    while i < limit {
        total += i;
        i += 1;
    }
    total
}

fn main() {
    println!("{} {}", mix_second(&(1, 2), 4), sum_below(5));
}
