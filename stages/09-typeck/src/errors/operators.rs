//! Operators, `*`, indexing and assignment.

use base::{Diagnostic, HirId, Part, with_article};
use hir::{BinOp, UnOp};
use types::*;

use crate::operators::OperatorForm;
use crate::places::Assignment;

/// `!"text"`
pub(crate) fn no_unary_operator(op: UnOp, ty: Ty, at: HirId) -> Diagnostic {
    Diagnostic::coded(
        "E0600",
        at,
        format!("`{}` cannot be applied to {}", op.as_str(), with_article(ty)),
    )
}

/// `true + true`, or `ready += true`.
pub(crate) fn no_binary_operator(
    op: BinOp,
    form: OperatorForm,
    needed: TraitRef,
    at: HirId,
) -> Diagnostic {
    let code = match form {
        OperatorForm::Value => "E0369",
        OperatorForm::Assigning => "E0368",
    };
    let left = needed.self_ty();
    let equals = if let OperatorForm::Assigning = form { "=" } else { "" };
    let message = format!("`{}{equals}` cannot be applied to {}", op.as_str(), with_article(left));
    Diagnostic::coded(code, at.part(Part::Operator), message)
        .note(format!("`{left}` does not implement `{}`", needed.def.name()))
}

/// `7[0]`
pub(crate) fn cannot_index(ty: Ty, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0608", at, format!("{} cannot be indexed", with_article(ty)))
}

/// `*true`
pub(crate) fn cannot_dereference(ty: Ty, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0614", at, format!("{} cannot be dereferenced", with_article(ty)))
}

/// `value.missing`, given `impl Deref for Loop { type Target = Loop; .. }`.
pub(crate) fn too_many_dereferences(steps: usize, reached: Ty, at: HirId) -> Diagnostic {
    let message = format!(
        "after {steps} dereferences this is {}, and there may be more",
        with_article(reached)
    );
    let help = format!("if they do end, allow more with `#![recursion_limit = \"{}\"]`", 2 * steps);
    Diagnostic::coded("E0055", at, message).help(help)
}

/// `1 = 2`, or `1 += 2`.
pub(crate) fn assigns_to_non_place(assignment: Assignment, at: HirId) -> Diagnostic {
    let code = match assignment {
        Assignment::Plain => "E0070",
        Assignment::Compound => "E0067",
    };
    Diagnostic::coded(code, at, "only a place can be assigned to")
}

/// `either.pair.0 = name`, where `pair` is a `ManuallyDrop` in a union.
pub(crate) fn implicit_deref_in_union(at: HirId) -> Diagnostic {
    let message = "a union's `ManuallyDrop` field is not dereferenced by itself to be changed";
    Diagnostic::error(at, message).help("write `*` before it, if its old value should be dropped")
}
