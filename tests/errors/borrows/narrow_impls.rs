//! An impl that asks more of lifetimes than its users may think.

trait Name {
    fn name(&self) -> impl std::fmt::Display + 'static;
    fn words(&self) -> impl Iterator<Item = impl std::fmt::Display>;
}

impl Name for String {
    fn name(&self) -> &str { //~ E0477
        self
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.split(' ')
    }
}

trait Family {
    type Member<T>;
}

impl Family for u8 {
    type Member<T> = T where T: 'static; //~ E0276
}

#[derive(Clone)]
struct Label<'a>(&'a str);

impl Copy for Label<'static> {}

fn twice<'a>(label: Label<'a>) -> (Label<'a>, Label<'a>) {
    (label, label) //~ error
}

struct Shared<T>(*const T);

unsafe impl<T: 'static> Send for Shared<T> {}

fn send(_: impl Send) {}

fn sends_a_borrow(shared: Shared<&u8>, lasting: Shared<&'static u8>) {
    send(lasting);
    send(shared); //~ E0521
}

struct Holder<'a>(&'a u8);

impl<'a> Holder<'a> {
    fn forgets_nothing<'b>(other: &'b u8) {
        let _held = Self(other); //~ error
    }
}

fn main() {}
