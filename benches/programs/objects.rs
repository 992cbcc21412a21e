//! Calls through vtables and boxed closures.

trait Step {
    fn apply(&self, value: u64) -> u64;
}

struct Shift(u32);
struct Scale(u64);
struct Custom(Box<dyn Fn(u64) -> u64>);

impl Step for Shift {
    fn apply(&self, value: u64) -> u64 {
        value ^ (value >> self.0)
    }
}

impl Step for Scale {
    fn apply(&self, value: u64) -> u64 {
        value.wrapping_mul(self.0)
    }
}

impl Step for Custom {
    fn apply(&self, value: u64) -> u64 {
        self.0(value)
    }
}

fn main() {
    let step = |n: u64| -> Box<dyn Step> {
        match n % 3 {
            0 => Box::new(Shift(n as u32 % 13 + 7)),
            1 => Box::new(Scale(2 * n + 1)),
            _ => Box::new(Custom(Box::new(move |value| value.wrapping_add(n)))),
        }
    };
    let steps: Vec<_> = (0..100).map(step).collect();
    println!(
        "{}",
        (0..1_000_000).fold(1, |value, _| steps.iter().fold(value, |value, it| it.apply(value)))
    );
}
