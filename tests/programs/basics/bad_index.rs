//@ exit: 101
//@ stderr: index out of bounds: the len is 3 but the index is 3
struct Noisy(&'static str);

impl Drop for Noisy {
    fn drop(&mut self) {
        println!("dropping {}", self.0);
    }
}

fn main() {
    let _outer = Noisy("outer");
    let primes = [2, 3, 5];
    for index in 0..=primes.len() {
        let _inner = Noisy("inner");
        println!("{}", primes[index]);
    }
}
