fn first(n: i32) -> i32 {
    return { n } - 1;
}

fn second(n: i32) -> i32 {
    { print!("{n} ") } - 1
}

fn main() {
    println!("{}", first(10));
    println!("{}", second(10));
}
