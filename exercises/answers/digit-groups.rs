//! The lint `uneven_digit_groups`: underscores that make a number harder to read.

use base::Diagnostic;
use query::{Cx, Providers};
use syntax::token::{Token, TokenKind, TokenTree};

pub fn provide(providers: &mut Providers) {
    providers.wrap::<syntax::tokens>(|cx, _, lexed| {
        check(cx, &lexed.trees);
        lexed
    });
}

fn report(cx: &Cx, number: &Token) {
    cx.emit(Diagnostic::lint("uneven_digit_groups", number.span, "these digit groups are uneven"));
}

fn check(cx: &Cx, trees: &[TokenTree]) {
    for tree in trees {
        match tree {
            TokenTree::Group(group) => check(cx, &group.trees),
            TokenTree::Token(token) => {
                if token.kind == TokenKind::Integer && !is_even(token.text.as_str()) {
                    report(cx, token);
                }
            }
        }
    }
}

fn is_even(number: &str) -> bool {
    let (radix, full, rest) = match number.split_at_checked(2) {
        Some(("0x", rest)) => (16, 4, rest),
        Some(("0o", rest)) => (8, 3, rest),
        Some(("0b", rest)) => (2, 4, rest),
        _ => (10, 3, number),
    };
    let suffix = rest.find(|c: char| c != '_' && !c.is_digit(radix)).unwrap_or(rest.len());
    let Some((first, others)) = rest[..suffix].trim_end_matches('_').split_once('_') else {
        return true;
    };
    (1..=full).contains(&first.len()) && others.split('_').all(|group| group.len() == full)
}
