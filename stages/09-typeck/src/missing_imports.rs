//! When a method is not found, looks for a trait that would give it, if only it were in scope.
//!
//! ```text
//! stdout().flush()        help: add `use std::io::Write;`
//! ```

use base::{DefId, HirId, IndexSet, Symbol};
use hir::HirLookups;
use hir::editing::import_path;
use types::*;

use crate::checker::Checker;
use crate::method_lookup::Sought;

impl Checker<'_> {
    /// The path of each trait whose import would give `ty` the member `name`.
    pub fn traits_to_import(
        &mut self,
        ty: Ty,
        name: Symbol,
        sought: Sought,
        at: HirId,
    ) -> Vec<String> {
        let cx = self.cx;
        let mut implemented = IndexSet::<DefId>::default();
        for krate in cx.all_crates() {
            implemented.extend(cx.impls_by_trait(krate).by_trait.keys().flatten());
        }
        implemented.retain(|&def| cx.item(def).member(name, false).is_some());
        implemented.retain(|def| !self.traits_in_scope.contains(def));

        // Each is put in scope for a moment, and the lookup is tried again.
        let path_if_it_helps = |def| {
            self.traits_in_scope.push(def);
            let gives_it = match sought {
                Sought::Method => self.has_method(ty, name, at),
                Sought::AssociatedItem => self.has_associated(ty, name),
            };
            self.traits_in_scope.pop();
            if gives_it { import_path(cx, def) } else { None }
        };
        implemented.into_iter().filter_map(path_if_it_helps).collect()
    }
}
