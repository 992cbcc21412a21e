use std::HashMap;

fn main() {}
