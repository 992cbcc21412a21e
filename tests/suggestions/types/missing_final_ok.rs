fn run() -> Result<(), String> {
    println!("done");
}

fn main() {
    run().unwrap();
}
