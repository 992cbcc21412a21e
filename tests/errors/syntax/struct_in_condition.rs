// A struct literal in a condition gets one error, and the code around it is still read.

#[derive(PartialEq)]
struct Point {
    x: u8,
    y: u8,
}

fn main() {
    let (x, y) = (1, 2);
    if Point { x: 1, y }.x == x { //~ error
        println!("{unknown}"); //~ E0425
    }
    let point = Point { x, y };
    while point != Point { x, y } {} //~ error
}
