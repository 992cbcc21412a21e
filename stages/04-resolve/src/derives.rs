//! Gives each derive macro the name and the module of its trait.
//!
//! ```text
//! use std::fmt::Debug as Show;      imports a trait, and a macro
//! #[derive(Show)]                   looks among the macros
//! ```
//!
//! The compiler writes the impls itself, so such a macro has no definition of its own. It goes by
//! the `DefId` of the trait.

use base::{DefId, Diagnostic, Symbol};
use hir::{Binding, DefKind, Namespace, Res};
use syntax::ast::{Ident, NodeId};
use syntax::built_in::module_of_derive;

use crate::collect::Site;
use crate::errors;
use crate::lookup::Asker;
use crate::modules::{ModuleId, Resolver, Source};
use crate::paths::{PlainPath, Walk};

pub fn is_derive(res: Res<NodeId>) -> bool {
    matches!(res, Res::Def(DefKind::Macro, def) if has_derive(def))
}

fn has_derive(def: DefId) -> bool {
    def.krate() == DefId::library() && module_of_derive(def.name().as_str()).is_some()
}

impl Resolver<'_> {
    /// Declares the macro that goes with the trait `def`, if one does.
    pub fn define_derive(&mut self, site: Site, name: Ident, def: DefId) {
        if has_derive(def) {
            let binding = Binding::public(Res::Def(DefKind::Macro, def));
            self.define(site.module, name, Namespace::Macro, binding, Source::Item(site.expansion));
        }
    }

    /// The prelude has every derive, even where it lacks the trait.
    pub fn derive_in_prelude(&mut self, name: Symbol) -> Option<Binding> {
        let module = Symbol::new(module_of_derive(name.as_str())?);
        let root = self.module(DefKind::Module, self.prelude_crate?);
        let asker = Asker::late(ModuleId::ROOT);
        let module = self.lookup_in(root, module, Namespace::Type, asker).found()?;
        let module = self.module_behind(module.binding.res)?;
        Some(self.lookup_in(module, name, Namespace::Macro, asker).found()?.binding)
    }

    /// The name of the trait that `#[derive(path)]` implements.
    pub fn find_derive(&mut self, path: &PlainPath, site: Site) -> Result<Symbol, Diagnostic> {
        let last = *path.names.last().expect("a path has a segment");
        let is_one_word = path.names.len() == 1;
        // A `macro_rules!` macro never hides a derive.
        match self.walk_path(path, Namespace::Macro, Asker::late(site.module)) {
            Walk::Arrived(arrival)
                if let Res::Def(DefKind::Macro, def) = arrival.binding.res
                    && has_derive(def) =>
            {
                arrival.objection.map_or(Ok(def.name()), Err)
            }
            _ if is_one_word && module_of_derive(last.name.as_str()).is_some() => Ok(last.name),
            Walk::Stuck(stuck) if !is_one_word => Err(errors::macros::broken_path(self, stuck)),
            _ => Err(errors::macros::no_such_derive(path, last)),
        }
    }
}
