trait Weigh {
    fn weigh(&self) -> u32;
}

impl Weigh for u8 {
    fn weigh(&self) -> u32 { 1 }
}

impl Weigh for bool {
    fn weigh(&self) -> u32 { 100 }
}

impl<A: Weigh, B: Weigh> Weigh for (A, B) {
    fn weigh(&self) -> u32 { self.0.weigh() + self.1.weigh() }
}

fn total<T: Weigh>(value: T) -> u32 {
    value.weigh()
}

fn main() {
    let weight = total((7, true));
    println!("{weight}");
}
