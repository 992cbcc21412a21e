//! Fields: in `value.name`, in struct expressions and patterns, and in `offset_of!`.

use base::{DefId, Diagnostic, HirId, Origin, Symbol};
use types::*;

use crate::structs::{FieldList, VariantUse};

pub(super) const MAY_GROW: &str = "it is `#[non_exhaustive]`, so it may get more fields";

/// The names, each in backticks.
pub(super) fn listed(fields: &[FieldDef]) -> String {
    let names: Vec<String> = fields.iter().map(|field| format!("`{}`", field.name)).collect();
    names.join(", ")
}

fn has_no_field(code: &str, owner: impl std::fmt::Display, name: Symbol, at: Origin) -> Diagnostic {
    Diagnostic::coded(code, at, format!("`{owner}` has no field `{name}`"))
}

/// `point.z`
pub(crate) fn no_such_field(ty: Ty, name: Symbol, at: Origin) -> Diagnostic {
    has_no_field("E0609", ty, name, at)
}

/// `"text".len`
pub(crate) fn method_used_as_field(ty: Ty, name: Symbol, at: Origin) -> Diagnostic {
    has_no_field("E0615", ty, name, at)
}

/// `7_u8.digits`
pub(crate) fn field_of_primitive(ty: Ty, name: Symbol, at: Origin) -> Diagnostic {
    has_no_field("E0610", ty, name, at)
}

/// `account.secret`, outside the module of its type.
pub(crate) fn private_field(name: Symbol, of: DefId, at: Origin) -> Diagnostic {
    Diagnostic::coded("E0616", at, format!("the field `{name}` of `{}` is private", of.name()))
}

/// `Account { secret: 1 }`, outside the module of its type.
pub(crate) fn private_field_listed(name: Symbol, of: DefId, at: Origin) -> Diagnostic {
    Diagnostic::coded("E0451", at, format!("the field `{name}` of `{}` is private", of.name()))
}

/// `offset_of!(Box<Point>, x)`
pub(crate) fn no_inline_field(ty: Ty, name: Symbol, at: Origin) -> Diagnostic {
    has_no_field("E0609", ty, name, at)
        .note("`offset_of!` follows no pointer, so each field must lie inside the one before")
}

/// `offset_of!(Option<u8>, Some.0)`
pub(crate) fn offset_in_enum(ty: Ty, at: Origin) -> Diagnostic {
    let message = format!("`offset_of!` on the enum `{ty}` is not part of stable Rust");
    Diagnostic::coded("E0658", at, message)
}

/// `Byte { low: 1 }`, given `type Byte = u8`.
pub(crate) fn not_a_struct(ty: Ty, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0071", at, format!("`{ty}` is not a struct"))
}

/// `Point { z: 1 }`, as an expression or a pattern.
pub(crate) fn unknown_field_listed(
    list: FieldList,
    used: &VariantUse,
    name: Symbol,
    at: Origin,
) -> Diagnostic {
    let variant = used.variant();
    let code = match list {
        FieldList::Expression if used.adt.is_enum() => "E0559",
        FieldList::Expression => "E0560",
        FieldList::Pattern if variant.shape == VariantShape::Tuple => "E0769",
        FieldList::Pattern => "E0026",
    };
    has_no_field(code, variant.def.name(), name, at)
}

/// `Point { x: 1, x: 2 }`, as an expression or a pattern.
pub(crate) fn field_listed_twice(list: FieldList, name: Symbol, at: Origin) -> Diagnostic {
    let code = match list {
        FieldList::Expression => "E0062",
        FieldList::Pattern => "E0025",
    };
    Diagnostic::coded(code, at, format!("the field `{name}` appears twice"))
}

/// `Point { x: 1 }`
pub(crate) fn missing_fields(variant: DefId, missing: &[FieldDef], at: HirId) -> Diagnostic {
    Diagnostic::coded("E0063", at, format!("this `{}` lacks {}", variant.name(), listed(missing)))
}

/// `Account { name }`, where the field that is left out is private.
pub(crate) fn missing_private_fields(variant: DefId, at: HirId) -> Diagnostic {
    let message = format!("`{}` has private fields, so it cannot be built here", variant.name());
    Diagnostic::error(at, message)
}

/// `Options { fast: true }`, where another crate has marked `Options` as `#[non_exhaustive]`.
pub(crate) fn builds_non_exhaustive(variant: DefId, at: HirId) -> Diagnostic {
    let message = format!("only its own crate can list the fields of `{}`", variant.name());
    Diagnostic::coded("E0639", at, message).note(MAY_GROW)
}

/// `Event::Key(1)`, where another crate has marked `Key` as `#[non_exhaustive]`.
pub(crate) fn private_constructor(variant: DefId, at: HirId) -> Diagnostic {
    let message = format!("the constructor `{}` is private", variant.name());
    Diagnostic::coded("E0603", at, message).note(MAY_GROW)
}

/// `Shape::Circle { radius: 1, ..other }`
pub(crate) fn base_of_non_struct(base: HirId) -> Diagnostic {
    Diagnostic::coded("E0436", base, "only a struct can be filled in with `..`")
}

/// `Bits { int: 1, float: 1.0 }`, where `Bits` is a union.
pub(crate) fn union_needs_one_field(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0784", at, "a union is made from exactly one field")
}
