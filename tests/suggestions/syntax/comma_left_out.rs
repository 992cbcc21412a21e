enum Light { Red
    Green }

fn main() {}
