//! Turns attributes back into tokens, and applies `cfg` to the tokens of a type.
//!
//! ```text
//! struct Point { x: u8, #[cfg(windows)] y: u8 }      =>      struct Point { x: u8, }
//! ```
//!
//! A derive must see the fields that the type will really have. An attribute macro sees them all.

use base::{Span, with_stack};
use query::Cx;
use syntax::ast::{Attribute, Ident, Meta, MetaArgs};
use syntax::token::{Delimiter, Group, Specifier, Token, TokenKind, TokenTree};

use crate::cfg;
use crate::quote::Tokens;

/// `#`, and the rest in its brackets, for each of `attributes`.
pub(super) fn tokens_of<'a>(attributes: impl IntoIterator<Item = &'a Attribute>) -> Tokens {
    let mut tokens = Tokens::new();
    for &Attribute { ref meta, span, .. } in attributes {
        let trees = meta_tokens(meta).into();
        let hash = Span { end: span.end.min(span.start + 1), ..span };
        let span = Span { start: hash.end, ..span };
        tokens.push(TokenTree::Token(Token::new(TokenKind::Punct, "#", hash)));
        tokens.push(TokenTree::Group(Group { delimiter: Delimiter::Bracket, trees, span }));
    }
    tokens
}

fn meta_tokens(meta: &Meta) -> Tokens {
    let token = |kind, text| TokenTree::Token(Token::new(kind, text, meta.span));
    let parenthesized = |trees| {
        TokenTree::Group(Group { delimiter: Delimiter::Parenthesis, trees, span: meta.span })
    };

    let mut tokens = path_tokens(&meta.path);
    match &meta.args {
        MetaArgs::None => {}
        MetaArgs::List(trees) if has_other_brackets(meta).is_some() => {
            tokens.extend_from_slice(trees)
        }
        MetaArgs::List(trees) => tokens.push(parenthesized(trees.clone())),
        MetaArgs::Value(trees) => {
            tokens.push(token(TokenKind::Punct, "="));
            tokens.extend_from_slice(trees);
        }
    }
    if meta.is_unsafe {
        return vec![token(TokenKind::Ident, "unsafe"), parenthesized(tokens.into())];
    }
    tokens
}

pub(super) fn path_tokens(path: &[Ident]) -> Tokens {
    let mut tokens = Tokens::new();
    for &name in path {
        if !tokens.is_empty() {
            tokens.push(TokenTree::Token(Token::new(TokenKind::Punct, "::", name.span)));
        }
        let is_raw = cfg::is_raw(name) && name.span.expansion().is_none();
        let kind = if is_raw { TokenKind::RawIdent } else { TokenKind::Ident };
        tokens.push(TokenTree::Token(Token { kind, text: name.name, span: name.span }));
    }
    tokens
}

/// The group of `name[..]` or `name { .. }`. Unlike that of `name([..])`, it ends the attribute.
pub(super) fn has_other_brackets(meta: &Meta) -> Option<&Group> {
    let MetaArgs::List(trees) = &meta.args else { return None };
    let [TokenTree::Group(group)] = &**trees else { return None };
    let is_other = matches!(group.delimiter, Delimiter::Brace | Delimiter::Bracket);
    (is_other && group.span.end == meta.span.end).then_some(group)
}

/// `trees` with no `cfg` or `cfg_attr` left, and without what those remove.
pub(super) fn configured(cx: &Cx, trees: &[TokenTree]) -> Tokens {
    // The tree of the type is configured too, and that gives the reasons.
    cx.journal().muted(|| configure(cx, trees))
}

fn configure(cx: &Cx, mut trees: &[TokenTree]) -> Tokens {
    let mut kept = Tokens::new();
    while let Some(first) = trees.first() {
        let mut attributes = take_attributes(&mut trees);
        if attributes.is_empty() {
            kept.push(configure_inside(cx, first));
            trees = &trees[1..];
        } else if cfg::configure(cx, &mut attributes, first.span()) {
            kept.extend(tokens_of(&attributes));
        } else {
            trees = &trees[length_of_element(trees)..];
        }
    }
    kept
}

fn configure_inside(cx: &Cx, tree: &TokenTree) -> TokenTree {
    match tree {
        TokenTree::Group(group) if group.delimiter != Delimiter::Invisible(Specifier::Meta) => {
            let trees = with_stack(|| configure(cx, &group.trees)).into();
            TokenTree::Group(Group { trees, ..*group })
        }
        TokenTree::Group(_) | TokenTree::Token(_) => tree.clone(),
    }
}

fn take_attributes(trees: &mut &[TokenTree]) -> Vec<Attribute> {
    let mut attributes = Vec::new();
    while let [hash, inside, rest @ ..] = *trees
        && hash.is("#")
        && let Some(meta) = inside.group(Delimiter::Bracket).and_then(|it| Meta::parse(&it.trees))
    {
        let span = hash.span().to(inside.span());
        attributes.push(Attribute { meta, is_inner: false, is_settled: false, span });
        *trees = rest;
    }
    attributes
}

/// How many of `trees` make the first field, variant or generic parameter, with its comma.
fn length_of_element(trees: &[TokenTree]) -> usize {
    let mut open_angles = 0;
    // In `Flag = 1 << 2`, they are operators.
    let mut is_in_discriminant = false;
    for (position, tree) in trees.iter().enumerate() {
        let Some(token) = tree.token().filter(|it| it.kind == TokenKind::Punct) else { continue };
        match token.text.as_str() {
            "," if open_angles == 0 => return position + 1,
            "=" if open_angles == 0 => is_in_discriminant = !closes_generics(&trees[position..]),
            "<" | "<<" if !is_in_discriminant => open_angles += token.text.as_str().len(),
            ">" | ">>" if !is_in_discriminant => {
                match open_angles.checked_sub(token.text.as_str().len()) {
                    Some(left) => open_angles = left,
                    None => return position,
                }
            }
            _ => {}
        }
    }
    trees.len()
}

/// Whether `rest` is at the top of the item, where it ends with a body, and so in its generics.
fn closes_generics(rest: &[TokenTree]) -> bool {
    let is_end = |last: &TokenTree| last.is(";") || last.group(Delimiter::Brace).is_some();
    rest.last().is_some_and(is_end) && rest.iter().any(|tree| tree.is(">"))
}
