struct Parser<'a>(&'a str);
struct Compiler(Parser);

fn main() {}
