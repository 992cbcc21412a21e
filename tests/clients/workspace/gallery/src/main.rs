//! Uses everything that the other crates offer. It must print what it does when rustc builds it.

#[macro_use]
extern crate shapes as geometry;

use std::any::{TypeId, type_name};
use std::collections::BTreeSet;
use std::error::Error;
use std::panic;

use gallery::Frame;
use shapes::prelude::*;
use shapes::{Circle, Event, Grid, Kind, Lend, Length, Sided, Square, Stack, Style, units};

polygon!(Triangle, 3, triangle);

static SHARED: &[&str; 2] = &units::NAMES;
const BUFFER: [u8; units::square(units::LIMIT)] = [7; 16];

unsafe extern "C" {
    safe fn paint_coats(dry: bool) -> u32;
}

fn title() -> &'static str {
    "the binary's"
}

fn traits() {
    let (square, boxed) = (Frame(Square(Length(1.5))), geometry::boxed(1.0));
    let all: [&dyn Shape; 3] = [&Circle::UNIT, &square, &*boxed];
    println!("{:?}", all.map(|shape| shape.describe()));
    println!("{:?}", shapes::largest(all));
    println!("{:?} {:?}", Square::corners().collect::<Vec<_>>(), Triangle::corners().last());
    println!("{} {}", shapes::scaler(2.0).clone()(Length(2.0)), Length(1.0) * 3u8);
}

fn generics() {
    let stack: Stack = Stack::default().with(1u8).with(2i16);
    println!("{:?} {}", (&stack).into_iter().collect::<Vec<_>>(), stack.top());
    let grid: Grid<u8> = Grid::diagonal(9);
    println!("{grid:?} {} {}", grid[(1, 1)], Grid::<char, 5>::CELLS);
    let mut windows = shapes::Windows(shapes::evens(7).collect(), 0);
    while let Some([before, after]) = windows.lend() {
        *after += *before;
    }
    println!("{:?}", windows.0);
}

fn macros() {
    let first = 2.0;
    println!("{} {:?} {}", shapes::sum!(1.004, first), triangle!(), units::GREETING);
}

fn statics() {
    let brush = paint_box::brush();
    println!("{:?} {}", brush.downcast_ref::<Length>(), brush.is::<old::Length>());
    println!("{} {} {}", units::made(), units::DEPTH.get(), units::ticket::<String>());
    println!("{} {}", std::ptr::eq(&SHARED[0], units::FIRST), BUFFER.len());
}

fn patterns() {
    for event in shapes::events() {
        match event {
            Event::Moved { by, .. } => println!("moved by {by}"),
            Event::Gone => println!("gone"),
            _ => println!("something new"),
        }
    }
    let mut style = Style::default();
    style.width += 2;
    let Style { width, .. } = style;
    let kinds = BTreeSet::from([Solid, Flat, Kind::Solid]);
    println!("{width} {kinds:?} {} {}", Solid as u8, matches!(4, units::LIMIT));
}

fn versions() {
    println!("{} {} {} {}", old::VERSION, units::VERSION, old::unit(), units::unit());
    let is_same = TypeId::of::<old::Length>() == TypeId::of::<Length>();
    println!("{is_same} {:?} {}", old::Length(1), type_name::<Frame<Square>>());
    println!("{} {} {:?}", title(), gallery::title(), shapes::features());
}

fn panics() {
    panic::set_hook(Box::new(|info| println!("panicked at {}", info.location().unwrap())));
    let outcome = panic::catch_unwind(|| *Stack::<char>::default().top());
    println!("{} {}", outcome.is_err(), shapes::caller());
}

fn main() -> Result<(), Box<dyn Error>> {
    [traits, generics, macros, statics, patterns, versions, panics].iter().for_each(|part| part());
    println!("{:?} {:?} {}", paint_box::ABOUT, paint_box::FINISH, paint_coats(true));
    println!("{} {}", paint_box::colour("green")?, paint_box::colour("teal").unwrap_err());
    Ok(())
}

#[test]
fn a_binary_has_tests_too() {
    assert_eq!(Frame(Circle::new(0.0)).area(), 1.0);
}
