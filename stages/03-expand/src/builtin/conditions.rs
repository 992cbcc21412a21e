//! `cfg!` and `cfg_select!`, which ask what `#[cfg]` asks.
//!
//! ```text
//! cfg_select! { windows => { 1 } unix => 2, _ => 3 }     =>     2
//! ```

use base::Diagnostic;
use syntax::SyntaxQueries;
use syntax::ast::{Ident, Meta, MetaArgs};
use syntax::token::{Delimiter, Specifier, TokenTree};

use super::Builtin;
use crate::cfg;
use crate::expander::Stop;
use crate::quote::Tokens;

impl Builtin<'_, '_> {
    pub(super) fn holds(&self, condition: &[TokenTree]) -> Result<bool, Diagnostic> {
        let (span, args) = (self.call.span, MetaArgs::List(condition.into()));
        let path = vec![Ident { name: self.name, span }];
        cfg::only_entry_holds(self.expander.cx, &Meta { path, args, is_unsafe: false, span })
    }

    /// The tokens of the first arm whose condition holds. The later arms must be well formed too.
    pub(super) fn cfg_select(&self) -> Result<Tokens, Stop> {
        let (cx, end) = (self.expander.cx, self.call.arguments.span.last_byte());
        let (mut chosen, mut rest) = (None, &self.call.arguments.trees[..]);
        while !rest.is_empty() {
            let arrow = rest.iter().position(|tree| tree.is("=>"));
            let arrow = arrow.ok_or_else(|| self.error("needs `=>` after each condition"))?;
            let (condition, after) = (&rest[..arrow], &rest[arrow + 1..]);
            let braces = after.first().and_then(|first| first.group(Delimiter::Brace));
            let (body, after) = match braces {
                Some(braces) => (&braces.trees[..], &after[1..]),
                None => after.split_at(cx.parser().measure(cx, after, end, Specifier::Expr)?),
            };
            if condition.last().is_some_and(|last| last.is(",")) {
                return Err(self.error("takes one condition for each arm"));
            }
            if matches!(condition, [only] if only.is("_")) || self.holds(condition)? {
                chosen.get_or_insert(body);
            }
            let ends_in_braces = braces.is_some() || body.last().is_some_and(is_block);
            rest = match after {
                [comma, later @ ..] if comma.is(",") => later,
                [_, ..] if !ends_in_braces => return Err(self.error("needs `,` between arms")),
                _ => after,
            };
        }
        chosen.map(Vec::from).ok_or_else(|| self.error("has no arm whose condition holds"))
    }
}

fn is_block(tree: &TokenTree) -> bool {
    [Delimiter::Brace, Delimiter::Invisible(Specifier::Block)]
        .iter()
        .any(|&it| tree.group(it).is_some())
}
