struct Point {
    x: i32,
    y: i32,
}

fn wrong_type() -> i32 {
    "three" //~ E0308
}

fn missing_field() -> Point {
    Point { x: 1 } //~ E0063
}

fn unknown_field(point: Point) -> i32 {
    point.z //~ E0609
}

fn unknown_method(point: Point) {
    point.length(); //~ E0599
}

fn no_such_operator(a: Point, b: Point) {
    a + b; //~ E0369
}

fn not_printable(point: Point) {
    println!("{point}"); //~ E0277
}

fn too_many_arguments() {
    wrong_type(1); //~ E0061
}

fn main() {}
