//! Names that old crates still use, and small things that no larger test has a place for.

#![allow(deprecated)]

use std::ascii::AsciiExt;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::borrow::Cow;
use std::cell::Cell;
use std::fmt::Debug;
use std::sync::atomic::{ATOMIC_USIZE_INIT, Ordering::SeqCst};
use std::sync::{ONCE_INIT, Once};
use std::time::{Duration, UNIX_EPOCH};

fn shout<T: AsciiExt + ?Sized>(text: &T) -> T::Owned {
    text.to_ascii_uppercase()
}

fn half(text: &str) -> Result<u8, Box<dyn std::error::Error>> {
    Ok(r#try!(text.parse::<u8>()) / 2)
}

struct Noisy(u8);

impl Drop for Noisy {
    fn drop(&mut self) {
        println!("dropped {}", self.0)
    }
}

fn main() {
    static START: Once = ONCE_INIT;
    START.call_once(|| println!("{} {} {}", shout("é e"), shout(&'q'), shout(&b'a')));
    let counter = ATOMIC_USIZE_INIT;
    println!(
        "{} {}",
        counter.compare_and_swap(0, 4, SeqCst),
        counter.compare_and_swap(0, 5, SeqCst)
    );
    println!("{:?} {:?}", half("9"), half("nine"));

    // The arguments of a printing macro do not live to the end of the statement.
    let _ = (println!("{}", Noisy(1).0), print!("{} ", Noisy(2).0), println!("end"));

    let shown: Cell<&dyn Debug> = Cell::<&u8>::new(&1);
    println!("{:?} {:?}", shown.get(), c"it's \xFF é\n");
    println!("{:?}", UNIX_EPOCH - Duration::from_nanos_u128(1_500_000_000));
    println!("{}", String::from_iter([Cow::from("two "), Cow::from(String::from("cows"))]));
    println!("{:?}", Vec::from_iter(std::iter::repeat('r').take(2).enumerate().rev()));
    let trace = Backtrace::disabled();
    println!("{trace} {trace:?} {}", trace.status() == BacktraceStatus::Disabled);
}
