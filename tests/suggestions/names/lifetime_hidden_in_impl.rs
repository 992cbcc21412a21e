struct Parser<'a>(&'a str);
impl Parser {}

fn main() {}
