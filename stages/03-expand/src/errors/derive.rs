//! The words for a `#[derive]` that cannot be written out.

use base::{Diagnostic, Span, Symbol};

/// `enum E { #[default] A }`
pub fn default_without_derive(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`#[default]` goes with `derive(Default)`")
}

/// `#[default] #[default] A`
pub fn repeated_default(at: Span) -> Diagnostic {
    Diagnostic::error(at, "this variant is the default already")
}

/// `#[derive("Clone")]`
pub fn malformed(at: Span) -> Diagnostic {
    Diagnostic::coded("E0777", at, "`derive` takes a list of traits")
}

/// `#[derive(Clone)] struct S<T>(list_of!(T));`
pub fn macro_in_field_type(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a generic type that derives cannot have a macro call in a field's type")
}

/// `#[derive(Debug)] union U { a: u8 }`
pub fn not_for_unions(name: Symbol, at: Span) -> Diagnostic {
    let message = format!("a union cannot derive `{name}`: nobody knows which field it holds");
    Diagnostic::error(at, message)
}

/// `#[default] #[non_exhaustive] A`
pub fn non_exhaustive_default(at: Span) -> Diagnostic {
    Diagnostic::error(at, "the default variant cannot be `non_exhaustive`")
}

/// `#[default] A(u8)`
pub fn default_with_fields(at: Span) -> Diagnostic {
    Diagnostic::error(at, "the default variant cannot have fields")
}

/// `enum E { #[default] A, #[default] B }`
pub fn two_defaults(at: Span) -> Diagnostic {
    Diagnostic::error(at, "an enum has only one default")
}

/// `#[derive(Default)] enum E { A }`
pub fn no_default(at: Span) -> Diagnostic {
    Diagnostic::coded("E0665", at, "to derive `Default`, an enum must mark a variant `#[default]`")
}
