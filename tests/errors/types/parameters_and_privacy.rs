struct Scale<const FACTOR: f32>; //~ error
struct Cheap<T: Copy = String>(T); //~ E0277
fn defaulted<T = u8>() {} //~ invalid_type_param_default

fn never_callable() where String: Copy {} //~ E0277

trait Sizes {
    fn of<const COUNT: usize>();
}

impl Sizes for u8 {
    fn of<const COUNT: u8>() {} //~ E0053
}

trait Lend {
    type Item<'a>; //~ error
    fn next<'a>(&'a mut self) -> Self::Item<'a>;
}

trait Shape {
    fn boxed(&self)
    where
        Self: Sized,
    {
    }
}

fn only_for_sized(shape: &dyn Shape) {
    shape.boxed(); //~ error
}

fn more_traits(shape: &dyn Shape) -> &(dyn Shape + Send) {
    shape //~ E0308
}

mod vault {
    pub struct Door {
        code: u8,
    }

    pub struct Key(u8);
}

impl vault::Key {
    fn forge() -> Self {
        Self(0) //~ E0603
    }
}

trait Convert: From<Cheap<String>> {} //~ E0277

fn unnamed_private_fields(door: vault::Door) {
    let vault::Door {} = door; //~ error
    vault::Door {}; //~ error
}

fn main() {}
