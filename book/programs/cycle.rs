const WIDTH: usize = HEIGHT * 2;
const HEIGHT: usize = WIDTH / 2;

fn main() {}
