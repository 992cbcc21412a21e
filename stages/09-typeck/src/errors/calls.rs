//! Calls and closures.

use base::{Diagnostic, HirId, Part, counted, with_article};
use types::*;

use crate::calls::CallKind;

/// `7();`
pub(crate) fn not_callable(callee: Ty, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0618", at, format!("{} cannot be called", with_article(callee)))
}

/// `drop(1, 2);`
pub(crate) fn wrong_argument_count(
    kind: CallKind,
    sig: FnSig,
    given: usize,
    at: HirId,
) -> Diagnostic {
    let code = match kind {
        _ if sig.variadic => "E0060",
        CallKind::Direct => "E0061",
        CallKind::ThroughTrait => "E0057",
    };
    let wanted = counted(sig.inputs.len(), "argument");
    Diagnostic::coded(code, at, format!("this call needs {wanted}, and has {given}"))
}

/// `printf(format, 1.5_f32)`
pub(crate) fn unfit_for_variadic(ty: Ty, at: HirId) -> Diagnostic {
    let wanted = if ty.is_float() {
        "`f64`"
    } else if ty.is_integral() {
        "`i32` or `u32`"
    } else if ty == Ty::bool() {
        "`i32`"
    } else {
        "a function pointer"
    };
    Diagnostic::coded("E0617", at, format!("{} cannot be passed for `...`", with_article(ty)))
        .help(format!("cast it to {wanted}"))
}

/// `Some(1).map(|a, b| a)`
pub(crate) fn wrong_parameter_count(takes: usize, given: usize, closure: HirId) -> Diagnostic {
    let takes = counted(takes, "argument");
    let message = format!("this closure takes {takes}, but is called with {given}");
    Diagnostic::coded("E0593", closure.part(Part::Name), message)
}

/// `fix(|itself| ())`, given `fn fix<F: Fn(&F)>(f: F)`.
pub(crate) fn closure_in_own_signature(closure: HirId) -> Diagnostic {
    let message =
        "this closure would take or return its own type, which could never be written out";
    Diagnostic::coded("E0644", closure.part(Part::Name), message)
        .help("pass it as a `&dyn Fn`, or make it a function")
}

/// `let f: fn() -> u8 = || local;`
pub(crate) fn capturing_closure_as_pointer(closure: HirId) -> Diagnostic {
    let message = "a closure that captures variables cannot be a function pointer";
    Diagnostic::coded("E0308", closure, message)
}
