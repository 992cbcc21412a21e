//! The words of every error that expansion gives, with a file for each topic.

pub mod assembly;
pub mod attributes;
pub mod bodies;
pub mod bounds;
pub mod builtin;
pub mod cfg;
pub mod derive;
pub mod format;
pub mod items;
pub mod module_files;
pub mod procedural;
pub mod rules;

use base::{Diagnostic, Span};
use syntax::ast::Path;

/// `macro_rules! m { () => { m!() } }`
pub fn too_deep(name: &Path, depth: usize, at: Span) -> Diagnostic {
    let limit = 2 * depth;
    Diagnostic::error(at, format!("`{name}!` is still expanding at a depth of {depth} macros"))
        .help(format!("if it does end, allow more with `#![recursion_limit = \"{limit}\"]`"))
}

/// `let n = one!();`, after `macro_rules! one { () => { 1; } }`.
pub fn ignored_semicolon(at: Span) -> Diagnostic {
    let message = "this macro is used as an expression, so this `;` is ignored";
    Diagnostic::lint("semicolon_in_expressions_from_macros", at, message)
}

/// `super let x = 1;`, or anything else that only the library may write.
pub fn unstable(what: &str, at: Span) -> Diagnostic {
    Diagnostic::coded("E0658", at, format!("{what} is not part of stable Rust"))
}

/// `#[test] fn adds(n: u8) {}`
pub fn test_with_parameters(at: Span) -> Diagnostic {
    Diagnostic::error(at, "only a function with no parameters can be a test")
}

/// `#[test] async fn adds() {}`
pub fn async_test(at: Span) -> Diagnostic {
    Diagnostic::error(at, "an `async` function cannot be a test: nothing would poll its future")
}

/// `#[doc = 1 + 1]`
pub fn value_is_no_literal(at: Span) -> Diagnostic {
    Diagnostic::error(at, "an attribute's value must be a literal")
}

/// `for<T> fn(T)`
pub fn binder_of_non_lifetime(at: Span) -> Diagnostic {
    Diagnostic::coded("E0658", at, "in stable Rust, `for<..>` declares only lifetimes")
}

/// `fn gen() {}`, before edition 2024.
pub(crate) fn later_keyword(word: &str, since: base::Edition, at: Span) -> Diagnostic {
    let year = since.year();
    let message = format!("`{word}` is a keyword from edition {year} on");
    Diagnostic::lint(&format!("keyword_idents_{year}"), at, message)
        .help(format!("choose another name, or write `r#{word}`"))
}
