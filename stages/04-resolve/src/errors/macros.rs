//! Errors in naming a macro: in a call, a `#[derive]` or a `#[macro_use]`.

use base::{Diagnostic, Span, Suggestion, Symbol};
use syntax::MacroKind;
use syntax::ast::Ident;
use syntax::built_in::DERIVES;

use crate::modules::Resolver;
use crate::paths::{PlainPath, Stuck};

/// `nope!()` or `m::nope!()`. `namesake` is a macro of that name elsewhere in the crate.
pub fn not_found(resolver: &Resolver, stuck: Stuck, namesake: Option<Ident>) -> Diagnostic {
    let name = stuck.name;
    let error = if stuck.is_last && stuck.inside.is_none() {
        Diagnostic::error(name.span, format!("cannot find the macro `{name}`"))
    } else {
        broken_path(resolver, stuck)
    };
    let Some(namesake) = namesake else { return error };
    error
        .label(namesake.span, "this macro is not in scope there")
        .note("a `macro_rules!` macro can be called below its definition, in the same module")
}

/// `#[derive(nope::Clone)]`
pub fn broken_path(resolver: &Resolver, stuck: Stuck) -> Diagnostic {
    Diagnostic::coded("E0433", stuck.name.span, resolver.not_found_label(stuck))
}

/// `Vec::new!()`
pub fn not_a_macro(at: Span, path: &PlainPath) -> Diagnostic {
    Diagnostic::coded("E0433", at, format!("`{path}` is not the path of a macro"))
}

/// `Clone!()`
pub fn derive_called(at: Span, path: &PlainPath) -> Diagnostic {
    Diagnostic::error(at, format!("`{path}` is for `#[derive({path})]`, and cannot be called"))
}

/// `#[derive(Nope)]`
pub fn no_such_derive(path: &PlainPath, last: Ident) -> Diagnostic {
    Diagnostic::error(last.span, format!("there is no derive macro called `{path}`"))
        .fixes(Suggestion::respelling(last.name.as_str(), last.span, DERIVES.map(|(name, _)| name)))
}

/// `#[nope]` or `#[derive(Nope)]`, in a crate that has procedural macros within reach.
pub fn no_such_attribute(path: &PlainPath, last: Ident, kind: MacroKind) -> Diagnostic {
    if kind == MacroKind::Derive {
        return no_such_derive(path, last);
    }
    Diagnostic::error(last.span, format!("there is no attribute called `{path}`"))
}

/// `Serialize!()` or `#[println]`
pub fn other_kind(at: Span, path: &PlainPath, is: MacroKind, used_as: MacroKind) -> Diagnostic {
    let (right, wrong) = (is.usage(path), used_as.usage(path));
    Diagnostic::error(at, format!("this macro is called as `{right}`, and not as `{wrong}`"))
}

/// `mod m { #[macro_use] extern crate core; }`
pub fn macro_use_outside_root(at: Span) -> Diagnostic {
    Diagnostic::coded("E0468", at, "only the root of a crate can take another crate's macros")
}

/// `#[macro_use] extern crate self as this;`
pub fn macro_use_of_self(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a crate cannot take its own macros")
}

/// `#[macro_use(nope)] extern crate core;`
pub fn not_exported(at: Span, name: Symbol) -> Diagnostic {
    Diagnostic::coded("E0469", at, format!("this crate exports no macro called `{name}`"))
}
