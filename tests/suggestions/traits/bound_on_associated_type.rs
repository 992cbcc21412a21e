fn show<I: Iterator>(all: I) {
    for one in all {
        println!("{one}");
    }
}

fn main() {}
