struct Config {
    size: u8,
}

fn main() {
    let config: Config = Default::default();
    println!("{}", config.size);
}
