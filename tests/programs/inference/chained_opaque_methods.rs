trait Steps: Iterator + Sized {
    fn odd_ones(self) -> impl Iterator<Item = Self::Item> {
        self.step_by(2)
    }
}

impl<I: Iterator> Steps for I {}

struct Seen<'world, T>(&'world T);

fn visit(each: impl for<'world> Fn(Seen<'world, &'static str>)) {
    each(Seen(&"seen"));
}

fn main() {
    let numbers: Vec<u8> = (1..20).odd_ones().map(|n| n * 2).odd_ones().odd_ones().collect();
    println!("{numbers:?}");
    let print = |seen: Seen<&'static str>| println!("{}", seen.0);
    visit(print);
}
