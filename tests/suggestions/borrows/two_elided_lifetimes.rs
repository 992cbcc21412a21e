fn keep(all: &mut Vec<&str>, one: &str) {
    all.push(one);
}

fn main() {}
