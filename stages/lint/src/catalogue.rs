//! Every lint that cutaway has, and the level that each has until someone sets another.

use base::{Edition, LintLevel};

const ALLOWED: &[&str] = &["unsafe_code"];

/// The group `keyword_idents`. These are allowed too.
const LATER_KEYWORDS: &[&str] = &["keyword_idents_2018", "keyword_idents_2024"];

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
    "legacy_derive_helpers",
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

const WARNED_SINCE_2024: &[&str] = &["unsafe_op_in_unsafe_fn"];

/// rustc's other groups, each with those of its lints that cutaway has.
const PARTIAL_GROUPS: &[(&str, &[&str])] = &[
    ("let_underscore", &["let_underscore_lock"]),
    ("rust_2018_compatibility", &["keyword_idents_2018"]),
    (
        "rust_2024_compatibility",
        &[
            "dependency_on_unit_never_type_fallback",
            "keyword_idents_2024",
            "never_type_fallback_flowing_into_unsafe",
            "static_mut_refs",
            "unsafe_op_in_unsafe_fn",
        ],
    ),
    (
        "future_incompatible",
        &[
            "ambiguous_associated_items",
            "conflicting_repr_hints",
            "elided_lifetimes_in_associated_constant",
            "ill_formed_attribute_input",
            "invalid_macro_export_arguments",
            "invalid_type_param_default",
            "legacy_derive_helpers",
            "macro_expanded_macro_exports_accessed_by_absolute_paths",
            "patterns_in_fns_without_body",
            "pub_use_of_private_extern_crate",
            "repr_transparent_non_zst_fields",
            "semicolon_in_expressions_from_macros",
        ],
    ),
];

/// `None` for a name that is no lint of cutaway's.
pub(crate) fn default_level(lint: &str, edition: Edition) -> Option<LintLevel> {
    if DENIED.contains(&lint) || (DENIED_SINCE_2024.contains(&lint) && edition >= Edition::E2024) {
        Some(LintLevel::Deny)
    } else if WARNED.contains(&lint) || DENIED_SINCE_2024.contains(&lint) {
        Some(LintLevel::Warn)
    } else if WARNED_SINCE_2024.contains(&lint) {
        Some(if edition >= Edition::E2024 { LintLevel::Warn } else { LintLevel::Allow })
    } else {
        (ALLOWED.contains(&lint) || LATER_KEYWORDS.contains(&lint)).then_some(LintLevel::Allow)
    }
}

/// Whether `name` is a lint of cutaway's, or a group of which it has every lint.
pub(crate) fn is_known(name: &str) -> bool {
    matches!(name, "warnings" | "unused" | "keyword_idents")
        || default_level(name, Edition::E2024).is_some()
}

pub(crate) fn is_partial_group(name: &str) -> bool {
    PARTIAL_GROUPS.iter().any(|&(group, _)| group == name)
}

/// Whether `name` is the lint itself, or a group that has it.
pub(crate) fn covers(name: &str, lint: &str) -> bool {
    let has_it = |&(group, lints): &(&str, &[&str])| group == name && lints.contains(&lint);
    name == lint
        || (name == "unused" && WARNED.contains(&lint))
        || (name == "keyword_idents" && LATER_KEYWORDS.contains(&lint))
        || PARTIAL_GROUPS.iter().any(has_it)
}

/// Whether a lint is about a file as it was written, with all that expansion then removes.
pub(crate) fn is_raised_before_expansion(lint: &str) -> bool {
    LATER_KEYWORDS.contains(&lint)
}

/// Whether what a lint finds in a macro's expansion is mended by removing the call of the macro.
pub(crate) fn is_about_whole_calls(lint: &str) -> bool {
    lint == "unreachable_code"
}

/// A few lints are older than lints' names, and are reported under a number.
pub(crate) fn code_of(lint: &str) -> &str {
    match lint {
        "bindings_with_variant_name" => "E0170",
        "conflicting_repr_hints" => "E0566",
        "pub_use_of_private_extern_crate" => "E0365",
        "unsafe_op_in_unsafe_fn" => "E0133",
        _ => lint,
    }
}
