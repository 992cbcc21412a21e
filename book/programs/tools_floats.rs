#[derive(PartialEq)]
struct Metres(f64);

fn same<T: PartialEq>(a: T, b: T) -> bool {
    a == b
}

fn main() {
    let (sum, count) = (0.1 + 0.2, 1 + 2);
    let goal = 0.3;
    let first = count == 3;
    let second = sum == goal;
    let third = same(sum, goal);
    let fourth = Metres(sum) == Metres(goal);
    println!("{first} {second} {third} {fourth}");
}
