//! Every lint that cutaway has, and the level that each has until someone sets another.

use base::{Edition, LintLevel};

const ALLOWED: &[&str] = &["unsafe_code"];

const WARNED: &[&str] = &[
    "dead_code",
    "unreachable_code",
    "unreachable_patterns",
    "unused_imports",
    "unused_must_use",
    "unused_mut",
    "unused_variables",
];

const DENIED_SINCE_2024: &[&str] = &["static_mut_refs"];

const DENIED: &[&str] = &[
    "ambiguous_associated_items",
    "arithmetic_overflow",
    "bindings_with_variant_name",
    "conflicting_repr_hints",
    "dangerous_implicit_autorefs",
    "dependency_on_unit_never_type_fallback",
    "deref_nullptr",
    "elided_lifetimes_in_associated_constant",
    "enum_intrinsics_non_enums",
    "ill_formed_attribute_input",
    "invalid_atomic_ordering",
    "invalid_from_utf8_unchecked",
    "invalid_macro_export_arguments",
    "invalid_null_arguments",
    "invalid_reference_casting",
    "invalid_type_param_default",
    "let_underscore_lock",
    "long_running_const_eval",
    "macro_expanded_macro_exports_accessed_by_absolute_paths",
    "mutable_transmutes",
    "never_type_fallback_flowing_into_unsafe",
    "no_mangle_const_items",
    "overflowing_literals",
    "patterns_in_fns_without_body",
    "pub_use_of_private_extern_crate",
    "repr_transparent_non_zst_fields",
    "semicolon_in_expressions_from_macros",
    "text_direction_codepoint_in_comment",
    "text_direction_codepoint_in_literal",
    "unconditional_panic",
    "undropped_manually_drops",
    "useless_deprecated",
];

/// `None` for a name that is no lint of cutaway's.
pub(crate) fn default_level(lint: &str, edition: Edition) -> Option<LintLevel> {
    if DENIED.contains(&lint) || (DENIED_SINCE_2024.contains(&lint) && edition >= Edition::E2024) {
        Some(LintLevel::Deny)
    } else if WARNED.contains(&lint) || DENIED_SINCE_2024.contains(&lint) {
        Some(LintLevel::Warn)
    } else {
        ALLOWED.contains(&lint).then_some(LintLevel::Allow)
    }
}

/// Whether setting the level of `name` does anything.
pub(crate) fn is_known(name: &str) -> bool {
    matches!(name, "warnings" | "unused") || default_level(name, Edition::E2024).is_some()
}

/// Whether `name` is the lint itself, or a group that has it.
pub(crate) fn covers(name: &str, lint: &str) -> bool {
    name == lint || (name == "unused" && WARNED.contains(&lint))
}

/// A few lints are older than lints' names, and are reported under a number.
pub(crate) fn code_of(lint: &str) -> &str {
    match lint {
        "bindings_with_variant_name" => "E0170",
        "conflicting_repr_hints" => "E0566",
        "pub_use_of_private_extern_crate" => "E0365",
        _ => lint,
    }
}
