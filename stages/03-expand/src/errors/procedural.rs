//! The words for a procedural macro that is declared wrongly, or that goes wrong when it is run.

use base::{Diagnostic, Span};
use syntax::ast::{Ident, Meta};

/// `#[proc_macro] pub fn twice(..)`, in an ordinary crate.
pub fn outside_macro_crate(marker: &Meta) -> Diagnostic {
    let message = format!("`#[{}]` can be used only in a crate of macros", marker.name());
    Diagnostic::error(marker.span, message)
        .help("write `proc-macro = true` under `[lib]` in `Cargo.toml`")
}

/// `#[proc_macro_derive]` or `#[proc_macro(twice)]`
pub fn malformed_marker(at: Span) -> Diagnostic {
    Diagnostic::error(at, "this attribute is malformed").help(
        "write `proc_macro`, `proc_macro_attribute`, `proc_macro_derive(Name)` or \
         `proc_macro_derive(Name, attributes(helper))`",
    )
}

/// `#[proc_macro] #[proc_macro_attribute] pub fn twice(..)`
pub fn marked_twice(at: Span) -> Diagnostic {
    Diagnostic::error(at, "one function can be only one procedural macro")
}

/// `#[proc_macro] fn twice(..)`, or one inside a module.
pub fn not_exported(function: Span) -> Diagnostic {
    Diagnostic::error(function, "a procedural macro must be `pub`, and at the root of its crate")
}

/// `pub struct Settings;`, in a crate of macros.
pub fn exports_an_item(item: Span) -> Diagnostic {
    Diagnostic::error(item, "a crate of procedural macros can export nothing else")
        .note("it becomes a program that the compiler runs, and no crate is linked with it")
}

/// `#[route = "/"]`
pub fn takes_no_value(meta: &Meta) -> Diagnostic {
    Diagnostic::error(
        meta.span,
        "an attribute macro takes its arguments in brackets, not after `=`",
    )
}

/// `#[serde(untagged)] #[derive(Serialize)] enum Value { .. }`
pub fn helper_before_derive(helper: Ident, derive: Span) -> Diagnostic {
    let message = format!("`#[{helper}]` comes before the derive that gives it a meaning");
    Diagnostic::lint("legacy_derive_helpers", helper.span, message)
        .label(derive, "it belongs to this derive")
        .help("move it below the `#[derive]`")
}

/// The same, where an attribute macro is called `serde` too.
pub fn helper_or_macro(helper: Ident, derive: Span) -> Diagnostic {
    let message = format!("`#[{helper}]` could be an attribute macro, or belong to a derive");
    Diagnostic::coded("E0659", helper.span, message)
        .label(derive, "this derive has an attribute of that name")
        .help("move it below the `#[derive]`, or name the macro by its path")
}

/// `usage` is how the call is written, such as `#[derive(Builder)]`.
pub fn panicked(usage: &str, message: &str, call: Span) -> Diagnostic {
    let error = Diagnostic::error(call, format!("the macro `{usage}` panicked"));
    if message.is_empty() { error } else { error.note(format!("it said: {message}")) }
}

/// `what_it_did` is such as "exited with status 3".
pub fn unfinished(usage: &str, what_it_did: &str, call: Span) -> Diagnostic {
    Diagnostic::error(call, format!("the macro `{usage}` gave no tokens: it {what_it_did}"))
}

/// `println!("{input}")`, in the macro's function.
pub fn printed(usage: &str, text: &str, call: Span) -> Diagnostic {
    Diagnostic::warning(call, format!("the macro `{usage}` printed something"))
        .note(text.trim_end())
}
