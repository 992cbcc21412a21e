struct Point;

fn main() {
    println!("{}", Point);
}
