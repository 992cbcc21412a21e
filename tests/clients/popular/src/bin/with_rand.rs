use rand::distr::{Alphanumeric, SampleString};
use rand::prelude::*;

fn main() {
    let mut seeded = StdRng::seed_from_u64(4);
    println!("{} {}", seeded.random_range(1..1000), seeded.random::<f64>());
    println!("{}", Alphanumeric.sample_string(&mut seeded, 24));

    let mut cards: Vec<u8> = (1..=13).collect();
    cards.shuffle(&mut seeded);
    println!("shuffled {cards:?} {:?}", cards.choose(&mut seeded));

    // This one is seeded by the system.
    let secret = rand::rng().random_range(1..=100);
    println!("{}", (1..=100).contains(&secret));
}
