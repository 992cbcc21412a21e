//! How names differ in editions 2015 and 2018.
//!
//! In 2015 an import, and a path that starts with `::`, is followed from the crate's root. Another
//! crate is found that way only because an `extern crate` has put its name there.
//!
//! ```text
//! mod shapes { pub struct Circle; }
//! mod scene {
//!     use shapes::Circle;       `crate::shapes::Circle` in later editions
//!     use std::fmt;             through the `extern crate std;` that is implied at the root
//! }
//! ```
//!
//! Before 2021, `panic!` and `unreachable!` are other macros, which do not format a lone argument.

use base::{DefId, Edition, Span, Symbol};
use hir::{Binding, DefKind, Namespace, Res, Visibility};
use query::InputQueries;
use syntax::ast::edition_at;

use crate::lookup::{Asker, Found, Lookup, Via};
use crate::modules::{Entry, ModuleId, Resolver, Source};

impl Resolver<'_> {
    pub fn is_of_2015(&self, span: Span) -> bool {
        edition_at(span, self.cx.options().edition) == Edition::E2015
    }

    /// Declares `std`, or under `no_std` `core`, at the root of a crate of edition 2015.
    pub fn imply_extern_crate(&mut self, name: Symbol) {
        if self.cx.options().edition == Edition::E2015
            && let Some(krate) = self.prelude_crate
        {
            let visibility = Visibility::Restricted(self.cx.local_crate());
            let binding =
                Binding { visibility, ..Binding::public(Res::Def(DefKind::Module, krate)) };
            let entry = Entry { binding, span: None, source: Source::Item(None) };
            self.set_entry(ModuleId::ROOT, name, Namespace::Type, entry);
        }
    }

    pub fn is_implied_crate(&self, found: Found) -> bool {
        let is_found = |krate| found.binding.res == Res::Def(DefKind::Module, krate);
        found.written_at.is_none() && self.prelude_crate.is_some_and(is_found)
    }

    /// What `name` means at the start of an import, or after a first `::`, in edition 2015.
    pub fn lookup_at_root(&self, name: Symbol, ns: Namespace, asker: Asker) -> Lookup {
        let at_root = match self.lookup_in(ModuleId::ROOT, name, ns, asker) {
            Lookup::Found(found) => return Lookup::Found(Found { via: Via::Root, ..found }),
            nothing => nothing,
        };

        // An old macro may be called in a newer crate, whose root has no `extern crate`.
        if self.cx.options().edition > Edition::E2015
            && ns == Namespace::Type
            && let krate @ Lookup::Found(_) = self.lookup_crate(name)
        {
            return krate;
        }
        at_root
    }

    /// The macro to expand for a call whose path, written `at`, has led to `def`.
    pub fn macro_for_edition(&self, def: DefId, at: Span) -> DefId {
        let library = DefId::library();
        let Some(module) = def.parent().filter(|_| def.krate() == library) else { return def };
        let is_without_std = !self.macros.used_crates.contains(&library);
        let old_name = match def.name().as_str() {
            // `core` cannot allocate, so its `panic!` takes only text. That of `std` takes any value.
            "core_panic" => "old_core_panic",
            "panic" if is_in_assertion(at) && is_without_std => "old_core_panic",
            "panic" => "old_panic",
            "unreachable" => "old_unreachable",
            _ => return def,
        };

        // An assertion panics in the manner of its own caller.
        let caller = at.backtrace().find(|&span| !is_in_assertion(span)).unwrap_or(at);
        if edition_at(caller, self.cx.options().edition) < Edition::E2021 {
            module.child(Symbol::new(old_name), 0)
        } else {
            def
        }
    }
}

fn is_in_assertion(span: Span) -> bool {
    let name = span.expansion().map(|expansion| expansion.macro_name.as_str());
    span.is_from_library_macro() && matches!(name, Some("assert" | "debug_assert"))
}
