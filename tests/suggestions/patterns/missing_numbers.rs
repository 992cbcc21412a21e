fn main() {
    let n = 1;
    let _name = match n {
        0 => "zero",
        1 => "one",
    };
}
