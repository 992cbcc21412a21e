// A short program with something to see at every stage.

use std::fmt;

// Macros: `square!` is gone after the stage `expanded`.
macro_rules! square {
    ($x:expr) => {
        $x * $x
    };
}

enum Shape {
    Circle { radius: f64 },
    Square(f64),
}

trait Area {
    fn area(&self) -> f64;
}

impl Area for Shape {
    // Patterns: in MIR this `match` is a switch on the discriminant.
    fn area(&self) -> f64 {
        match self {
            Shape::Circle { radius } => 3.14 * square!(radius),
            Shape::Square(side) => square!(side),
        }
    }
}

// Generics: checked once, and copied for each `T` in the stage `mono`.
fn larger<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

// Optimisation: one MIR pass turns this branch into a comparison.
fn is_answer(a: i32) -> bool {
    let b = match a {
        42 => true,
        _ => false,
    };
    b
}

// Desugaring: in HIR, `?` is a `match`.
fn add_digits(first: char, second: char) -> Option<u32> {
    Some(first.to_digit(10)? + second.to_digit(10)?)
}

struct Ticket(u32);

impl fmt::Display for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ticket {}", self.0)
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        println!("{self} is torn up");
    }
}

// Drops: only one path moves the ticket, so it needs a flag.
fn enter(ticket: Ticket, is_checked: bool) {
    if is_checked {
        drop(ticket);
    }
    println!("inside");
}

// Constants: the interpreter works this out while compiling.
const ANSWER: i32 = 6 * 7;

fn main() {
    let mut total = 0.0;
    for shape in [Shape::Circle { radius: 1.0 }, Shape::Square(2.0)] {
        total += shape.area();
    }
    println!("total area: {total:.2}");
    println!("larger: {} and {}", larger(3, 8), larger('x', 'c'));
    println!("{ANSWER} is the answer: {}", is_answer(ANSWER));
    println!("{:?} and {:?}", add_digits('4', '2'), add_digits('4', '!'));
    enter(Ticket(1), true);
    enter(Ticket(2), false);
}
