//! The words of the one lint that both the types of signatures and the lints over bodies raise.

use base::{Diagnostic, HirId};

use crate::IntTy;

/// `256u8`
pub fn overflowing_literal(at: HirId, value: u128, ty: IntTy, largest: u128) -> Diagnostic {
    let ty = ty.name();
    Diagnostic::lint("overflowing_literals", at, format!("{value} does not fit in `{ty}`"))
        .note(format!("the largest `{ty}` is {largest}"))
}
