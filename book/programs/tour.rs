fn double(n: u8) -> u8 {
    n * 2
}

fn main() {
    let small = 200;
    println!("{}", double(small));
}
