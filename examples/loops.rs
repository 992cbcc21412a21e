// cutaway show asm -O examples/loops.rs --why

use std::hint::black_box;

#[inline(never)]
fn total(prices: &[u32]) -> u32 {
    let mut sum = 0;
    for i in 0..prices.len() {
        sum += prices[i];
    }
    sum
}

#[inline(never)]
fn total_of(prices: &[u32], basket: &[usize]) -> u32 {
    basket.iter().map(|&item| prices[item]).sum()
}

#[inline(never)]
fn weight(parcels: &[f32]) -> f32 {
    parcels.iter().sum()
}

fn with_tax(price: u32) -> u32 {
    price + price / 4
}

fn main() {
    // `black_box` hides a value from the optimiser, which would otherwise work out the answers.
    let prices = black_box(&[4, 8, 15][..]);
    println!("{}", with_tax(total(prices)));
    println!("{}", total_of(prices, black_box(&[0, 2])));
    println!("{}", weight(black_box(&[0.5, 2.0])));
}
