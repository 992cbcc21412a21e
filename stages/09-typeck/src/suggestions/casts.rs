//! Puts the conversion that was meant in place of an `as` that Rust does not have.
//!
//! ```text
//! n as bool           =>      n != 0
//! text as u8          =>      text.parse::<u8>().unwrap()
//! reference as f64    =>      *reference as f64
//! ```

use base::{Edit, Suggestion};
use hir::Expr;
use types::*;

use super::{behind_references, is_string};
use crate::checker::Checker;
use crate::errors::help;

impl Checker<'_> {
    pub fn mend_cast(
        &mut self,
        cast: &Expr,
        operand: &Expr,
        source: Ty,
        target: Ty,
    ) -> Option<Suggestion> {
        let written = self.written();
        let value = behind_references(source);
        let name = self.speller().ty(target)?;
        if value != source && value.is_scalar() && target.is_scalar() {
            let stars =
                "*".repeat(std::iter::successors(source.pointee(), |ty| ty.pointee()).count());
            return written.prefix(operand, &stars).map(help::dereference);
        }

        let text = written.text(operand)?;
        let is_text = value.kind() == TyKind::Str || is_string(value);
        let conversion = if target == Ty::bool() && source.is_integral() {
            format!("({text} != 0)")
        } else if target.kind() == TyKind::Char && source.is_integral() {
            format!("char::from_u32({text} as u32).unwrap()")
        } else if target.is_float() && matches!(source.kind(), TyKind::Bool | TyKind::Char) {
            format!("({text} as u32 as {name})")
        } else if is_text && target.is_scalar() {
            format!("{text}.parse::<{name}>().unwrap()")
        } else if is_string(target) && (is_text || value.is_scalar()) {
            format!("{text}.to_string()")
        } else if self.converts(source, target) {
            format!("<{name}>::from({text})")
        } else {
            return None;
        };
        Some(help::convert_without_as(Edit::replace(written.span(cast)?, conversion)))
    }
}
