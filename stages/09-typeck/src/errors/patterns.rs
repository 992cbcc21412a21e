//! Patterns.

use base::{DefId, Diagnostic, HirId, with_article};
use types::*;

use super::fields::{MAY_GROW, listed};

const NEEDS_REST: &str = "this pattern must end with `..`";

/// `let (a, b) = pair(n - 1);` inside `fn pair(n: u8) -> impl Sized`.
pub(crate) fn pattern_on_own_opaque_type(at: HirId) -> Diagnostic {
    Diagnostic::unsupported(at, "a pattern that takes apart the function's own `impl Trait`")
        .help("write its type on a `let`")
}

/// `let (mut a, b) = &pair;` in edition 2024.
pub(crate) fn explicit_mode_under_default(at: HirId) -> Diagnostic {
    let message =
        "`&`, `ref` and `mut` cannot be written inside a pattern that looks through a reference";
    Diagnostic::error(at, message).help("write that reference in the pattern too, as `&`")
}

/// `match text { String::new => .. }`
pub(crate) fn function_as_pattern(function: DefId, at: HirId) -> Diagnostic {
    let message =
        format!("`{}` is not a constant, a unit struct or a unit variant", function.name());
    Diagnostic::coded("E0533", at, message)
}

/// `match text { "a"..="z" => .. }`
pub(crate) fn unordered_range(bound: HirId) -> Diagnostic {
    Diagnostic::coded("E0029", bound, "a range pattern needs numbers or characters")
}

/// `match text { String::new() => .. }`
pub(crate) fn not_a_tuple_variant(def: DefId, at: HirId) -> Diagnostic {
    let message = format!("`{}` is not a tuple struct or a tuple variant", def.name());
    Diagnostic::coded("E0164", at, message)
}

/// `Some(a, b)`
pub(crate) fn wrong_field_count(
    variant: DefId,
    written: usize,
    declared: usize,
    at: HirId,
) -> Diagnostic {
    let message =
        format!("this pattern has {written} of the {declared} fields of `{}`", variant.name());
    Diagnostic::coded("E0023", at, message)
}

/// `let Bits { int, float } = bits;`, where `Bits` is a union.
pub(crate) fn union_pattern_needs_one_field(at: HirId) -> Diagnostic {
    Diagnostic::error(at, "a union's pattern names exactly one field")
}

/// `let Options { fast } = options;`, where another crate has marked `Options` as `#[non_exhaustive]`.
pub(crate) fn non_exhaustive_needs_rest(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0638", at, NEEDS_REST).note(MAY_GROW)
}

/// `let Account { name } = account;`, where the field that is left out is private.
pub(crate) fn private_fields_need_rest(at: HirId) -> Diagnostic {
    Diagnostic::error(at, NEEDS_REST).note("some of the fields are private")
}

/// `let Point { x } = point;`
pub(crate) fn unmentioned_fields(missing: &[FieldDef], at: HirId) -> Diagnostic {
    Diagnostic::coded("E0027", at, format!("this pattern does not mention {}", listed(missing)))
}

/// `let [a, b] = [1, 2, 3];`, or `let [a, b, ..] = [1];`
pub(crate) fn wrong_element_count(
    written: u64,
    has_rest: bool,
    length: u64,
    at: HirId,
) -> Diagnostic {
    let code = if has_rest { "E0528" } else { "E0527" };
    Diagnostic::coded(
        code,
        at,
        format!("this pattern has {written} elements, and the array {length}"),
    )
}

/// `let [first, ..] = array;`, where `array` is a `[u8; N]`.
pub(crate) fn unknown_array_length(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0730", at, "this pattern needs the array's length to be known")
}

/// `let [a, b] = vec![1, 2];`
pub(crate) fn not_a_sequence(ty: Ty, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0529", at, format!("{} is not an array or a slice", with_article(ty)))
}
