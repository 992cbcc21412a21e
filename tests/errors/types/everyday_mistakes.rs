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

fn wrong_element_of_a_tuple() -> (u8, bool) {
    (
        1,
        2, //~ E0308
    )
}

fn constant_compared_by_hand(value: Odd) {
    const ONE: Odd = Odd(1);
    if let ONE = value {} //~ error
}

struct Odd(u8);

impl PartialEq for Odd {
    fn eq(&self, other: &Odd) -> bool {
        self.0 % 2 == other.0 % 2
    }
}

fn changing_what_is_shared(shared: std::rc::Rc<(u8, String)>) {
    shared.0 = 1; //~ E0594
    shared.0 += 1; //~ E0594
    shared.1.push('a'); //~ E0596
}

fn closure_with_nothing_to_go_by() {
    let length = |text| { //~ E0282
        text.len()
    };
}

fn unsized_parameter(text: str) { //~ E0277
    unsized_parameter("a"); //~ E0308 E0277
}

struct Tailed(u8, str);

fn unsized_literal(text: Box<str>) {
    &Tailed { 0: 1, 1: *text }; //~ E0277
}

fn main() {}
