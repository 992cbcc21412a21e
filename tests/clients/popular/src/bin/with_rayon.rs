use rayon::prelude::*;

fn is_prime(n: &u32) -> bool {
    (2..=n.isqrt()).all(|divisor| n % divisor != 0)
}

fn main() {
    let mut primes: Vec<u32> = (2..100_000).into_par_iter().filter(is_prime).collect();
    println!("{} primes", primes.len());

    primes.par_sort_by_key(|prime| prime.reverse_bits());
    let sum = || primes.par_iter().map(|&prime| u64::from(prime)).sum::<u64>();
    println!("{:?} {:?}", &primes[..5], rayon::join(sum, || primes.par_iter().max()));

    std::panic::set_hook(Box::new(|_| {}));
    let outcome = std::panic::catch_unwind(|| primes.par_iter().for_each(|&n| assert_ne!(n, 97)));
    println!("a worker panicked: {}", outcome.is_err());
}
