//! Checks that every attribute is one that the compiler knows, and then its form and its place.
//!
//! An unknown attribute cannot be ignored: it may be a slip for one that matters.

use base::{CrateType, Diagnostic, Edition};
use query::InputQueries;
use syntax::ast::{Attribute, Meta};
use syntax::built_in;

use super::{Target, Validator, attribute_forms};

/// In Rust these are macros of the prelude. `default` is a helper of one.
const LIKE_MACROS: [&str; 3] = ["default", "derive", "test"];

/// These can break the program at link time, so from edition 2024 they go inside `unsafe(..)`.
const UNSAFE: [&str; 2] = ["export_name", "no_mangle"];

/// These are our library's own. To any other crate they are unknown.
#[rustfmt::skip]
const LIBRARY_ONLY: [&str; 8] = [
    "at_most", "builtin_macro", "internal", "intrinsic", "nonzero", "promotable", "pub_macro",
    "unsafe_since_2024",
];

/// Nightly Rust has these too.
const NIGHTLY: [&str; 2] = ["lang", "may_dangle"];

const STABILITY: [&str; 2] = ["stable", "unstable"];

#[rustfmt::skip]
const UNSUPPORTED: [&str; 16] = [
    "bench", "global_allocator", "instruction_set", "link_ordinal", "link_section", "naked",
    "no_implicit_prelude", "no_link", "no_main", "no_std", "panic_handler", "proc_macro",
    "proc_macro_attribute", "proc_macro_derive", "target_feature", "used",
];

/// `#[rustfmt::skip]` and the like speak to other programs.
pub(super) const TOOLS: [&str; 5] = ["clippy", "diagnostic", "miri", "rust_analyzer", "rustfmt"];

impl Validator<'_> {
    pub(super) fn check_attributes(&self, attributes: &[Attribute], target: Target) {
        if self.is_removed {
            return;
        }
        for attribute in attributes {
            self.check_attribute(attribute, target);
        }
        if let Some(second) = attributes.iter().filter(|it| it.meta.is("deprecated")).nth(1) {
            self.error(second.span, "this is `deprecated` already");
        }
    }

    fn check_form_and_place(&self, meta: &Meta, target: Target) {
        if let Err(error) =
            attribute_forms::check(self.cx, meta, target).and_then(|()| target.admits(meta))
        {
            self.report(error);
        }
    }

    fn check_attribute(&self, Attribute { meta, span, .. }: &Attribute, target: Target) {
        let (first, span) = (meta.path[0], *span);
        match first.name.as_str() {
            tool if meta.path.len() > 1 && TOOLS.contains(&tool) => {}
            name if meta.path.len() > 1 => {
                self.coded(
                    "E0433",
                    first.span,
                    format!("`{name}` is not a tool that has attributes"),
                );
            }
            // To a library and its tests it only means that fewer names are in scope.
            "no_std"
                if self.cx.options().crate_type == CrateType::Library || self.cx.options().test => {
            }
            name if UNSUPPORTED.contains(&name) => self.unsupported(span, &format!("`#[{name}]`")),
            name if UNSAFE.contains(&name) => {
                if !meta.is_unsafe && self.edition_at(first.span) >= Edition::E2024 {
                    self.error(
                        first.span,
                        format!("from edition 2024, this is written `unsafe({name})`"),
                    );
                }
                self.check_form_and_place(meta, target);
            }
            name if meta.is_unsafe => {
                self.error(span, format!("`{name}` is not an unsafe attribute"))
            }
            // The name says who wrote it: `thread_local!` puts its own `#[]` round a user's.
            name if LIBRARY_ONLY.contains(&name) && self.is_by_library(first.span) => {}
            name if NIGHTLY.contains(&name) => {
                self.library_only(first.span, &format!("`#[{name}]`"))
            }
            name if STABILITY.contains(&name) => {
                if !self.is_by_library(first.span) {
                    self.coded("E0734", span, "only the standard library says what is stable");
                }
            }
            "feature" => self.coded("E0554", span, "cutaway compiles only stable Rust"),
            "cfg" | "cfg_attr" => {
                self.error(span, "this expression is needed, so it cannot be conditional")
            }
            name if built_in::ATTRIBUTES.contains(&name) || LIKE_MACROS.contains(&name) => {
                self.check_form_and_place(meta, target);
            }
            name => {
                let error =
                    Diagnostic::error(first.span, format!("there is no attribute called `{name}`"));
                self.report(
                    error.suggest(name, built_in::ATTRIBUTES.into_iter().chain(LIKE_MACROS)),
                );
            }
        }
    }
}
