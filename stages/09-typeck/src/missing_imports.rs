//! When a method is not found, looks for a trait that would give it, if only it were in scope.
//!
//! ```text
//! stdout().flush()        help: add `use std::io::Write;`
//! ```

use base::{DefId, HirId, IndexSet, Symbol};
use hir::{HirLookups, HirQueries, Visibility};
use query::Cx;
use types::*;

use crate::checker::Checker;

impl Checker<'_> {
    /// The path of a trait whose import would give `ty` the member `name`.
    pub fn trait_to_import(&mut self, ty: Ty, name: Symbol, at: HirId) -> Option<String> {
        let cx = self.cx;
        let mut implemented = IndexSet::<DefId>::default();
        for krate in cx.all_crates() {
            implemented.extend(cx.impls_by_trait(krate).by_trait.keys().flatten());
        }
        implemented.retain(|&def| cx.item(def).member(name, false).is_some());

        // Each is put in scope for a moment, and the lookup is tried again.
        implemented.into_iter().find_map(|def| {
            self.traits_in_scope.push(def);
            let gives_it = self.has_method(ty, name, at) || self.has_associated(ty, name);
            self.traits_in_scope.pop();
            if gives_it { import_path(cx, def) } else { None }
        })
    }
}

/// A library often declares a trait in a private module, and offers it from one further out.
pub(crate) fn import_path(cx: &Cx, of_trait: DefId) -> Option<String> {
    if cx.is_local(of_trait) {
        let path = of_trait.to_string();
        return Some(format!("crate::{}", path.split_once("::")?.1));
    }
    let offers_it = |&module: &DefId| {
        cx.exports(module).names.iter().any(|(_, _, binding)| {
            binding.visibility == Visibility::Public
                && matches!(binding.res, hir::Res::Def(_, def) if def == of_trait)
        })
    };
    // A trait may be declared inside a function, which offers nothing.
    let is_module = |&def: &DefId| {
        cx.owned_item(def).is_some_and(|item| matches!(item.kind, hir::ItemKind::Module(_)))
    };
    let modules = of_trait.ancestors().filter(is_module);
    Some(format!("{}::{}", modules.filter(offers_it).last()?, of_trait.name()))
}
