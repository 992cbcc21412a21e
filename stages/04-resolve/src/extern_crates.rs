//! What an `extern crate` does for the whole crate, besides declaring a name in its module.
//!
//! ```text
//! extern crate shapes;                   at the root: any module can say `shapes::..`
//! #[macro_use] extern crate shapes;      and can call any macro of it
//! #[macro_use(area)] extern crate ..     or only those named
//! ```

use base::{DefId, Diagnostic};
use hir::{DefKind, Namespace, Visibility};
use syntax::ast::{Item, Meta};

use crate::collect::Site;
use crate::lookup::Asker;
use crate::modules::{ModuleId, Resolver};

impl Resolver<'_> {
    pub fn add_to_extern_prelude(&mut self, item: &Item, krate: DefId, site: Site) {
        let earlier = self.extern_prelude.insert(item.name.name, krate);
        // Paths may have been resolved with the earlier meaning.
        if site.expansion.is_some() && earlier.is_some_and(|earlier| earlier != krate) {
            let message = format!("a macro cannot give the name `{}` to another crate", item.name);
            self.cx.emit(Diagnostic::error(item.span, message));
        }
    }

    pub fn use_macros_of(&mut self, item: &Item, krate: DefId, site: Site) {
        for meta in item.attributes.iter().map(|it| &it.meta).filter(|meta| meta.is("macro_use")) {
            if site.module != ModuleId::ROOT {
                let message = "only the root of a crate can take another crate's macros";
                self.cx.emit(Diagnostic::coded("E0468", item.span, message));
            }
            if self.cx.is_local(krate) {
                self.cx.emit(Diagnostic::error(meta.span, "a crate cannot take its own macros"));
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
        match found.filter(|found| found.binding.visibility == Visibility::Public) {
            Some(found) => _ = self.macros.used_by_name.insert(name, found.binding),
            None => {
                let message = format!("this crate exports no macro called `{name}`");
                self.cx.emit(Diagnostic::coded("E0469", entry.span, message));
            }
        }
    }
}
