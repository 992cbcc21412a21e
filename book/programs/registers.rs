fn double(n: u32) -> u32 {
    n * 2
}

fn inline(n: u32, extra: u32) -> u32 {
    n * 2 + extra
}

fn calling(n: u32, extra: u32) -> u32 {
    double(n) + extra
}

fn main() {
    println!("{} {}", inline(3, 1), calling(3, 1));
}
