fn keep(text: &'static str) -> &'static str {
    text
}

fn main() {
    let any_lifetime: for<'a> fn(&'a str) -> &'a str = keep;
    any_lifetime(&String::from("short"));
}
