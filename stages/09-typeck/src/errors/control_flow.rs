//! Blocks, branches and returns.

use base::{Diagnostic, HirId, Part, with_article};
use types::*;

/// `return; work();`
pub(crate) fn unreachable_code(at: HirId) -> Diagnostic {
    let message = "this can never run, because the code before it never finishes";
    Diagnostic::lint("unreachable_code", at, message)
}

/// `fn one() -> u8 { 1; }`. `discarded` is the last statement, if its value would have done.
pub(crate) fn missing_tail(expected: Ty, at: HirId, discarded: Option<HirId>) -> Diagnostic {
    let error = super::mismatch(Ty::unit(), expected, at);
    match discarded {
        Some(last) => error.label(last.part(Part::ClosingBrace), "this `;` throws the value away"),
        None => error,
    }
}

/// `let n: u8 = if ready { 1 };`
pub(crate) fn missing_else(ty: Ty, at: HirId) -> Diagnostic {
    Diagnostic::coded(
        "E0317",
        at,
        format!("this `if` needs an `else` to give {}", with_article(ty)),
    )
}

/// `const N: u8 = return 1;`
pub(crate) fn return_outside_function(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0572", at, "`return` outside a function")
}

/// `fn one() -> u8 { return; }`
pub(crate) fn return_without_value(expected: Ty, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0069", at, format!("this `return` must give {}", with_article(expected)))
}

/// `fn any() -> dyn Debug { 1 }`
pub(crate) fn returns_bare_dyn(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0746", at, "a `dyn` value has no one size, and cannot be returned")
        .help("return `impl Trait`, or `Box<dyn Trait>`")
}
