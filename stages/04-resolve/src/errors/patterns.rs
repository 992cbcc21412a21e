//! Errors about the names that a pattern binds.

use base::{Diagnostic, Edit, Span};
use hir::{DefKind, Res};
use syntax::ast::{Ident, NodeId};

/// `fn f<const N: u8>(x: u8) { match x { N => {} } }`
pub fn const_parameter(name: Ident) -> Diagnostic {
    let message = format!("a pattern cannot compare with the const parameter `{name}`");
    Diagnostic::coded("E0158", name.span, message)
}

/// `static S: u8 = 0; fn f(S: u8) {}`
pub fn hides_item(name: Ident, item: Res<NodeId>) -> Diagnostic {
    let message = format!("a variable cannot hide the {} `{name}`", item.describe());
    let is_variant = matches!(item, Res::Def(DefKind::Variant, _));
    let fix = is_variant.then(|| super::help::match_fields(Edit::after(name.span, "(..)")));
    Diagnostic::coded("E0530", name.span, message).fixes(fix)
}

/// `let (a, a) = (1, 2);`
pub fn bound_twice(name: Ident, first: Span) -> Diagnostic {
    Diagnostic::coded("E0416", name.span, format!("`{name}` is bound twice"))
        .label(first, "first bound here")
}

/// `fn f(a: u8, a: u8) {}`
pub fn parameter_twice(name: Ident, first: Span) -> Diagnostic {
    Diagnostic::coded("E0415", name.span, format!("`{name}` is bound twice"))
        .label(first, "first bound here")
}

/// `Ok(x) | Err(ref x)`
pub fn bound_differently(name: Ident, first: Span) -> Diagnostic {
    let message = format!("`{name}` is bound in different ways by the alternatives");
    Diagnostic::coded("E0409", name.span, message).label(first, "first bound here")
}

/// `Some(y) | None`
pub fn not_always_bound(name: Ident, lacking: Span) -> Diagnostic {
    Diagnostic::coded("E0408", lacking, format!("`{name}` is not bound by every alternative"))
        .here("not bound here")
        .label(name.span, "bound here")
}
