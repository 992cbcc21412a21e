//! Finds a piece of the compiler by its file and its name, and makes a listing of it.
//!
//! ```text
//! stages/01-lex/src/trees.rs impl TreeBuilder::close
//! ```

use std::fs;
use std::ops::Range;

use anyhow::{Context, Result, bail};
use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{ImplItem, Item, ItemImpl, Type};

use crate::directive::Request;
use crate::repository;

pub struct Excerpt {
    pub markdown: String,
    pub lines: usize,
}

pub fn excerpt(request: &Request) -> Result<Excerpt> {
    let (path, name) = request.subject.split_once(' ').unwrap_or((request.subject, ""));
    let text = fs::read_to_string(repository().join(path)).with_context(|| format!("`{path}`"))?;
    let lines: Vec<&str> = text.lines().collect();
    let item = if name.is_empty() { 0..lines.len() } else { find(&text, name)? };
    let chosen: Vec<usize> =
        request.choose(&lines[item.clone()])?.iter().map(|index| item.start + index).collect();
    let (Some(first), Some(last)) = (chosen.first(), chosen.last()) else { bail!("it is empty") };

    let code = unindented(chosen.iter().map(|&index| lines[index]).collect());
    let mut caption = format!("{path}:{}–{}", first + 1, last + 1);
    if !name.is_empty() && chosen.len() < item.len() {
        caption += &format!(", part of {}", name.trim_start_matches("impl "));
    }

    let language = if path.ends_with(".toml") { "toml" } else { "rust" };
    let markdown = format!(
        "<figure class=\"excerpt\"><figcaption>{}</figcaption>\n\n\
         ````{language}\n{}\n````\n\n</figure>",
        html_escape::encode_text(&caption),
        code.join("\n"),
    );
    Ok(Excerpt { markdown, lines: code.len() })
}

/// Takes off the indent that all the lines share.
fn unindented(lines: Vec<&str>) -> Vec<&str> {
    let filled = lines.iter().filter(|line| !line.is_empty());
    let indent = filled.map(|line| line.len() - line.trim_start().len()).min().unwrap_or(0);
    lines.iter().map(|line| line.get(indent..).unwrap_or("")).collect()
}

/// The indices of an item's lines, with its comments and attributes.
fn find(text: &str, name: &str) -> Result<Range<usize>> {
    let items: Vec<_> = syn::parse_file(text)?.items.iter().flat_map(named_pieces).collect();
    let named: Vec<_> = items.iter().filter(|(other, _)| other == name).collect();
    match named[..] {
        [(_, span)] => Ok(span.start().line - 1..span.end().line),
        [] => {
            let known: Vec<&str> = items.iter().map(|(name, _)| name.as_str()).collect();
            bail!("there is no `{name}`; the file has {}", known.join(", "))
        }
        _ => bail!("the file has more than one `{name}`"),
    }
}

/// What can be quoted of an item, each piece with the name that a directive gives it.
fn named_pieces(item: &Item) -> Vec<(String, Span)> {
    let name = match item {
        Item::Fn(item) => format!("fn {}", item.sig.ident),
        Item::Struct(item) => format!("struct {}", item.ident),
        Item::Enum(item) => format!("enum {}", item.ident),
        Item::Trait(item) => format!("trait {}", item.ident),
        Item::Const(item) => format!("const {}", item.ident),
        Item::Static(item) => format!("static {}", item.ident),
        Item::Type(item) => format!("type {}", item.ident),
        Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => format!("macro {name}"),
        Item::Impl(block) => return pieces_of_impl(block),
        _ => return Vec::new(),
    };
    vec![(name, item.span())]
}

/// Each of its methods, and then all of it.
fn pieces_of_impl(block: &ItemImpl) -> Vec<(String, Span)> {
    let Type::Path(ty) = &*block.self_ty else { return Vec::new() };
    let Some(ty) = ty.path.segments.last().map(|last| &last.ident) else { return Vec::new() };

    let mut pieces = Vec::new();
    for member in &block.items {
        if let ImplItem::Fn(method) = member {
            pieces.push((format!("impl {ty}::{}", method.sig.ident), method.span()));
        }
    }
    let name = match block.trait_.as_ref().and_then(|(_, path, _)| path.segments.last()) {
        Some(of_trait) => format!("impl {} for {ty}", of_trait.ident),
        None => format!("impl {ty}"),
    };
    pieces.push((name, block.span()));
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "struct A;\nimpl A {\n    /// Says.\n    fn f() {}\n}\nimpl A {}\n";

    #[test]
    fn a_method_comes_with_its_comment() {
        assert_eq!(find(FILE, "impl A::f").unwrap(), 2..4);
    }

    #[test]
    fn a_name_must_fit_exactly_one_item() {
        assert!(find(FILE, "fn f").unwrap_err().to_string().contains("impl A::f"));
        assert!(find(FILE, "impl A").unwrap_err().to_string().contains("more than one"));
    }
}
