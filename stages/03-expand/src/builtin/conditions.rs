//! `cfg!` and `cfg_select!`, which ask what `#[cfg]` asks.
//!
//! ```text
//! cfg_select! { windows => { 1 } unix => 2, _ => 3 }     =>     2
//! ```

use base::Diagnostic;

use syntax::ast::{Ident, Meta, MetaArgs};
use syntax::token::{Delimiter, Specifier, TokenTree};

use super::Builtin;
use crate::cfg;
use crate::errors::builtin as errors;

use crate::quote::Tokens;

/// What follows a `=>`.
struct Body<'t> {
    trees: &'t [TokenTree],
    ends_in_braces: bool,
    after: &'t [TokenTree],
}

impl Builtin<'_, '_> {
    pub(super) fn holds(&self, condition: &[TokenTree]) -> Result<bool, Diagnostic> {
        let span = self.call.span;
        let args = MetaArgs::List(condition.into());
        let path = vec![Ident { name: self.name, span }];
        cfg::only_entry_holds(self.expander.cx, &Meta { path, args, is_unsafe: false, span })
    }

    /// The tokens of the first arm whose condition holds. The later arms must be well formed too.
    pub(super) fn cfg_select(&self) -> Result<Tokens, Diagnostic> {
        let Builtin { name, call, .. } = *self;
        let mut chosen = None;
        let mut rest = &call.arguments.trees[..];
        while !rest.is_empty() {
            let arrow = rest.iter().position(|tree| tree.is("=>"));
            let arrow = arrow.ok_or_else(|| errors::missing_arrow(name, call.span))?;
            let condition = &rest[..arrow];
            let Body { trees, ends_in_braces, after } = self.body_of_arm(&rest[arrow + 1..])?;

            if condition.last().is_some_and(|last| last.is(",")) {
                return Err(errors::two_conditions(name, call.span));
            }
            if matches!(condition, [only] if only.is("_")) || self.holds(condition)? {
                chosen.get_or_insert(trees);
            }

            // As in a `match`, the comma is optional after braces and after the last arm.
            rest = match after {
                [comma, later @ ..] if comma.is(",") => later,
                [_, ..] if !ends_in_braces => {
                    return Err(errors::missing_comma_after_arm(name, call.span));
                }
                _ => after,
            };
        }
        chosen.map(Vec::from).ok_or_else(|| errors::no_arm_holds(name, call.span))
    }

    /// Any tokens in braces, which are dropped, or else one expression.
    fn body_of_arm<'t>(&self, trees: &'t [TokenTree]) -> Result<Body<'t>, Diagnostic> {
        if let Some(braces) = trees.first().and_then(|first| first.group(Delimiter::Brace)) {
            return Ok(Body { trees: &braces.trees, ends_in_braces: true, after: &trees[1..] });
        }
        let (trees, after) = trees.split_at(self.measure_expr(trees)?);
        Ok(Body { trees, ends_in_braces: trees.last().is_some_and(is_block), after })
    }
}

fn is_block(tree: &TokenTree) -> bool {
    tree.group(Delimiter::Brace).is_some()
        || tree.group(Delimiter::Invisible(Specifier::Block)).is_some()
}
