//! The questions that take more than one token to answer. [`terminal`](crate::terminal) asks them of
//! the token trees, and tells the grammar the answer by its choice of terminal.

use base::Edition;
use syntax::token::{Delimiter, Specifier, TokenKind, TokenTree, is_keyword};

/// Tells `pub (crate) u8` from `pub (crate::A, u8)`, a public field that is a tuple.
pub(crate) fn is_restriction(inside: &[TokenTree]) -> bool {
    match inside {
        [only] => only.is("crate") || only.is("self") || only.is("super"),
        [first, ..] => first.is("in"),
        [] => false,
    }
}

/// Tells `impl<T> A<T>` from `impl <T as B>::C`.
pub(crate) fn starts_generic_params(after_angle: &[TokenTree]) -> bool {
    let [first, rest @ ..] = after_angle else { return false };
    let ends_name = |next: &TokenTree| [">", ",", ":", "="].iter().any(|text| next.is(text));
    [">", "#", "const"].iter().any(|text| first.is(text))
        || first.token().is_some() && rest.first().is_some_and(ends_name)
}

/// In edition 2015, tells `dyn Trait` from `dyn::Type` and `dyn + 1`, where `dyn` is a name.
pub(crate) fn starts_bound(after_dyn: &TokenTree) -> bool {
    if after_dyn.group(Delimiter::Invisible(Specifier::Path)).is_some() {
        return true;
    }
    let Some(token) = after_dyn.unwrapped().token() else { return false };
    match token.kind {
        TokenKind::Lifetime | TokenKind::RawIdent => true,
        TokenKind::Ident => {
            let word = token.text.as_str();
            matches!(word, "for" | "crate" | "self" | "Self" | "super")
                || !is_keyword(word, Edition::E2015)
        }
        _ => false,
    }
}

/// How many trees `Point { x }` takes, in `if return Point { x } { .. }`. The grammar allows no
/// struct literal in a condition, so this one is given parentheses.
pub(crate) fn struct_literal_before_block(trees: &[TokenTree]) -> Option<usize> {
    let is_name = |tree: &TokenTree| {
        tree.is("Self")
            || tree.ident().is_some_and(|word| !is_keyword(word.name.as_str(), Edition::E2021))
    };
    let path = trees.iter().take_while(|tree| is_name(tree) || tree.is("::")).count();
    let is_braces = |position| {
        trees.get(position).and_then(|tree: &TokenTree| tree.group(Delimiter::Brace)).is_some()
    };
    (path > 0 && is_braces(path) && is_braces(path + 1)).then_some(path + 1)
}
