// A caller sees only the `impl Trait`, so the body must prove that the type behind it exists.

fn for_ever<T: 'static>(_: T) {}

fn hidden_type_promises_nothing<T>(value: T) -> impl Sized {
    for_ever(value); //~ E0310
    None::<&T> //~ E0310
}

fn borrowed_by_a_closure<T: Clone>(value: T) -> impl Fn() -> T {
    || value.clone() //~ E0373 E0310
}

fn borrowed_from_the_caller<T: Clone>(value: &T) -> impl Fn() -> T {
    || value.clone()
}

struct Words<'a>(&'a str);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&str> { //~ error
        Some(self.0)
    }
}

fn main() {}
