macro_rules! length {
    ($name:ident) => {
        str::len($name)
    };
}

fn main() {
    let name = String::new();
    length!(name);
}
