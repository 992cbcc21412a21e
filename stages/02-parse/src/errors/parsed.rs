//! The words for what the grammar takes and Rust does not.

use base::{Diagnostic, Edit, Span, Suggestion};
use syntax::ast::Ident;

/// `1u7`. Decoding the literal has found the words.
pub fn meaningless_literal(message: String, at: Span) -> Diagnostic {
    Diagnostic::error(at, message)
}

/// `#[cfg(unix)] a = 1;`
pub fn attribute_on_operand(at: Span) -> Diagnostic {
    super::unstable("an attribute on an operand", at)
}

/// `pair.0u8`
pub fn suffixed_field_number(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a field's number is only digits")
}

/// `#[1 + 1]`
pub fn malformed_attribute(at: Span) -> Diagnostic {
    Diagnostic::error(at, "this attribute is malformed")
        .note("one looks like `name`, `name(..)` or `name = value`")
}

/// `extern b"C" fn f() {}`
pub fn abi_is_no_string(at: Span) -> Diagnostic {
    Diagnostic::error(at, "an ABI is named by a plain string")
}

/// `Vec::<u8>::<u8>::new()`
pub fn second_generic_arguments(at: Span) -> Diagnostic {
    Diagnostic::error(at, "this name already has generic arguments")
}

/// `Iterator<a::Item = u8>`
pub fn path_as_associated_name(at: Span) -> Diagnostic {
    Diagnostic::error(at, "an associated item is named by one word")
}

/// `&dyn Read + Send`
pub fn reference_before_plus(at: Span) -> Diagnostic {
    Diagnostic::coded("E0178", at, "a reference cannot be the left side of `+`")
        .help("put the sum in parentheses: `&(dyn A + B)`")
}

/// `impl Fn() -> impl Read + Send`
pub fn ambiguous_plus_after_output(at: Span) -> Diagnostic {
    Diagnostic::error(at, "the `+` after this is ambiguous").help("put parentheses around the type")
}

/// `let r = #[a] ..1;`
pub fn attribute_on_open_range(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a range that starts with its dots cannot have an attribute")
}

/// `T: ('a)`
pub fn parenthesized_lifetime(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a lifetime takes no parentheses")
}

/// `if return x { .. }`
pub fn struct_literal_after_return(at: Span) -> Diagnostic {
    Diagnostic::error(at, "after `return`, this starts a struct literal")
        .help("put parentheses around the `return` and its value")
}

/// `let s = $path { x: 1 };`
pub fn path_fragment_goes_on(at: Span) -> Diagnostic {
    Diagnostic::error(at, "here, a macro's `path` is a whole expression")
        .help("put braces around it and what follows")
}

/// `a::<u8>::m!()`
pub fn types_in_macro_path(at: Span) -> Diagnostic {
    Diagnostic::error(at, "the path of a macro cannot hold types")
}

/// `if ready { #![allow(unused)] }`
pub fn inner_attribute_in_block(at: Span) -> Diagnostic {
    Diagnostic::error(at, "this block cannot have inner attributes")
}

/// `let A | B = x;`
pub fn alternatives_after_let(at: Span) -> Diagnostic {
    Diagnostic::error(at, "after `let`, alternatives need parentheses around them")
}

/// `fn f(x) {}`
pub fn parameter_without_type(name: Ident, at: Span) -> Diagnostic {
    Diagnostic::error(at, "a parameter needs both a name and a type").fix(Suggestion::outline(
        format!("write `{name}: Type`, or `_: {name}`"),
        [Edit::after(at, ": /* Type */")],
    ))
}

/// `let $e = 1;`, where `$e` is `a + b`.
pub fn expression_as_pattern(at: Span) -> Diagnostic {
    Diagnostic::error(at, "this expression cannot be used as a pattern")
}

/// The pattern `-$e`, where `$e` is a name.
pub fn negated_non_literal(at: Span) -> Diagnostic {
    Diagnostic::error(at, "only a literal can follow `-` here")
}

/// `impl $t for S {}`, where `$t` is `&u8`.
pub fn type_as_trait(at: Span) -> Diagnostic {
    Diagnostic::error(at, "expected a trait, found a type")
}

/// `unsafe mod m {}`
pub fn unsafe_module(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a module cannot be `unsafe`")
}

/// `Box<Read + Send>`
pub fn bounds_as_type(at: Span) -> Diagnostic {
    Diagnostic::coded("E0782", at, "bounds alone are not a type")
        .fix(Suggestion::likely("put `dyn` or `impl` before them", [Edit::before(at, "dyn ")]))
}

/// `Box<dyn>`
pub fn no_bounds(at: Span) -> Diagnostic {
    Diagnostic::coded("E0224", at, "a trait must follow this")
}

/// `let f: safe fn();`
pub fn safe_pointer(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a function pointer is safe unless it says `unsafe`")
}

/// `impl Trait for .. {}`
pub fn dots_as_self_type(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`..` is no type")
}

/// `fn printf(..., last: u8);`
pub fn variadic_not_last(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`...` must be last")
}

/// `fn printf(text: *const u8, #[cfg(unix)] ...);`
pub fn conditional_variadic(at: Span) -> Diagnostic {
    Diagnostic::unsupported(at, "a `cfg` that keeps a `...`")
}

/// `fn f(pointer: *u8) {}`
pub fn bare_pointer(star: Span) -> Diagnostic {
    let help = "a raw pointer is `*const` or `*mut`, and a reference is `&`";
    Diagnostic::error(star, "this pointer type needs `const` or `mut`")
        .note("the rest of the program is checked as if it were `*const`")
        .fix(Suggestion::likely(help, [Edit::after(star, "const ")]))
        .leaving_no_gap()
}

/// The pattern `1...9`.
pub fn three_dot_range(at: Span) -> Diagnostic {
    Diagnostic::coded("E0783", at, "an inclusive range is written `..=`")
        .fix(Suggestion::likely("write `..=`", [Edit::replace(at, "..=")]))
}

/// `async fn f() {}`, in edition 2015.
pub fn async_in_2015(at: Span) -> Diagnostic {
    Diagnostic::coded("E0670", at, "`async fn` needs edition 2018 or later")
}

/// `where T = u8`
pub fn equality_predicate(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a `where` clause cannot say that two types are equal")
        .help("for an associated type, write `T: Trait<Name = Type>`")
}

/// `let f: fn(mut x: u8);`
pub fn pattern_in_fn_pointer(at: Span) -> Diagnostic {
    Diagnostic::coded("E0561", at, "an input of a function pointer can have a name, but no pattern")
}

/// `macro_rules! m { () => { #![allow(unused)] } }`
pub fn inner_attribute_from_macro(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a macro cannot expand to an inner attribute")
}
