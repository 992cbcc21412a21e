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
    // Your code goes here.
}
