//! Makes a starter from the compiler's own source, by taking out bodies or by planting a fault.
//!
//! ```text
//! fn close(&mut self) { .. }      =>      fn close(&mut self) { todo!() }
//! ```
//!
//! A function is found by its name and a fault by its text, so the source needs no markers. If
//! either fits no place or several, that is an error: a starter cannot drift in silence.

use std::fmt;
use std::ops::Range;

use anyhow::{Result, anyhow, bail};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use serde::Deserialize;

/// The first line of each body that a student is to write.
pub const YOUR_CODE: &str = "// Your code goes here.";

/// A function whose body is taken out.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hole {
    function: String,
    /// What stands in for the body. It should compile, and do as little as it can.
    stub: Option<String>,
}

/// One piece of text in place of another: a planted fault, or a known wrong answer.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    /// The mistake, in a few words.
    pub why: String,
    replace: String,
    with: String,
}

/// What a hole or an edit looks for in a file.
#[derive(Clone, Copy)]
pub enum Anchor<'a> {
    /// The body of the function with this name, with its braces.
    Function(&'a str),
    /// White space does not count, so formatting cannot move it.
    Text(&'a str),
}

impl Anchor<'_> {
    pub fn is_in(self, text: &str) -> bool {
        // A whole compiler may be searched, and most of its files lack even this one word.
        let (Anchor::Function(wanted) | Anchor::Text(wanted)) = self;
        let words = wanted.split(|c: char| !c.is_alphanumeric() && c != '_');
        let longest_word = words.max_by_key(|word| word.len()).unwrap_or_default();
        text.contains(longest_word) && self.places(text).is_ok_and(|places| !places.is_empty())
    }

    fn only_place(self, text: &str) -> Result<Range<usize>> {
        match (self, &self.places(text)?[..]) {
            (_, [only]) => Ok(only.clone()),
            (Anchor::Function(_), all) => {
                bail!("{self} must fit one function, and fits {}", all.len())
            }
            (Anchor::Text(_), all) => bail!("{self} must fit one place, and fits {}", all.len()),
        }
    }

    fn places(self, text: &str) -> Result<Vec<Range<usize>>> {
        match self {
            Anchor::Text(wanted) => Ok(places_of_text(text, wanted)),
            Anchor::Function(name) => {
                let tokens =
                    text.parse().map_err(|why| anyhow!("the source is not Rust: {why}"))?;
                Ok(bodies_named(tokens, name))
            }
        }
    }
}

impl fmt::Display for Anchor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Anchor::Function(name) => write!(f, "`fn {name}`"),
            Anchor::Text(text) => write!(f, "`{text}`"),
        }
    }
}

impl Edit {
    pub fn anchor(&self) -> Anchor<'_> {
        Anchor::Text(&self.replace)
    }

    pub fn apply(&self, text: &str) -> Result<String> {
        let mut edited = text.to_owned();
        edited.replace_range(self.anchor().only_place(text)?, &self.with);
        Ok(edited)
    }
}

impl Hole {
    pub fn anchor(&self) -> Anchor<'_> {
        Anchor::Function(&self.function)
    }

    /// The stub as a block, whose closing brace has this indent.
    fn block(&self, indent: &str) -> String {
        let stub = self.stub.as_deref().unwrap_or("todo!()");
        let mut block = format!("{{\n{indent}    {YOUR_CODE}\n");
        for line in stub.trim().lines() {
            block += &format!("{indent}    {line}\n");
        }
        block + indent + "}"
    }
}

/// Puts each hole's stub in place of its function's body.
pub fn cut(text: &str, holes: &[Hole]) -> Result<String> {
    let mut text = text.to_owned();
    for hole in holes {
        let body = hole.anchor().only_place(&text)?;
        let closing_line = text[..body.end].lines().next_back().unwrap_or_default();
        let stub = hole.block(indent_of(closing_line));
        text.replace_range(body, &stub);
    }
    Ok(text)
}

/// How many lines the holes take out. Those of the two braces stay.
pub fn lines_cut(text: &str, holes: &[Hole]) -> Result<usize> {
    let mut lines = 0;
    for hole in holes {
        let body = &text[hole.anchor().only_place(text)?];
        lines += body.lines().count().saturating_sub(2);
    }
    Ok(lines)
}

pub fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

fn places_of_text(text: &str, wanted: &str) -> Vec<Range<usize>> {
    let wanted: Vec<char> = wanted.chars().filter(|c| !c.is_whitespace()).collect();
    let Some(last) = wanted.last() else { return Vec::new() };
    let (offsets, characters): (Vec<usize>, Vec<char>) =
        text.char_indices().filter(|(_, c)| !c.is_whitespace()).unzip();

    let mut places = Vec::new();
    for (first, window) in characters.windows(wanted.len()).enumerate() {
        if window == wanted {
            let end = offsets[first + wanted.len() - 1] + last.len_utf8();
            places.push(offsets[first]..end);
        }
    }
    places
}

/// A body is the first pair of braces after `fn NAME`. Any other pair may hold more functions.
fn bodies_named(tokens: TokenStream, name: &str) -> Vec<Range<usize>> {
    let mut bodies = Vec::new();
    let mut follows_fn = false;
    let mut is_in_signature = false;
    for tree in tokens {
        match &tree {
            TokenTree::Ident(word) if follows_fn => is_in_signature = word == name,
            // A trait's `fn NAME();` has no body.
            TokenTree::Punct(mark) if mark.as_char() == ';' => is_in_signature = false,
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                if is_in_signature {
                    bodies.push(group.span().byte_range());
                } else {
                    bodies.extend(bodies_named(group.stream(), name));
                }
                is_in_signature = false;
            }
            _ => {}
        }
        follows_fn = matches!(&tree, TokenTree::Ident(word) if word == "fn");
    }
    bodies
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
