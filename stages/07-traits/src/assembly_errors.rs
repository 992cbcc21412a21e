//! The wording of the errors for operands of `asm!`.
//!
//! What fits in a register is said by traits of the library, which the programmer has never seen.

use base::{Diagnostic, Origin};
use hir::editing::is_from_library;
use query::Cx;

use crate::{Failure, Goal};

/// `asm!("push {}", in(reg) String::new())`. `None` for a goal that no `asm!` has set.
pub(crate) fn unfit_operand(
    cx: &Cx,
    goal: Goal,
    failure: Failure,
    at: Origin,
) -> Option<Diagnostic> {
    let needed = goal.needed_trait(cx)?;
    if !is_from_library(needed.def.parent()?, "operands") {
        return None;
    }

    let ty = needed.self_ty();
    let message = match needed.def.name().as_str() {
        "Operand" if failure == Failure::Mismatch => {
            format!("`{ty}` has another size than the input that shares its register")
        }
        "Integer" => format!("a `const` operand must be an integer, and `{ty}` is none"),
        "ComesOutOfRegister" => format!("`{ty}` cannot be the output of an `asm!`"),
        _ => format!("`{ty}` cannot be put in this kind of register"),
    };
    Some(Diagnostic::error(at, message))
}
