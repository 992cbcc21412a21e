//! Makes a starter from the compiler's own source, by taking out bodies or by planting a fault.
//!
//! ```text
//! fn close(&mut self) { .. }      =>      fn close(&mut self) { todo!() }
//! ```
//!
//! A function is found by its name and a fault by its text, so the source needs no markers. If
//! either fits no place or several, that is an error: a starter cannot drift in silence.

use std::ops::Range;

use anyhow::{Result, anyhow, bail};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hole {
    function: String,
    /// What stands in for the body. It should compile, and do as little as it can.
    stub: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    /// The mistake, in a few words.
    pub why: String,
    replace: String,
    with: String,
}

impl Edit {
    /// White space does not count in finding the place, so formatting cannot move it.
    pub fn apply(&self, text: &str) -> Result<String> {
        let solid: Vec<_> = text.char_indices().filter(|(_, c)| !c.is_whitespace()).collect();
        let wanted: Vec<char> = self.replace.chars().filter(|c| !c.is_whitespace()).collect();
        let windows = solid.windows(wanted.len().max(1));
        let places: Vec<_> = windows.filter(|it| it.iter().map(|it| &it.1).eq(&wanted)).collect();
        let [place] = places[..] else {
            bail!("`{}` must fit one place, and fits {}", self.replace, places.len());
        };
        let (start, (last, character)) = (place[0].0, place[place.len() - 1]);
        Ok([&text[..start], &self.with, &text[last + character.len_utf8()..]].concat())
    }
}

pub fn cut(text: &str, holes: &[Hole]) -> Result<String> {
    let mut text = text.to_owned();
    for hole in holes {
        let body = body_of(&text, &hole.function)?;
        let last_line = text[..body.end].lines().next_back().unwrap_or_default();
        let indent = &last_line[..last_line.len() - last_line.trim_start().len()];
        let stub = hole.stub.as_deref().unwrap_or("todo!()");
        let lines = ["// Your code goes here."].into_iter().chain(stub.trim().lines());
        let inside: String = lines.map(|line| format!("{indent}    {line}\n")).collect();
        let replacement = format!("{{\n{inside}{indent}}}");
        text.replace_range(body, &replacement);
    }
    Ok(text)
}

/// How many lines the holes take out.
pub fn lines_cut(text: &str, holes: &[Hole]) -> Result<usize> {
    let lines = |hole: &Hole| Ok(text[body_of(text, &hole.function)?].lines().skip(2).count());
    holes.iter().map(lines).sum()
}

/// The bytes of a function's body, with its braces.
fn body_of(text: &str, name: &str) -> Result<Range<usize>> {
    let tokens = text.parse().map_err(|cause| anyhow!("the source is not Rust: {cause}"))?;
    let mut bodies = Vec::new();
    find_bodies(tokens, name, &mut bodies);
    match &bodies[..] {
        [only] => Ok(only.clone()),
        _ => bail!("`fn {name}` must fit one function, and fits {}", bodies.len()),
    }
}

fn find_bodies(tokens: TokenStream, name: &str, bodies: &mut Vec<Range<usize>>) {
    let (mut follows_fn, mut is_in_signature) = (false, false);
    for tree in tokens {
        match &tree {
            TokenTree::Ident(word) if follows_fn => is_in_signature = word == name,
            TokenTree::Punct(mark) if mark.as_char() == ';' => is_in_signature = false,
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                match std::mem::take(&mut is_in_signature) {
                    true => bodies.push(group.span().byte_range()),
                    false => find_bodies(group.stream(), name, bodies),
                }
            }
            _ => {}
        }
        follows_fn = matches!(&tree, TokenTree::Ident(word) if word == "fn");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "// é fn f() {\nimpl A {\n    fn f() -> char {\n        '}'\n    }\n}\n";

    fn hole(function: &str) -> [Hole; 1] {
        [Hole { function: function.to_owned(), stub: None }]
    }

    #[test]
    fn a_body_is_found_by_its_tokens_and_not_by_its_text() {
        let expected = FILE.replace("'}'", "// Your code goes here.\n        todo!()");
        assert_eq!(cut(FILE, &hole("f")).unwrap(), expected);
        assert_eq!(lines_cut(FILE, &hole("f")).unwrap(), 1);
    }

    #[test]
    fn an_anchor_must_fit_exactly_one_place() {
        assert!(cut(FILE, &hole("g")).is_err());
        assert!(cut(&FILE.repeat(2), &hole("f")).is_err());
        let edit = Edit { why: String::new(), replace: "a+b".to_owned(), with: "c".to_owned() };
        assert_eq!(edit.apply("(a\n  + b)").unwrap(), "(c)");
        assert!(edit.apply("a + b, a+b").is_err());
    }
}
