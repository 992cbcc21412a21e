//! Errors about the names on the ribs: variables, generic parameters, lifetimes and labels.

use base::{Diagnostic, Span, Suggestion};
use syntax::ast::Ident;

/// `fn f(x: u8) { fn g() -> u8 { x } }`
pub fn variable_in_item(name: Ident) -> Diagnostic {
    let message = format!("an item cannot use `{name}`, a variable of the function around it");
    Diagnostic::coded("E0434", name.span, message).help("a closure can capture variables")
}

/// `fn f(n: usize) { [0; n]; }`
pub fn variable_in_constant(name: Ident) -> Diagnostic {
    Diagnostic::coded("E0435", name.span, format!("a constant cannot use the variable `{name}`"))
        .note("a constant is computed while compiling, before any variable has a value")
}

/// `fn f<const N: usize>(_: [u8; N + 1]) {}`
pub fn param_in_constant(name: Ident) -> Diagnostic {
    let message = format!("a constant in a type cannot be computed from the generic `{name}`");
    Diagnostic::error(name.span, message).note("a const parameter can stand there alone")
}

/// `struct S<T, const N: T>(T);`
pub fn param_in_const_param_type(name: Ident) -> Diagnostic {
    let message = format!("the type of a const parameter cannot depend on `{name}`");
    Diagnostic::coded("E0770", name.span, message)
}

/// `fn f<T>() { fn g(_: T) {} }`
pub fn param_in_item(name: Ident) -> Diagnostic {
    let message = format!("an inner item cannot use `{name}` of the item around it");
    Diagnostic::coded("E0401", name.span, message)
        .note("an item is compiled by itself, wherever it is written")
}

/// `struct List<T = Self>(T);`
pub fn self_in_default(at: Span) -> Diagnostic {
    let message = "a default cannot use `Self`, which is made from the parameters";
    Diagnostic::coded("E0735", at, message)
}

/// `struct S<A = B, B = u8>(A, B);`
pub fn later_param_in_default(name: Ident) -> Diagnostic {
    let message = format!("a default can use only the parameters before it, not `{name}`");
    Diagnostic::coded("E0128", name.span, message)
}

/// `fn f(_: &'a u8) {}`
pub fn undeclared_lifetime(name: Ident) -> Diagnostic {
    Diagnostic::coded("E0261", name.span, format!("the lifetime `{name}` is not declared"))
}

/// `'a: loop { || break 'a; }`
pub fn unreachable_label(name: Ident) -> Diagnostic {
    let message = format!("the label `{name}` cannot be reached from here");
    Diagnostic::coded("E0767", name.span, message)
        .note("a jump cannot leave a closure, a constant or a function")
}

/// `loop { break 'a; }`. One of the labels `in_scope` may have been meant.
pub fn undeclared_label(name: Ident, in_scope: &[&str]) -> Diagnostic {
    let message = format!("no enclosing loop or block has the label `{name}`");
    Diagnostic::coded("E0426", name.span, message).fixes(Suggestion::respelling(
        name.name.as_str(),
        name.span,
        in_scope.iter().copied(),
    ))
}

/// `fn f<'static>() {}` or `fn f<'_>() {}`
pub fn reserved_param_name(name: Ident) -> Diagnostic {
    let code = if name.name == "'_" { "E0637" } else { "E0262" };
    Diagnostic::coded(code, name.span, format!("`{name}` cannot be the name of a parameter"))
}

/// `fn f<T, T>() {}`
pub fn param_twice(name: Ident, earlier: Span) -> Diagnostic {
    let message = format!("there is already a parameter called `{name}`");
    Diagnostic::coded("E0403", name.span, message).label(earlier, "declared here")
}

/// `impl<'a> S<'a> { fn f<'a>() {} }`
pub fn hidden_lifetime(name: Ident, earlier: Span) -> Diagnostic {
    let message = format!("there is already a parameter called `{name}`");
    Diagnostic::coded("E0496", name.span, message).label(earlier, "declared here")
}

/// `fn f() -> impl Sized + use<u8> {}`
pub fn captures_non_param(name: Ident) -> Diagnostic {
    let message = format!("`{name}` is no generic parameter, so it cannot be captured");
    Diagnostic::coded("E0799", name.span, message)
}

/// `fn f() -> impl Sized + use<T> {}`
pub fn captures_nothing(name: Ident) -> Diagnostic {
    let code = if name.name == "Self" { "E0411" } else { "E0800" };
    Diagnostic::coded(code, name.span, format!("there is no parameter `{name}` to capture"))
}
