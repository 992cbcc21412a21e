// A body is not held to a signature in which a lifetime is not known. Other bodies are checked.

trait Holds<'a>: 'a {}

impl<'a> Holds<'a> for &'a str {}

type Held<'_> = Box<dyn Holds<'a>>; //~ E0637 E0261

fn hold<'a>(text: &'a str) -> Held<'a> {
    Box::new(text)
}

trait Parser<'a> {}

impl<'a, F: Fn(&'a str) -> &'a str> Parser<'a> for F {}

fn trimmed() -> impl Parser<'a> { //~ E0261
    |input: &'a str| input.trim() //~ E0261
}

fn lengthen<'a>(text: &'a str) -> &'static str {
    text //~ error
}

fn main() {}
