//! How an edit can name a type or a trait.
//!
//! ```text
//! Vec                 it is in the prelude
//! Point               it is declared in the same module
//! std::fmt::Display   anything else
//! ```

use base::DefId;
use query::Cx;

use crate::{HirQueries, ItemKind};

#[rustfmt::skip]
const PRELUDE: [&str; 20] = [
    "Box", "Clone", "Copy", "Default", "Eq", "Fn", "FnMut", "FnOnce", "IntoIterator", "Iterator",
    "Option", "Ord", "PartialEq", "PartialOrd", "Result", "Send", "String", "Sync", "ToString", "Vec",
];

/// What `user` can write for `def`, whatever it has imported.
pub fn name_for(cx: &Cx, def: DefId, user: DefId) -> Option<String> {
    let is_in_prelude = PRELUDE.iter().any(|name| is_from_library(def, name));
    if is_in_prelude || module_of(cx, def.parent()?) == module_of(cx, user) {
        Some(def.name().to_string())
    } else {
        import_path(cx, def)
    }
}

/// No rule of the language needs `Vec` or `Debug`, so they are no lang items, and go by name.
pub fn is_from_library(def: DefId, name: &str) -> bool {
    def.krate() == DefId::library() && def.name() == name
}

/// The nearest `mod` around `def`.
pub fn module_of(cx: &Cx, def: DefId) -> Option<DefId> {
    def.ancestors().find(|&outer| is_module(cx, outer))
}

fn is_module(cx: &Cx, def: DefId) -> bool {
    cx.owned_item(def).is_some_and(|item| matches!(item.kind, ItemKind::Module(_)))
}

/// What a `use` of `item` would say, if it can be imported.
pub fn import_path(cx: &Cx, item: DefId) -> Option<String> {
    if cx.is_local(item) {
        let path = item.to_string();
        return Some(format!("crate::{}", path.split_once("::")?.1));
    }
    cx.public_paths(item.krate()).get(&item).cloned()
}
