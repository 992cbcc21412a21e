use std::collections::HashMap;

fn main() {
    let ages: HashMap<u32, u32> = HashMap::new();
    println!("{:?}", ages.get(7));
}
