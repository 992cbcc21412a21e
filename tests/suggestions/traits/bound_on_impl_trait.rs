fn show(value: &impl Clone) {
    println!("{value:?}");
}

fn main() {}
