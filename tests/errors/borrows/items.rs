trait Greet {
    fn greet(&self, name: &str);
    fn pick<'a, 'b: 'a>(a: &'a u8, b: &'b u8);
}

impl Greet for u8 {
    fn greet(&self, name: &'static str) {} //~ E0308
    fn pick<'a, 'b>(a: &'a u8, b: &'b u8) {} //~ E0195
}

struct Unused<'a, T> {} //~ E0392

struct Forever<T> {
    value: &'static T, //~ E0310
}

trait Lend<'a> {
    type Loan;
}

impl<'a, 'b> Lend<'a> for &'b u8 {
    type Loan = &'a &'b u8; //~ E0491
}

fn main() {}
