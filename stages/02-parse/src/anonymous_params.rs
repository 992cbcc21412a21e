//! Finds the parameters that have no name, which edition 2015 allows in a trait.
//!
//! ```text
//! fn put(&mut self, Vec<u8>, at: usize);      =>      fn put(&mut self, _: Vec<u8>, at: usize);
//! ```
//!
//! `&(a, b)` is a pattern if a `:` follows it and a type if none does, and an LR(1) parser cannot
//! wait that long. So the names are supplied before it starts. A macro's output is parsed with no
//! knowledge of where it will stand, so it is validation that refuses these outside a trait.

use syntax::token::{Delimiter, Group, TokenTree};

/// The `(..)` of `name<T: Fn(u8)>(..)`.
pub(crate) fn list_after_name(trees: &[TokenTree]) -> Option<&Group> {
    let (name, rest) = trees.split_first()?;
    name.unwrapped().ident()?;
    outside_angles(rest).find_map(|(_, tree)| tree.group(Delimiter::Parenthesis))
}

/// The attributes of the first parameter, that parameter with its comma, and what is left.
pub(crate) fn split_first(trees: &[TokenTree]) -> (&[TokenTree], &[TokenTree], &[TokenTree]) {
    let attribute_count = trees.chunks_exact(2).take_while(|pair| pair[0].is("#")).count();
    let (attributes, trees) = trees.split_at(2 * attribute_count);

    let comma = outside_angles(trees).find(|(_, tree)| tree.is(","));
    let (param, rest) = trees.split_at(comma.map_or(trees.len(), |(position, _)| position + 1));
    (attributes, param, rest)
}

pub(crate) fn is_only_a_type(param: &[TokenTree]) -> bool {
    let Some(last) = param.iter().rfind(|tree| !tree.is(",")) else { return false };
    let has_name = outside_angles(param).any(|(_, tree)| tree.is(":"));
    !has_name && !last.unwrapped().is("self") && !last.is("...")
}

/// The trees that are not between `<` and `>`, each with its position.
fn outside_angles(trees: &[TokenTree]) -> impl Iterator<Item = (usize, &TokenTree)> {
    let mut depth = 0;
    trees.iter().enumerate().filter(move |(_, tree)| {
        depth += match tree.token().map(|token| token.text.as_str()) {
            Some("<" | "<-") => 1,
            Some("<<") => 2,
            Some(">" | ">=") => -1,
            Some(">>" | ">>=") => -2,
            _ => 0,
        };
        depth <= 0
    })
}
