//! Chains of adapters.

fn main() {
    let numbers: Vec<u64> = (0..20_000).map(|n| n * 2_654_435_761 % 1_000).collect();
    let mut total = 0_u64;
    for round in 0..1_500 {
        total += numbers.iter().filter(|&&n| n % 3 != 0).map(|n| n * round).sum::<u64>();
        total += numbers.iter().zip(&numbers[1..]).map(|(a, b)| a ^ b).max().unwrap_or(0);
        total += numbers.windows(3).filter(|it| it[0] < it[2]).count() as u64;
        total +=
            (1..=100).flat_map(|a| (a..=100).map(move |b| a * b + round)).fold(0, |a, b| a ^ b);
        let odd: Vec<u64> = numbers.iter().rev().enumerate().map(|(at, n)| n + at as u64).collect();
        total +=
            odd.chunks(16).map(|chunk| chunk[0]).chain(odd.iter().copied().take(99)).sum::<u64>();
    }
    println!("{total}");
}
