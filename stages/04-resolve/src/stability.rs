//! Shows other crates only the part of the library that stable Rust has.
//!
//! ```text
//! std::io::print_to_stdout(..)     private in the library     there is no such name
//! std::intrinsics::bswap(..)       `#[unstable]`              E0658
//! println!(..)                     expands to the first       fine
//! ```
//!
//! An inner part is hidden by default, since it is private by default. The standard macros still
//! reach it: hygiene tells which names a macro's own body wrote, and those see what the library
//! sees. A trait's members cannot be private in Rust, so the library marks those `#[internal]`.
//!
//! Methods are found by type, so the type checker applies the same two rules to them. A test asks
//! rustc about every name that is left.

use base::{DefId, Diagnostic};
use hir::{Binding, Visibility};
use syntax::ast::{self, Attribute, GenericArgs, Ident};

use crate::errors;
use crate::lookup::Lookup;
use crate::modules::{ModuleId, Resolver};

impl Resolver<'_> {
    /// Records whether an item is unstable. It is as its parent is, unless it says otherwise.
    pub fn record_stability(&mut self, attributes: &[Attribute], def: DefId) -> bool {
        let is_marked = |name| Attribute::find(attributes, name).is_some();
        let is_inherited = def.parent().is_some_and(|parent| self.out.unstable.contains(&parent));
        let is_unstable = is_marked("unstable") || (is_inherited && !is_marked("stable"));
        if is_unstable {
            self.out.unstable.insert(def);
        }
        is_unstable
    }

    /// What `name` was found to mean inside `module`, unless the library keeps that to itself.
    pub fn hide_inner_part(&self, module: ModuleId, name: Ident, lookup: Lookup) -> Lookup {
        let is_private =
            lookup.found().is_some_and(|it| it.binding.visibility != Visibility::Public);
        if is_private && self[module].home.krate() == DefId::library() && !self.is_by_library(name)
        {
            return Lookup::Missing;
        }
        lookup
    }

    /// The error for a path that ends at `binding`, if only nightly Rust allows it.
    pub fn unstable_use(&self, name: Ident, binding: Binding) -> Option<Diagnostic> {
        if binding.is_unstable && !self.is_by_library(name) {
            return Some(errors::unstable(name));
        }
        None
    }

    /// In stable Rust, the three call traits take their arguments in parentheses, and no other
    /// trait does.
    pub fn check_call_sugar(&self, of_trait: DefId, segment: &ast::PathSegment) {
        if self.is_by_library(segment.ident) {
            return;
        }
        let has_sugar = matches!(segment.args.as_deref(), Some(GenericArgs::Parenthesized { .. }));
        match (is_call_trait(of_trait), has_sugar) {
            (true, false) => self.cx.emit(errors::call_trait_without_sugar(segment.ident)),
            (false, true) => self.cx.emit(errors::sugar_on_other_trait(segment.ident)),
            (true, true) | (false, false) => {}
        }
    }

    fn is_by_library(&self, name: Ident) -> bool {
        name.span.is_from_library_macro() || self.cx.is_local(DefId::library())
    }
}

/// Lang items are not known until lowering.
fn is_call_trait(def: DefId) -> bool {
    def.krate() == DefId::library()
        && matches!(def.name().as_str().trim_start_matches("Async"), "Fn" | "FnMut" | "FnOnce")
}
