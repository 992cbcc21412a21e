// cutaway show layouts examples/layouts.rs --why
//
// What a struct, an enum, a closure and a vtable look like in memory.
// Put `#[repr(C)]` on `Person`, and see what it costs.

struct Person {
    age: u8,
    name: String,
    is_awake: bool,
}

enum Shape {
    Square(u32),
    Oblong { width: u16, height: u16 },
}

trait Area {
    fn area(&self) -> u32;
}

impl Area for Shape {
    fn area(&self) -> u32 {
        match *self {
            Shape::Square(side) => side * side,
            Shape::Oblong { width, height } => u32::from(width * height),
        }
    }
}

fn main() {
    let first = Person { age: 36, name: String::from("Ada"), is_awake: true };
    let greet = || println!("Hello, {}.", first.name);
    if first.is_awake && first.age > 0 {
        greet();
    }

    let spare = Some(Box::new(Shape::Oblong { width: 2, height: 3 }));
    let any: &dyn Area = &Shape::Square(4);
    println!("{} {}", any.area(), spare.is_some());
}
