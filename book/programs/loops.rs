#[unsafe(no_mangle)]
fn total(prices: &[u32]) -> u32 {
    let mut sum = 0;
    for i in 0..prices.len() {
        sum += prices[i];
    }
    sum
}

#[unsafe(no_mangle)]
fn three(sides: &[u32]) -> u32 {
    sides[0] + sides[1] + sides[2]
}

#[unsafe(no_mangle)]
fn three_backwards(sides: &[u32]) -> u32 {
    sides[2] + sides[1] + sides[0]
}

fn main() {
    println!("{}", total(&[4, 8]) + three(&[1, 2, 3]) + three_backwards(&[1, 2, 3]));
}
