//@ not-interpreted: an interpreted call has no address
//! A backtrace names the functions that were under way, the innermost first.

use std::backtrace::Backtrace;
use std::hint::black_box;

struct Pair<T>(T, T);

impl<T> Pair<T> {
    #[inline(never)]
    fn innermost(&self) -> Backtrace {
        black_box(Backtrace::force_capture())
    }
}

#[inline(never)]
fn recurse(depth: u32) -> Backtrace {
    black_box(if depth == 0 { Pair(1, 2).innermost() } else { recurse(black_box(depth - 1)) })
}

fn main() {
    let trace = recurse(2);
    println!("{:?} {:?}", trace.status(), Backtrace::disabled());

    let text = trace.to_string();
    for line in text.lines().filter(|line| line.contains(": backtraces::")).take(4) {
        println!("{line}");
    }
    let start = r#"Backtrace [{ fn: "backtraces::Pair<T>::innermost""#;
    println!("{}", format!("{trace:?}").starts_with(start));
}
