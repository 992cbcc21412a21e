//! The three names of the library, and which of them a crate starts with.
//!
//! ```text
//!                  can be named         macros and prelude
//! ordinarily       std, core            std's
//! `#![no_std]`     core                 core's
//! ```
//!
//! `extern crate` adds `alloc`, or `std`. In Rust these are three crates. Here `core` and `alloc`
//! are modules of the library, which re-export their share of it.

use base::{DefId, Edition, MacroCrate, Symbol};
use hir::{DefKind, HirLookups, Namespace, Runtime};
use query::{Cx, InputQueries};
use syntax::ast::{self, Attribute};

use crate::modules::{ModuleId, Resolver};

/// The macros that even `#[no_implicit_prelude]` leaves, since rustc has them built in.
#[rustfmt::skip]
const ALWAYS_IN_SCOPE: [&str; 18] = [
    "assert", "cfg", "cfg_select", "column", "compile_error", "concat", "env", "file", "format_args",
    "include", "include_bytes", "include_str", "line", "module_path", "option_env", "panic",
    "stringify", "unreachable",
];

impl Resolver<'_> {
    /// Gives a crate the names that it has without asking.
    pub fn add_standard_crates(&mut self, krate: &ast::Crate) {
        let is_no_std = Attribute::find(&krate.attributes, "no_std").is_some();
        let names: &[&str] = if is_no_std { &["core"] } else { &["std", "core"] };
        for name in names.iter().copied().map(Symbol::new) {
            if let Some(root) = self.standard_crate(name) {
                self.extern_prelude.insert(name, root);
            }
        }
        if self.cx.options().macro_crate.is_some() {
            let name = Symbol::new("proc_macro");
            self.extern_prelude.extend(self.standard_crate(name).map(|root| (name, root)));
        }
        self.prelude_crate = self.standard_crate(Symbol::new(names[0]));
        self.macros.used_crates.extend(self.prelude_crate);
        self.imply_extern_crate(Symbol::new(names[0]));
        self.note_prelude(ModuleId::ROOT, &krate.attributes);
    }

    /// Notes what the crate brings into a program that it is linked into.
    pub fn record_runtime(&mut self, krate: &ast::Crate) {
        let options = self.cx.options();
        // A crate of macros is a program of its own, and no part of those that use it.
        if options.macro_crate == Some(MacroCrate::Interface) {
            return;
        }
        let has = |name| Attribute::find(&krate.attributes, name).is_some();
        let has_harness = syntax::name_of_harness(&options).is_some();
        let named = self.named_crates.take();
        let names =
            |name| self.standard_crate(Symbol::new(name)).is_some_and(|it| named.contains(&it));

        let is_extern = |def: &DefId| options.externs.iter().any(|(_, given)| given == def);
        self.out.runtime = Runtime {
            crates: named.iter().copied().filter(is_extern).collect(),
            has_std: !has("no_std") || has_harness || names("std") || names("proc_macro"),
            has_alloc: names("alloc"),
            has_proc_macro: names("proc_macro"),
            has_own_start: has("no_main") && !has_harness,
            hooks: Vec::new(),
        };
    }

    pub fn note_prelude(&mut self, module: ModuleId, attributes: &[Attribute]) {
        self[module].lacks_prelude |= Attribute::find(attributes, "no_implicit_prelude").is_some();
    }

    /// Whether `#[no_implicit_prelude]` keeps a name of the preludes, or a crate's, from `module`.
    pub fn is_withheld(&self, name: Symbol, ns: Namespace, module: ModuleId) -> bool {
        let is_part_of_the_language = ns == Namespace::Macro
            && (self.cx.options().edition == Edition::E2015
                || ALWAYS_IN_SCOPE.contains(&name.as_str())
                || syntax::built_in::module_of_derive(name.as_str()).is_some());
        self[module].lacks_prelude && !is_part_of_the_language
    }

    /// The module that stands for `std`, `core`, `alloc` or `proc_macro`.
    pub fn standard_crate(&self, name: Symbol) -> Option<DefId> {
        let library = DefId::library();
        if !self.cx.is_local(library) && !self.cx.options().dependencies.contains(&library) {
            return None;
        }
        match name.as_str() {
            "std" => Some(library),
            "core" | "alloc" | "proc_macro" => Some(facades().child(name, 0)),
            _ => None,
        }
    }

    /// The prelude of this crate's edition.
    pub fn standard_prelude(&mut self) -> Option<ModuleId> {
        let edition = match self.cx.options().edition {
            Edition::E2015 => "rust_2015",
            Edition::E2018 => "rust_2018",
            Edition::E2021 => "rust_2021",
            Edition::E2024 => "rust_2024",
        };
        let mut module = self.module(DefKind::Module, self.prelude_crate?);
        for name in ["prelude", edition] {
            let entry = self[module].names.get(&(Symbol::new(name), Namespace::Type))?;
            module = self.module_behind(entry.binding.res)?;
        }
        Some(module)
    }
}

/// A path as a user writes it: `core::fmt`, and not `std::facades::core::fmt`.
pub fn written_path(def: DefId) -> String {
    if let Some(path) = def.to_string().strip_prefix(&format!("{}::", facades())) {
        return path.to_owned();
    }
    Cx::for_printing(|cx| match cx {
        Some(cx) if !cx.is_local(def) => cx.public_path(def),
        Some(_) | None => def.to_string(),
    })
}

fn facades() -> DefId {
    DefId::library().child(Symbol::new("facades"), 0)
}
