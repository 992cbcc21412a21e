//! A backtracking regular-expression matcher in continuation-passing style.
use std::{
    iter::Peekable,
    ops::{Range, RangeInclusive},
    str::Chars,
};
#[derive(Debug, Clone, PartialEq)]
enum Node {
    Class { ranges: Vec<RangeInclusive<char>>, negated: bool },
    Sequence(Vec<Node>),
    Either(Box<[Node; 2]>),
    Repeat(Box<Node>, RangeInclusive<usize>),
    End,
}
struct Reader<'p>(Peekable<Chars<'p>>);
impl Reader<'_> {
    fn either(&mut self) -> Result<Node, &'static str> {
        let mut items = vec![];
        while let Some(c) = self.0.next_if(|c| !"|)".contains(*c)) {
            let node = match c {
                '*' | '+' | '?' => Node::Repeat(
                    Box::new(items.pop().ok_or("nothing to repeat")?),
                    usize::from(c == '+')..=if c == '?' { 1 } else { usize::MAX },
                ),
                '(' => {
                    let inner = self.either()?;
                    self.0.next().ok_or("unclosed group")?;
                    inner
                }
                '[' => self.class()?,
                '$' => Node::End,
                _ => Node::Class {
                    ranges: (c != '.').then_some(c..=c).into_iter().collect(),
                    negated: c == '.',
                },
            };
            items.push(node);
        }
        let left = Node::Sequence(items);
        Ok(if self.0.next_if_eq(&'|').is_some() {
            Node::Either(Box::new([left, self.either()?]))
        } else {
            left
        })
    }
    fn class(&mut self) -> Result<Node, &'static str> {
        let (negated, mut ranges) = (self.0.next_if_eq(&'^').is_some(), vec![]);
        loop {
            match self.0.next().ok_or("unclosed class")? {
                ']' => break Ok(Node::Class { ranges, negated }),
                low => ranges
                    .push(low..=self.0.next_if_eq(&'-').and_then(|_| self.0.next()).unwrap_or(low)),
            }
        }
    }
}
type Next<'n, 't> = &'n mut dyn FnMut(&'t str) -> bool;
fn sequence<'t>(nodes: &[Node], text: &'t str, next: Next<'_, 't>) -> bool {
    match nodes {
        [] => next(text),
        [first, rest @ ..] => first.step(text, &mut |t| sequence(rest, t, next)),
    }
}
impl Node {
    fn step<'t>(&self, text: &'t str, next: Next<'_, 't>) -> bool {
        match self {
            Node::Class { ranges, negated } => {
                let mut chars = text.chars();
                chars.next().is_some_and(|c| ranges.iter().any(|r| r.contains(&c)) ^ negated)
                    && next(chars.as_str())
            }
            Node::Sequence(nodes) => sequence(nodes, text, next),
            Node::Either(both) => both.iter().any(|n| n.step(text, next)),
            Node::Repeat(node, count) => node.repeat(0, count, text, next),
            Node::End => text.is_empty() && next(text),
        }
    }
    fn repeat<'t>(
        &self,
        done: usize,
        count: &RangeInclusive<usize>,
        text: &'t str,
        next: Next<'_, 't>,
    ) -> bool {
        done < *count.end()
            && self
                .step(text, &mut |t| t.len() < text.len() && self.repeat(done + 1, count, t, next))
            || count.contains(&done) && next(text)
    }
    fn find_all<'s>(&'s self, text: &'s str) -> impl Iterator<Item = Range<usize>> + 's {
        let mut from = 0;
        text.char_indices().filter_map(move |(start, _)| {
            (start >= from
                && self.step(&text[start..], &mut |rest| {
                    from = text.len() - rest.len();
                    true
                }))
            .then_some(start..from)
        })
    }
}
fn compile(pattern: &str) -> Result<Node, &'static str> {
    Reader(pattern.chars().peekable()).either()
}
fn main() {
    let text = "née 1984, colour or color: 3.25";
    println!("{:?}", compile("a|[^x-z]?"));
    for pattern in ["[0-9]+([.][0-9]+)?", "colou?r", "n.e|[^ ]+$", "*", "(a", "[a"] {
        match compile(pattern) {
            Ok(node) => println!(
                "{pattern:<20}{:?}",
                node.find_all(text).map(|r| (r.clone(), &text[r])).collect::<Vec<_>>()
            ),
            Err(why) => println!("{pattern:.<20}{why}"),
        }
    }
}
#[cfg(test)]
mod tests {
    #[test]
    fn a_star_gives_back() {
        assert!(super::compile("a*ab").unwrap().find_all("aaab").eq([0..4]));
    }
}
