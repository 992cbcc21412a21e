//! Errors in a `use`.

use base::{Diagnostic, Span};
use hir::Namespace;
use syntax::ast::Ident;

use crate::paths::PlainPath;

const NO_MORE_VISIBLE: &str = "an import cannot be more visible than what it imports";

/// `use *;`
pub fn glob_without_module(at: Span) -> Diagnostic {
    Diagnostic::coded("E0432", at, "`*` needs a module")
}

/// `use std::fmt::self;`
pub fn self_outside_braces(name: Ident) -> Diagnostic {
    Diagnostic::coded("E0429", name.span, "a path can end in `self` only inside braces")
}

/// `use crate;`
pub fn keyword_without_name(keyword: Ident) -> Diagnostic {
    Diagnostic::error(keyword.span, format!("`{keyword}` needs a name to be imported"))
        .help(format!("write `{keyword} as name`"))
}

/// `use std::nope;`
pub fn not_found(at: Span, path: &PlainPath) -> Diagnostic {
    Diagnostic::coded("E0432", at, format!("cannot import `{path}`"))
}

/// `use nope::fmt::Debug;`: the path breaks before it reaches its last module.
pub fn broken_on_the_way(at: Span, path: &PlainPath) -> Diagnostic {
    Diagnostic::coded("E0433", at, format!("cannot import `{path}`"))
}

/// `struct S; use S::new;`
pub fn through_a_type(at: Span, path: &PlainPath) -> Diagnostic {
    not_found(at, path).note("an import's path goes through modules and enums only")
}

/// `use Default::default;`
pub fn member_of_trait(at: Span) -> Diagnostic {
    Diagnostic::coded("E0658", at, "a member of a trait cannot be imported")
}

/// `struct S; use S::*;`
pub fn glob_of_non_module(at: Span, path: &PlainPath) -> Diagnostic {
    let message = format!("`{path}` is no module or enum, so `*` cannot open it");
    Diagnostic::coded("E0432", at, message)
}

/// `fn g() {} pub use g as h;`
pub fn too_private(at: Span, name: Ident, ns: Namespace) -> Diagnostic {
    let code = if ns == Namespace::Type { "E0365" } else { "E0364" };
    Diagnostic::coded(code, at, too_private_message(name)).note(NO_MORE_VISIBLE)
}

/// `extern crate core; pub use core as other;`
pub fn too_private_crate(at: Span, name: Ident) -> Diagnostic {
    Diagnostic::lint("pub_use_of_private_extern_crate", at, too_private_message(name))
        .note(NO_MORE_VISIBLE)
}

fn too_private_message(name: Ident) -> String {
    format!("`{name}` is too private to be re-exported like this")
}

/// `fn f(x: u8) { use x as y; }`
pub fn starts_with_variable(name: Ident) -> Diagnostic {
    let message = format!("`{name}` is a variable here, which an import cannot name");
    Diagnostic::error(name.span, message)
}

/// `fn f<T>() { use T::Item; }`
pub fn starts_with_parameter(name: Ident) -> Diagnostic {
    let message = format!("`{name}` is a generic parameter here, which an import cannot name");
    Diagnostic::error(name.span, message)
}
