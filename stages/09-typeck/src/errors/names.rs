//! Methods and paths that name nothing, or nothing that can be used.

use base::{DefId, Diagnostic, HirId, Part, Suggestion, with_article};
use hir::{DefKind, PathSegment};
use query::Cx;
use types::*;

use crate::method_lookup::Sought;

/// `list.lenght()` or `Vec::mew()`.
pub(crate) fn no_such_member(
    cx: &Cx,
    ty: Ty,
    segment: &PathSegment,
    sought: Sought,
    fixes: Vec<Suggestion>,
) -> Diagnostic {
    let name = segment.name;
    let what = match sought {
        Sought::Method => "method",
        Sought::AssociatedItem => "function, constant or variant",
    };
    let error = Diagnostic::coded("E0599", segment.id, format!("`{ty}` has no {what} `{name}`"));
    if !fixes.is_empty() {
        return error.fixes(fixes);
    }

    let behind_pointers = std::iter::successors(Some(ty), |ty| ty.pointee()).last().unwrap_or(ty);
    if matches!(behind_pointers.kind(), TyKind::Adt(def, _) if cx.is_local(def)) {
        error
    } else if let TyKind::Param(_) = behind_pointers.kind() {
        error.help("a bound on the type parameter would give it methods")
    } else {
        error.note("cutaway's standard library is smaller than Rust's: see docs/language.md")
    }
}

/// `2.0.sqrt()`
pub(crate) fn method_of_undecided_number(
    ty: Ty,
    segment: &PathSegment,
    fix: Option<Suggestion>,
) -> Diagnostic {
    let message = format!(
        "`{}` is called on {}, which could be several types",
        segment.name,
        with_article(ty)
    );
    Diagnostic::coded("E0689", segment.id, message)
        .fix_or_help(fix, "give the number a type, as in `2_i32` or `2.0_f64`")
}

/// `account.audit()`, outside the module of a method with no `pub`.
pub(crate) fn private_member(segment: &PathSegment) -> Diagnostic {
    Diagnostic::coded("E0624", segment.id, format!("`{}` is private", segment.name))
}

/// A method, a constant or a variant that only nightly Rust has.
pub(crate) fn unstable_member(segment: &PathSegment) -> Diagnostic {
    Diagnostic::unstable(segment.id, segment.name)
}

/// `value.name()`, where two traits in scope have a `name`.
pub(crate) fn ambiguous_member(first: DefId, second: DefId, segment: &PathSegment) -> Diagnostic {
    Diagnostic::coded("E0034", segment.id, format!("`{}` could be several things", segment.name))
        .note(format!("both `{first}` and `{second}` apply"))
}

/// `shape.scaled()` on a `&dyn Shape`, given `fn scaled(&self) where Self: Sized`.
pub(crate) fn method_in_no_vtable(segment: &PathSegment) -> Diagnostic {
    Diagnostic::error(segment.id, format!("`{}` cannot be called on a `dyn`", segment.name))
        .note("it requires `Self: Sized`, so it is in no vtable")
}

/// `file.drop()`
pub(crate) fn destructor_called(at: HirId, fix: Option<Suggestion>) -> Diagnostic {
    Diagnostic::coded("E0040", at.part(Part::Name), "a destructor cannot be called by name")
        .fix_or_help(fix, "`drop(value)` drops a value early")
}

/// `let shape = Shape::Circle;`, given `Circle { radius: u8 }`.
pub(crate) fn variant_needs_braces(variant: DefId, at: HirId) -> Diagnostic {
    let message = format!("`{}` has named fields, and needs `{{ .. }}`", variant.name());
    Diagnostic::coded("E0533", at, message)
}

/// `Self(1)` in an impl for a tuple struct whose field cannot be seen from there.
pub(crate) fn private_self_constructor(adt: DefId, at: HirId) -> Diagnostic {
    Diagnostic::coded(
        "E0603",
        at,
        format!("`{}` has private fields, and so has `Self`", adt.name()),
    )
}

/// `Self(1)` in an impl for an enum.
pub(crate) fn self_is_no_value(at: HirId) -> Diagnostic {
    Diagnostic::error(at, "`Self` is a value only for a tuple or unit struct")
}

/// A path in an expression that names a type, a trait or a module.
pub(crate) fn not_a_value(kind: DefKind, def: DefId, at: HirId) -> Diagnostic {
    Diagnostic::coded(
        "E0423",
        at,
        format!("the {} `{}` is not a value", kind.describe(), def.name()),
    )
}
