use std::io;

fn main() {
    io::stdout().flush().unwrap();
}
