// An arm's variables are dropped after those of its `if let` guard, also when unwinding.

use std::panic::catch_unwind;

struct Loud(&'static str);

impl Drop for Loud {
    fn drop(&mut self) {
        print!("{} ", self.0);
    }
}

fn open(side: Result<Loud, Loud>, is_wanted: bool, panics: bool) {
    match side {
        Ok(_arm) | Err(_arm)
            if let _guard = Loud("guard")
                && let _length = Loud("temporary").0.len()
                && is_wanted =>
        {
            assert!(!panics);
        }
        _ => print!("declined "),
    }
}

fn main() {
    for (is_wanted, panics) in [(true, false), (false, false), (true, true)] {
        for side in [Ok(Loud("left")), Err(Loud("right"))] {
            println!("{}", catch_unwind(|| open(side, is_wanted, panics)).is_ok());
        }
    }
}
