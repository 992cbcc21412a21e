//! `#[cfg]` on one argument of an `asm!`, which leaves out a line or an operand.
//!
//! ```text
//! #[cfg(target_arch = "aarch64")] in("x0") n       read, though x86-64 has no such register
//! ```

use base::Diagnostic;
use syntax::token::{Delimiter, TokenTree};

use super::operands::starts_operand;
use crate::builtin::{Builtin, format_args};
use crate::errors::assembly as errors;

impl Builtin<'_, '_> {
    /// Reads the attributes before an argument, and says whether that stays.
    pub(super) fn conditions_hold(&self, rest: &mut &[TokenTree]) -> Result<bool, Diagnostic> {
        let mut all_hold = true;
        while let [hash, brackets, after @ ..] = *rest
            && hash.is("#")
        {
            let attribute = brackets.group(Delimiter::Bracket).map(|group| &group.trees[..]);
            let (name, condition) = match attribute {
                Some([name, condition]) => (name, condition.group(Delimiter::Parenthesis)),
                Some(_) | None => (brackets, None),
            };
            match condition {
                Some(condition) if name.is("cfg") => all_hold &= self.holds(&condition.trees)?,
                Some(_) if name.is("cfg_attr") => {
                    return Err(errors::unsupported("`cfg_attr`", hash.span()));
                }
                Some(_) | None => return Err(errors::other_attribute(hash.span())),
            }
            if after.is_empty() {
                return Err(errors::no_operand(brackets.span()));
            }
            *rest = after;
        }
        Ok(all_hold)
    }

    /// Passes over an argument, and looks at nothing but its shape.
    pub(super) fn skip_argument(&self, rest: &mut &[TokenTree]) -> Result<(), Diagnostic> {
        if starts_operand(rest) {
            let name = if format_args::name_of(rest).is_some() { 2 } else { 0 };
            let has_list =
                |word: &TokenTree| !["const", "label", "sym"].iter().any(|it| word.is(it));
            let head = name + if rest.get(name).is_some_and(has_list) { 2 } else { 1 };
            *rest = rest.get(head..).unwrap_or_default();
        }

        // What is left is an expression, two of them with a `=>` between, or nothing.
        while rest.first().is_some_and(|next| !next.is(",")) {
            *rest = &rest[self.measure_expr(rest)?..];
            let [arrow, after @ ..] = *rest else { break };
            if !arrow.is("=>") {
                break;
            }
            *rest = after;
        }
        Ok(())
    }
}
