//! The lint `needless_parens`: parentheses that the grammar does not ask for.

use base::Diagnostic;
use query::{Cx, Providers};
use syntax::ast::*;
use syntax::visit::{self, Visitor};

pub fn provide(providers: &mut Providers) {
    providers.wrap::<syntax::parse_file>(|cx, _, file| {
        Checker { cx }.visit_items(&file.items);
        file
    });
}

struct Checker<'a> {
    cx: &'a Cx,
}

impl Checker<'_> {
    fn report(&self, parens: &Expr) {
        self.cx.emit(Diagnostic::lint("needless_parens", parens.span, "these parentheses can go"));
    }
}

impl<'ast> Visitor<'ast> for Checker<'_> {
    // Your code goes here.
}
