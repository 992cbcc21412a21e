//! Parser combinators made of closures, and a calculator made of them.
type Parsed<'a, T> = Option<(T, &'a str)>;
trait Parser<'a, T> {
    fn parse(&self, input: &'a str) -> Parsed<'a, T>;
    fn map<U>(self, f: impl Fn(T) -> U) -> impl Parser<'a, U>
    where
        Self: Sized,
    {
        move |input| self.parse(input).map(|(v, rest)| (f(v), rest))
    }
    fn or(self, other: impl Parser<'a, T>) -> impl Parser<'a, T>
    where
        Self: Sized,
    {
        move |input| self.parse(input).or_else(|| other.parse(input))
    }
    fn then<U>(self, next: impl Parser<'a, U>) -> impl Parser<'a, (T, U)>
    where
        Self: Sized,
    {
        move |input| {
            let (a, rest) = self.parse(input)?;
            let (b, rest) = next.parse(rest)?;
            Some(((a, b), rest))
        }
    }
    fn boxed(self) -> Box<dyn Parser<'a, T> + 'a>
    where
        Self: Sized + 'a,
    {
        Box::new(self)
    }
}
impl<'a, T, F> Parser<'a, T> for F
where
    F: Fn(&'a str) -> Parsed<'a, T>,
{
    fn parse(&self, input: &'a str) -> Parsed<'a, T> {
        self(input)
    }
}
impl<'a> Parser<'a, char> for char {
    fn parse(&self, input: &'a str) -> Parsed<'a, char> {
        Some((*self, input.trim_start().strip_prefix(*self)?))
    }
}
fn span<'a>(test: fn(&char) -> bool) -> impl Parser<'a, &'a str> {
    move |input: &'a str| {
        let input = input.trim_start();
        let n = input.chars().take_while(test).map(char::len_utf8).sum();
        (n > 0).then(|| input.split_at(n))
    }
}
fn many<'a, T>(item: impl Parser<'a, T>) -> impl Parser<'a, Vec<T>> {
    move |mut input| {
        let mut all = Vec::new();
        while let Some((v, rest)) = item.parse(input) {
            all.push(v);
            input = rest;
        }
        Some((all, input))
    }
}
#[derive(Debug, PartialEq, Clone)]
enum Expr<'a> {
    Number(i64),
    Name(&'a str),
    Negate(Box<Self>),
    Binary(Box<Self>, char, Box<Self>),
}
fn chain<'a>(
    operand: impl Parser<'a, Expr<'a>> + Copy,
    operator: impl Parser<'a, char>,
) -> impl Parser<'a, Expr<'a>> {
    operand.then(many(operator.then(operand))).map(|(first, rest)| {
        rest.into_iter().fold(first, |l, (op, r)| Expr::Binary(l.into(), op, r.into()))
    })
}
fn atom(input: &str) -> Parsed<'_, Expr<'_>> {
    let choices = [
        span(char::is_ascii_digit).map(|d| Expr::Number(d.parse().unwrap())).boxed(),
        span(|c| c.is_alphabetic()).map(Expr::Name).boxed(),
        '-'.then(atom).map(|(_, e)| Expr::Negate(Box::new(e))).boxed(),
        '('.then(sum).then(')').map(|((_, e), _)| e).boxed(),
    ];
    choices.iter().find_map(|choice| choice.parse(input))
}
fn product(input: &str) -> Parsed<'_, Expr<'_>> {
    chain(atom, '*'.or('/')).parse(input)
}
fn sum(input: &str) -> Parsed<'_, Expr<'_>> {
    chain(product, '+'.or('-')).parse(input)
}
impl Expr<'_> {
    fn eval(&self, lookup: &dyn Fn(&str) -> Option<i64>) -> Option<i64> {
        match *self {
            Expr::Number(n) => n.into(),
            Expr::Name(name) => lookup(name),
            Expr::Negate(ref e) => e.eval(lookup)?.checked_neg(),
            Expr::Binary(ref l, op, ref r) => {
                let f = match op {
                    '+' => i64::checked_add,
                    '-' => i64::checked_sub,
                    '*' => i64::checked_mul,
                    _ => i64::checked_div,
                };
                f(l.eval(lookup)?, r.eval(lookup)?)
            }
        }
    }
}
fn main() {
    for text in ["1 + 2 * 3", "-(π - 10) / 2 !", "1 / (π - 3)", "unknown", ")"] {
        match sum(text) {
            Some((tree, rest)) => println!(
                "{tree:?} = {:?}, leaving {rest:?}",
                tree.eval(&|name| (name == "π").then_some(3))
            ),
            None => println!("{text:?} is no expression"),
        }
    }
}
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn subtraction_goes_left() {
        assert_eq!(sum("9-3-2").and_then(|(e, _)| e.eval(&|_| None)), Some(4));
    }
}
