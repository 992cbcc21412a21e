//! The words for a bound that cannot stand where it does.

use base::{Diagnostic, Span, Symbol};
use syntax::ast::Ident;

/// `T: ?Sized + ?Sized`
pub fn relaxed_twice(first: Span, second: Span) -> Diagnostic {
    Diagnostic::coded("E0203", first, "this bound is lifted twice")
        .label(second, "lifted again here")
}

/// `'a: Copy`
pub fn trait_bound_on_lifetime(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a lifetime can only be bounded by other lifetimes")
}

/// `trait T: ?Sized {}`
pub fn misplaced_relaxed_bound(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`?` can lift a bound only where a type parameter is declared")
}

/// `impl 'static`
pub fn impl_without_trait(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`impl` needs at least one trait")
}

/// `T: for<'a> ?Sized`
pub fn relaxed_with_binder(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a bound with `?` cannot have a `for<..>`")
}

/// `for<'a: 'static> fn(&'a u8)`
pub fn bound_in_binder(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a lifetime in `for<..>` cannot have bounds")
}

// ---- `use<..>`

/// `T: use<>`
pub fn misplaced_captures(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`use<..>` is only for the `impl Trait` that a function returns")
}

/// `use<Vec<T>>`
pub fn capture_is_no_name(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`use<..>` lists only the names of parameters")
}

/// `fn f(x: impl Sized + use<>) {}`
pub fn captures_in_argument(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`use<..>` belongs in a result, and not in an argument")
}

/// `impl Sized + use<> + use<>`
pub fn second_capture_list(at: Span) -> Diagnostic {
    Diagnostic::error(at, "an `impl Trait` has only one `use<..>`")
}

/// `fn f(x: impl Sized) -> impl Sized + use<> {}`
pub fn captures_with_impl_argument(at: Span) -> Diagnostic {
    let message = "`use<..>` must list every type, and an `impl Trait` argument has no name";
    Diagnostic::error(at, message)
}

/// `use<'static>`
pub fn static_captured(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`use<..>` lists parameters, and `'static` is none")
}

/// `use<T, T>`
pub fn captured_twice(ident: Ident, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("`{ident}` is listed twice"))
}

/// `use<T, 'a>`
pub fn late_captured_lifetime(at: Span) -> Diagnostic {
    Diagnostic::error(at, "the lifetimes in `use<..>` come first")
}

/// `fn f<T>() -> impl Sized + use<> {}`
pub fn not_captured(param: Symbol, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("`use<..>` must list `{param}`: only lifetimes can be left out"))
}
