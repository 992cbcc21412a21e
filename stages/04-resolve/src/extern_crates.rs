//! What an `extern crate` does for the whole crate, besides declaring a name in its module.
//!
//! ```text
//! extern crate shapes;                   at the root: any module can say `shapes::..`
//! #[macro_use] extern crate shapes;      and can call any macro of it
//! #[macro_use(area)] extern crate ..     or only those named
//! ```

use base::DefId;
use hir::{DefKind, Namespace, Visibility};
use syntax::ast::{Item, Meta};

use crate::collect::Site;
use crate::errors;
use crate::lookup::Asker;
use crate::modules::{ModuleId, Resolver};

impl Resolver<'_> {
    pub fn add_to_extern_prelude(&mut self, item: &Item, krate: DefId, site: Site) {
        let earlier = self.extern_prelude.insert(item.name.name, krate);
        // Paths may have been resolved with the earlier meaning.
        if site.expansion.is_some() && earlier.is_some_and(|earlier| earlier != krate) {
            self.cx.emit(errors::definitions::crate_renamed_by_macro(item.span, item.name));
        }
    }

    pub fn use_macros_of(&mut self, item: &Item, krate: DefId, site: Site) {
        let metas = item.attributes.iter().map(|attribute| &attribute.meta);
        for meta in metas.filter(|meta| meta.is("macro_use")) {
            if site.module != ModuleId::ROOT {
                self.cx.emit(errors::macros::macro_use_outside_root(item.span));
            }
            if self.cx.is_local(krate) {
                self.cx.emit(errors::macros::macro_use_of_self(meta.span));
                continue;
            }
            match meta.list() {
                None => self.macros.used_crates.insert(0, krate),
                Some(names) => {
                    for name in &names {
                        self.use_macro(name, krate);
                    }
                }
            }
        }
    }

    fn use_macro(&mut self, entry: &Meta, krate: DefId) {
        let name = entry.name();
        let root = self.module(DefKind::Module, krate);
        let found = self.lookup_in(root, name, Namespace::Macro, Asker::late(root)).found();
        if let Some(found) = found
            && found.binding.visibility == Visibility::Public
        {
            self.macros.used_by_name.insert(name, found.binding);
        } else {
            self.cx.emit(errors::macros::not_exported(entry.span, name));
        }
    }
}
