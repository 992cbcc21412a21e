struct Parser<'a>(&'a str);
impl Parser<'a> {}

fn main() {}
