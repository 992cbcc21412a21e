//! Errors in types, paths, bounds and fields.

use base::{Diagnostic, Span};
use syntax::ast::Ident;

/// `let x: !;`
pub fn never_type(at: Span) -> Diagnostic {
    Diagnostic::coded("E0658", at, "in stable Rust, `!` can only be a function's result")
}

/// `extern "win64" fn f() {}`
pub fn unsupported_abi(abi: Ident) -> Diagnostic {
    Diagnostic::unsupported(abi.span, format!("the ABI {:?}", abi.name.as_str()))
}

/// `extern "nope" fn f() {}`
pub fn unknown_abi(abi: Ident) -> Diagnostic {
    let message = format!("this platform has no ABI called {:?}", abi.name.as_str());
    Diagnostic::coded("E0703", abi.span, message)
}

/// `impl Into<impl Copy>`
pub fn nested_impl_trait(at: Span) -> Diagnostic {
    Diagnostic::coded("E0666", at, "`impl Trait` cannot be an argument of another's trait")
}

/// `type T = impl Copy;`
pub fn impl_trait_in_alias(at: Span) -> Diagnostic {
    Diagnostic::coded("E0658", at, "stable Rust has no `impl Trait` in a type alias")
}

/// `let x: impl Copy = 1;`
pub fn misplaced_impl_trait(at: Span) -> Diagnostic {
    Diagnostic::coded("E0562", at, "`impl Trait` is not allowed here")
        .note("it is for the arguments and the result of a function")
}

/// `std::<u8>::string::String`
pub fn takes_no_arguments(segment: Ident) -> Diagnostic {
    Diagnostic::coded("E0109", segment.span, format!("`{segment}` takes no generic arguments"))
}

/// `Cow<str, 'a>`
pub fn late_lifetime_argument(at: Span) -> Diagnostic {
    Diagnostic::coded("E0747", at, "lifetime arguments come first")
}

/// `where for<'a> T: for<'b> Trait<'a, 'b>`
pub fn second_binder(at: Span) -> Diagnostic {
    Diagnostic::coded("E0316", at, "this bound already has a `for<..>`, before its type")
}

/// `T: ?Copy`
pub fn relaxed_other_trait(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`?` can relax only `Sized`")
}

/// `struct S { a: u8, a: u8 }`
pub fn field_twice(at: Span, name: Ident, earlier: Span) -> Diagnostic {
    Diagnostic::coded("E0124", at, format!("the field `{name}` is declared twice"))
        .label(earlier, "first declared here")
}
