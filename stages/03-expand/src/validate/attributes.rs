//! Checks that every attribute is one that the compiler knows, and then its form and its place.
//!
//! An unknown attribute cannot be ignored: it may be a slip for one that matters.

use base::{Edition, MacroCrate, Span};
use query::InputQueries;
use syntax::ast::{Attribute, Ident, Meta};
use syntax::{MacroKind, built_in};

use super::{Target, Validator, attribute_forms};
use crate::errors::attributes as errors;

/// The helpers of the built-in derives.
const HELPERS: [&str; 1] = ["default"];

/// These can break the program at link time, so from edition 2024 they go inside `unsafe(..)`.
/// `naked` is newer than that, and always does.
const UNSAFE: [&str; 4] = ["export_name", "link_section", "naked", "no_mangle"];

/// These are our library's own. To any other crate they are unknown.
#[rustfmt::skip]
const LIBRARY_ONLY: [&str; 12] = [
    "at_most", "builtin_macro", "holds_assembly", "internal", "intrinsic", "needs_feature",
    "nonzero", "promotable", "pub_macro", "symbol", "unsafe_since_2024", "vector",
];

/// Nightly Rust has these too.
const NIGHTLY: [&str; 2] = ["lang", "may_dangle"];

const STABILITY: [&str; 2] = ["stable", "unstable"];

const UNSUPPORTED: [&str; 4] = ["bench", "instruction_set", "link_ordinal", "no_link"];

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
        self.check_inlining(attributes);
        self.check_panic_handler(attributes);
        if let Some(second) =
            attributes.iter().filter(|attribute| attribute.meta.is("deprecated")).nth(1)
        {
            self.report(errors::deprecated_twice(second.span));
        }
    }

    /// Such a function may only be inlined into one that has its features.
    fn check_inlining(&self, attributes: &[Attribute]) {
        let inline = Attribute::find(attributes, "inline");
        let is_always =
            |meta: &&Meta| meta.list().is_some_and(|it| it.iter().any(|it| it.is("always")));
        if let Some(always) = inline.filter(is_always)
            && Attribute::find(attributes, "target_feature").is_some()
        {
            self.report(errors::always_inlined_with_features(always.span));
        }
    }

    /// The library calls it by a fixed symbol, from anywhere, and as an ordinary function.
    fn check_panic_handler(&self, attributes: &[Attribute]) {
        if Attribute::find(attributes, "panic_handler").is_none() {
            return;
        }
        for name in ["export_name", "no_mangle", "target_feature", "track_caller"] {
            if let Some(meta) = Attribute::find(attributes, name) {
                self.report(errors::on_panic_handler(meta));
            }
        }
    }

    fn check_form_and_place(&self, meta: &Meta, target: Target) {
        if let Err(error) =
            attribute_forms::check(self.cx, meta, target).and_then(|()| target.admits(meta))
        {
            self.report(error);
        }
    }

    fn check_attribute(&self, attribute: &Attribute, target: Target) {
        let Attribute { ref meta, span, .. } = *attribute;
        let Ident { name, span: name_span } = meta.path[0];
        let name = name.as_str();
        if meta.path.len() > 1 {
            if !TOOLS.contains(&name) {
                self.report(errors::unknown_tool(name, name_span));
            }
            return;
        }

        match name {
            _ if UNSUPPORTED.contains(&name) => self.report(errors::unsupported(name, span)),
            _ if UNSAFE.contains(&name) => {
                self.check_marked_unsafe(meta, name_span);
                self.check_form_and_place(meta, target);
            }
            _ if meta.is_unsafe => self.report(errors::needless_unsafe(name, span)),

            // The name says who wrote it: `thread_local!` puts its own `#[]` round a user's.
            _ if is_for_library(name) && self.is_by_library(name_span) => {}
            _ if NIGHTLY.contains(&name) => self.library_only(name_span, &format!("`#[{name}]`")),
            _ if STABILITY.contains(&name) => self.report(errors::stability_outside_library(span)),
            _ if MacroKind::marked_by(meta).is_some() => self.check_macro_marker(meta, target),
            "feature" => self.report(errors::feature(span)),

            // Wherever one of these is allowed, it has been applied and removed.
            "cfg" | "cfg_attr" => self.report(errors::cfg_on_operand(span)),
            _ if known_names().any(|known| known == name) => {
                self.check_form_and_place(meta, target)
            }
            _ => self.report(errors::unknown(name, known_names(), name_span)),
        }
    }

    /// The harness checks the rest, once it has found the function.
    fn check_macro_marker(&self, meta: &Meta, target: Target) {
        let options = self.cx.options();
        if options.macro_crate.is_none() {
            self.report(crate::errors::procedural::outside_macro_crate(meta));
        } else if target != Target::Function && options.macro_crate == Some(MacroCrate::Program) {
            self.report(errors::only_for("functions that are not in an impl or a trait", meta));
        }
    }

    fn check_marked_unsafe(&self, meta: &Meta, name_span: Span) {
        if !meta.is_unsafe && (meta.is("naked") || self.edition_at(name_span) >= Edition::E2024) {
            self.report(errors::needs_unsafe(meta.name().as_str(), name_span));
        }
    }
}

/// Whether the compiler or a tool gives this attribute its meaning, so that it can be no macro.
pub(crate) fn is_built_in(meta: &Meta) -> bool {
    let name = meta.path[0].name.as_str();
    if meta.path.len() > 1 {
        return TOOLS.contains(&name);
    }
    let is_the_librarys = is_for_library(name) && meta.path[0].span.is_from_library_macro();
    known_names().any(|known| known == name) || UNSUPPORTED.contains(&name) || is_the_librarys
}

fn known_names() -> impl Iterator<Item = &'static str> {
    built_in::ATTRIBUTES.iter().chain(&HELPERS).chain(&built_in::ATTRIBUTE_MACROS).copied()
}

fn is_for_library(name: &str) -> bool {
    LIBRARY_ONLY.contains(&name) || NIGHTLY.contains(&name) || STABILITY.contains(&name)
}
