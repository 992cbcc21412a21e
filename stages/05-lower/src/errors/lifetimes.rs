//! Errors about a lifetime that is left out where no rule of elision supplies one.

use base::{Diagnostic, Edit, Span, Suggestion};

const MISSING: &str = "a lifetime must be written here";
const DECLARE_ONE: &str = "declare one, as in `<'a>`, and use it here";

/// `struct S(&u8);`
pub fn missing(at: Span) -> Diagnostic {
    Diagnostic::coded("E0106", at, MISSING).help(DECLARE_ONE)
}

/// `fn f() -> &u8`
pub fn no_input(at: Span) -> Diagnostic {
    Diagnostic::coded("E0106", at, MISSING)
        .note("the result is borrowed, and there is no input for it to be borrowed from")
}

/// `fn f(a: &u8, b: &u8) -> &u8`
pub fn several_inputs(at: Span, count: usize) -> Diagnostic {
    Diagnostic::coded("E0106", at, MISSING)
        .note(format!("the inputs have {count} lifetimes, and the result could have any of them"))
        .help("give the same name to the result's lifetime and to those that it may borrow from")
}

/// `struct S<'a>(&'a u8); impl S {}`
pub fn hidden_in_impl_header(at: Span) -> Diagnostic {
    Diagnostic::coded("E0726", at, MISSING)
}

/// `fn f(_: impl Iterator<Item = &u8>) {}`
pub fn in_impl_argument(at: Span) -> Diagnostic {
    Diagnostic::coded("E0658", at, MISSING).help(DECLARE_ONE)
}

/// `fn f<T: Into<&u8>>() {}`, or `type Item = Chars<'_>;`
pub fn not_elidable(at: Span) -> Diagnostic {
    Diagnostic::coded("E0637", at, MISSING).help(DECLARE_ONE)
}

/// `impl Iterator for S { type Item = &u8; }`
pub fn in_associated_type(at: Span) -> Diagnostic {
    Diagnostic::error(at, MISSING).help(DECLARE_ONE)
}

/// `struct S(&u8);` or `fn f(a: &u8, b: &u8) -> &u8`
pub(crate) fn name_it(lifetime: &str, edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely(format!("call the lifetime `{lifetime}`"), edits)
}

/// `impl Parser {}`
pub(crate) fn leave_unnamed(edit: Edit) -> Suggestion {
    Suggestion::likely("write `'_` for the lifetime that it has", [edit])
}

/// `fn name() -> &str`
pub(crate) fn borrow_for_ever(edit: Option<Edit>) -> Suggestion {
    let help = "if it is a literal or a constant, write `'static`; if not, return an owned value";
    Suggestion::likely(help, edit)
}

/// `fn make() -> &String`
pub(crate) fn return_owned(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("return an owned value, since what the function makes dies with it", edits)
}

/// `async fn show(out: Formatter) {}`
pub fn hidden_in_async_input(at: Span) -> Diagnostic {
    Diagnostic::coded("E0726", at, "this type has a lifetime, which an `async fn` must show")
        .note("the future holds on to what the argument borrows")
}
