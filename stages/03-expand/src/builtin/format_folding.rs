//! Finds the arguments of `format_args!` that can be written straight into its text.
//!
//! ```text
//! format_args!("{} has {} legs", "a cat", 4)      =>      format_args!("a cat has 4 legs")
//! ```
//!
//! A program can tell: the result borrows nothing, and its `as_str` gives the text. So we fold
//! what Rust does. That is strings and integers, behind any parentheses, `&`s and macro calls.

use syntax::ast::{Expr, ExprKind, Literal, Mutability};
use syntax::token::{Delimiter, Group, Token, TokenTree};

use super::Builtin;
use crate::expander::Stop;

/// Of `isize` and `usize`.
const SIZE_BITS: u32 = 64;

impl Builtin<'_, '_> {
    /// What `{}` shows for this argument, if that is known already.
    pub(super) fn known_text(&mut self, argument: &[TokenTree]) -> Result<Option<String>, Stop> {
        if !may_be_literal(argument) {
            return Ok(None);
        }
        // The argument is expanded again in its place, and explained then.
        let cx = self.expander.cx;
        let expanded = cx.journal().muted(|| self.expand_eagerly(argument));
        Ok(text_of(&*expanded?))
    }
}

/// Saves parsing the usual argument twice.
fn may_be_literal(trees: &[TokenTree]) -> bool {
    match trees {
        [TokenTree::Token(token)] => Token::is_literal(token),
        [
            TokenTree::Group(Group {
                delimiter: Delimiter::Parenthesis | Delimiter::Invisible(_),
                trees,
                ..
            }),
        ] => may_be_literal(trees),
        [ampersand, rest @ ..] if ampersand.is("&") || ampersand.is("&&") => may_be_literal(rest),
        [path @ .., bang, TokenTree::Group(_)] if bang.is("!") => {
            path.iter().all(|tree| tree.ident().is_some() || tree.is("::"))
        }
        _ => false,
    }
}

fn text_of(expr: &Expr) -> Option<String> {
    if let ExprKind::Paren(inner) | ExprKind::Borrow(Mutability::Not, inner) = &expr.kind {
        return text_of(inner);
    }
    // An inner `format_args!` that is all text has become a call with that text.
    if let ExprKind::Call(_, arguments) = &expr.kind
        && is_from_format_args(expr)
    {
        return text_of(arguments.first()?);
    }
    let ExprKind::Literal(literal) = &expr.kind else { return None };
    match literal {
        Literal::Str(text) => Some(text.to_string()),
        Literal::Integer(value, suffix) => {
            let ty = suffix.map_or("i32", |suffix| suffix.as_str());
            fits(*value, ty).then(|| value.to_string())
        }
        Literal::Bool(_)
        | Literal::Float(..)
        | Literal::Char(_)
        | Literal::Byte(_)
        | Literal::ByteStr(_)
        | Literal::CStr(_) => None,
    }
}

fn is_from_format_args(expr: &Expr) -> bool {
    expr.span.expansion().is_some_and(|expansion| {
        expansion.macro_name == "format_args" && expansion.krate == base::DefId::library()
    })
}

/// One that does not fit its type is left for the lint, and shows as what it wraps to.
fn fits(value: u128, ty: &str) -> bool {
    let bits = ty[1..].parse().unwrap_or(SIZE_BITS);
    let sign_bits = u32::from(ty.starts_with('i'));
    u128::BITS - value.leading_zeros() + sign_bits <= bits
}
