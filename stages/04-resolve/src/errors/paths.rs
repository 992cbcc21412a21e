//! Errors about a path in a type, an expression or a pattern: it names nothing, or the wrong thing.

use base::{Diagnostic, Span};
use hir::{Binding, DefKind, Namespace, Res};
use syntax::ast::{self, Ident};
use syntax::built_in::{ATTRIBUTES, module_of_derive};

use crate::late::Expected;
use crate::modules::Resolver;
use crate::paths::{PlainPath, Stuck};

/// How to speak of what a place calls for.
struct Wording {
    what: &'static str,
    code_if_missing: &'static str,
    code_if_wrong: &'static str,
}

fn wording(expected: Expected) -> Wording {
    let (what, code_if_missing, code_if_wrong) = match expected {
        Expected::Type => ("type", "E0425", "E0573"),
        Expected::Trait => ("trait", "E0405", "E0404"),
        Expected::Value => ("value", "E0425", "E0423"),
        Expected::Struct => ("struct or variant", "E0422", "E0574"),
        Expected::TuplePattern => ("tuple struct or tuple variant", "E0531", "E0532"),
        Expected::UnitPattern => ("unit struct, unit variant or constant", "E0531", "E0532"),
    };
    Wording { what, code_if_missing, code_if_wrong }
}

/// `fn f() { nope; }`. `hidden` is a variable of that spelling, with other macro marks.
pub fn not_found(
    resolver: &Resolver,
    stuck: Stuck,
    expected: Expected,
    hidden: Option<Ident>,
) -> Diagnostic {
    let name = stuck.name;
    let Wording { what, code_if_missing, code_if_wrong } = wording(expected);
    let (what, code) = if !stuck.is_last {
        ("module or type", "E0433")
    } else if module_of_derive(name.name.as_str()).is_some() || is_attribute(stuck) {
        // There is a derive macro `Debug` and an attribute `path`, which are the wrong kind of thing.
        (what, code_if_wrong)
    } else {
        (what, code_if_missing)
    };

    let message = if name.name == "super" {
        resolver.not_found_label(stuck)
    } else {
        format!("cannot find the {what} `{name}` {}", resolver.place_searched(stuck))
    };
    let error = Diagnostic::coded(code, name.span, message);
    let Some(hidden) = hidden else { return error };
    error
        .label(hidden.span, "hygiene hides this variable")
        .note("a macro's body and its caller cannot see each other's variables")
}

fn is_attribute(stuck: Stuck) -> bool {
    let name = stuck.name.name.as_str();
    let is_known =
        ATTRIBUTES.contains(&name) || ["derive", "test", "stable", "unstable"].contains(&name);
    stuck.inside.is_none() && is_known
}

/// `<u8 as Clone>::Nope`
pub fn no_such_member(resolver: &Resolver, stuck: Stuck) -> Diagnostic {
    Diagnostic::coded("E0576", stuck.name.span, resolver.not_found_label(stuck))
}

/// `fn f(_: Some) {}`
pub fn wrong_kind(path: &ast::Path, found: Binding, expected: Expected) -> Diagnostic {
    expected_other(wording(expected).code_if_wrong, path, found, expected)
}

/// `fn f(_: <u8 as Clone>::clone) {}`
pub fn wrong_kind_of_member(path: &ast::Path, found: Binding, expected: Expected) -> Diagnostic {
    expected_other("E0575", path, found, expected)
}

fn expected_other(code: &str, path: &ast::Path, found: Binding, expected: Expected) -> Diagnostic {
    let what = wording(expected).what;
    let message = format!("expected a {what}, found the {} `{path}`", found.res.describe());
    let error = Diagnostic::coded(code, path.span, message);
    let is_struct = matches!(found.res, Res::Def(DefKind::Struct, _));
    if is_struct && found.shape.is_none() && expected.namespace() == Namespace::Value {
        return error
            .note("a struct is a value only if it has no braces and its fields are visible");
    }
    error
}

/// `Option::None::new()`
pub fn through_variant(variant: Ident) -> Diagnostic {
    let message = format!("`{variant}` is a variant, so no path goes through it");
    Diagnostic::coded("E0433", variant.span, message)
}

/// `fn f<T: Iterator, U: T::Item>() {}`
pub fn no_trait(at: Span, path: &PlainPath) -> Diagnostic {
    Diagnostic::coded("E0404", at, format!("`{path}` is no trait"))
}

/// `impl S { fn f() { self; } }`
pub fn self_without_receiver(at: Span) -> Diagnostic {
    let message = "`self` is a value only in a method that has a `self` parameter";
    Diagnostic::coded("E0424", at, message)
}

/// `fn f(_: Self) {}`
pub fn self_type_out_of_place(stuck: Stuck) -> Diagnostic {
    let code = if stuck.is_last { "E0411" } else { "E0433" };
    let message = "`Self` means something only inside an impl, a trait or a type's definition";
    Diagnostic::coded(code, stuck.name.span, message)
}
