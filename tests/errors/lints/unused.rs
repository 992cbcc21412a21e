use std::collections::HashMap; //~ unused_imports
use std::fmt::Write;
use std::io::Read; //~ unused_imports

#[derive(Clone, Debug)]
struct Point {
    x: u8,
    y: u8, //~ dead_code
}

enum Turn {
    Left,
    Back, //~ dead_code
}

fn only_called_by_the_dead() {} //~ dead_code

fn dead() { //~ dead_code
    only_called_by_the_dead();
    fn inside_the_dead() {}
}

fn _only_to_be_checked() {
    fn inside_the_unwanted() {}
}

#[allow(dead_code)]
fn kept() {
    called_by_the_kept();
}

fn called_by_the_kept() {}

fn main() {
    let point = Point { x: 1, y: 2 };
    let spare = point.x; //~ unused_variables
    #[allow(unused)]
    let excused = 1;
    String::new().write_char('a'); //~ unused_must_use
    [1].iter().map(drop); //~ unused_must_use
    match (Turn::Left, point.x) {
        (_, 0..=9) => {}
        (Turn::Back, 3) => {} //~ unreachable_patterns
        (Turn::Left, _) if point.x > 1 => {}
        _ => {}
    }
    return;
    println!(); //~ unreachable_code
    println!();
}
