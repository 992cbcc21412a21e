//! The attributes and derives that the compiler knows by name. Expansion gives them their meaning,
//! and name resolution must know that the names are taken.

#[rustfmt::skip]
pub const ATTRIBUTES: [&str; 48] = [
    "allow", "automatically_derived", "cfg", "cfg_attr", "cold", "collapse_debuginfo", "crate_name",
    "crate_type", "debugger_visualizer", "deny", "deprecated", "doc", "expect", "export_name",
    "feature", "forbid", "ignore", "inline", "instruction_set", "link", "link_name", "link_ordinal",
    "link_section", "macro_export", "macro_use", "must_use", "naked", "no_builtins",
    "no_implicit_prelude", "no_link", "no_main", "no_mangle", "no_std", "non_exhaustive",
    "panic_handler", "path", "proc_macro", "proc_macro_attribute", "proc_macro_derive",
    "recursion_limit", "repr", "should_panic", "target_feature", "track_caller",
    "type_length_limit", "used", "warn", "windows_subsystem",
];

/// Each trait that can be derived, with its module in the library.
pub const DERIVES: [(&str, &str); 9] = [
    ("Clone", "clone"),
    ("Copy", "marker"),
    ("Debug", "fmt"),
    ("Default", "default"),
    ("Eq", "cmp"),
    ("Hash", "hash"),
    ("Ord", "cmp"),
    ("PartialEq", "cmp"),
    ("PartialOrd", "cmp"),
];

/// The library's module for the trait `name`, if that trait can be derived.
pub fn module_of_derive(name: &str) -> Option<&'static str> {
    DERIVES.iter().find(|(known, _)| *known == name).map(|(_, module)| *module)
}

/// The attributes that are macros of the prelude, and so can be imported.
pub const ATTRIBUTE_MACROS: [&str; 3] = ["derive", "global_allocator", "test"];
