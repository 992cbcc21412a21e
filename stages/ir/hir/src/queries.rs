//! The questions that name resolution and lowering answer.

use std::sync::Arc;

use base::{Anchor, DefId, Edition, IndexMap, Span, bug};
use query::{Cx, InputQueries, Lifespan};
use serde::{Deserialize, Serialize};
use syntax::MacroDefinition;

use crate::{Body, Exports, Item, LangItem, Resolved, Runtime, SourceMap, keys};

query::queries! {
    pub trait HirQueries;

    /// The local crate with its macros expanded, and what each name in it means.
    fn resolved() -> Arc<Resolved>, lives = Lifespan::UntilSyntaxIsDone;
    /// The modules, enums and traits of the local crate.
    fn exporters() -> Vec<DefId>, reads_syntax;
    /// The names in one of those, for paths in other crates to go through.
    fn exports(module: DefId) -> Arc<Exports>, reads_syntax, stored_for = Cx::exporters;
    /// For each item that another crate offers, the path that a `use` of it would have.
    fn public_paths(krate: DefId) -> Arc<IndexMap<DefId, String>>;
    /// The macros of the local crate.
    fn macros() -> Vec<DefId>, reads_syntax;
    fn macro_definition(def: DefId) -> Arc<MacroDefinition>, reads_syntax, stored_for = Cx::macros;
    /// Those of a crate of procedural macros. Its own code cannot call them.
    fn declared_macros() -> Vec<syntax::Procedural>, reads_syntax;
    /// The function that the crate root calls `main`.
    fn entry_point() -> Option<DefId>, reads_syntax;
    /// How deep the compiler follows what may never end: `#![recursion_limit]`, or its default.
    fn recursion_limit() -> usize, reads_syntax;
    /// What this crate's `#[link]` attributes ask for, each as the linker takes it after `-l`.
    fn native_libraries() -> Vec<base::NativeLibrary>, reads_syntax;

    /// All the HIR of the local crate. It changes with every edit, so later stages ask for one
    /// owner's piece of it, which mostly does not.
    fn lowered() -> Arc<LoweredCrate>;
    /// Every owner of a crate, in the order written, parents first. The key is the crate's root.
    fn owners(krate: DefId) -> Arc<[DefId]>, stored_for = keys::the_crate;
    fn lang_items_in(krate: DefId) -> Arc<LangItems>, stored_for = keys::the_crate;
    fn runtime_of(krate: DefId) -> Arc<Runtime>, stored_for = keys::the_crate;

    /// `None` for a definition that owns nothing: a variant, a generic parameter, a closure.
    fn owned_item(def: DefId) -> Option<Arc<Item>>,
        stored_for = keys::owners, if_absent = |_, _| None;
    /// The body of a local function, constant or static, if it has one.
    fn hir_body(def: DefId) -> Option<Arc<Body>>;
    /// For a variant or a closure, a map of one node: the definition itself.
    fn source_map(def: DefId) -> Arc<SourceMap>,
        stored_for = keys::definitions, if_absent = source_map_of_parent;

    /// The lang items of every crate.
    fn lang_items() -> Arc<LangItems>;
    /// That of the local crate, and of every crate that it leads to.
    fn runtime() -> Arc<Runtime>;
}

/// A definition with no map of its own, such as a generic parameter, is shown at its parent.
pub fn source_map_of_parent(cx: &Cx, def: DefId) -> Arc<SourceMap> {
    def.parent().map(|parent| cx.source_map(parent)).unwrap_or_default()
}

#[derive(Debug, Default, PartialEq)]
pub struct LoweredCrate {
    /// In the order written, parents first.
    pub owners: Vec<DefId>,
    pub items: IndexMap<DefId, Arc<Item>>,
    pub bodies: IndexMap<DefId, Arc<Body>>,
    pub source_maps: IndexMap<DefId, Arc<SourceMap>>,
    pub lang_items: LangItems,
    pub runtime: Runtime,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LangItems {
    pub defs: IndexMap<LangItem, DefId>,
}

impl LangItems {
    /// The lang item that `def` is, if it is one.
    pub fn item_of(&self, def: DefId) -> Option<LangItem> {
        self.defs.iter().find(|&(_, &marked)| marked == def).map(|(&item, _)| item)
    }
}

/// Shorthands over [`HirQueries`].
pub trait HirLookups {
    /// The item of a definition that is known to be an owner.
    fn item(&self, def: DefId) -> Arc<Item>;
    /// The owner that holds a closure, a `const` block, a variant or a generic parameter. An
    /// owner holds itself.
    fn owner_of(&self, def: DefId) -> DefId;
    /// The trait or impl that `def` is a member of.
    fn container_of(&self, def: DefId) -> Option<Arc<Item>>;
    fn lang_item(&self, item: LangItem) -> DefId;
    fn is_lang_item(&self, def: DefId, item: LangItem) -> bool;
    /// What `def` does, if it is a function that the compiler supplies.
    fn intrinsic(&self, def: DefId) -> Option<crate::Intrinsic>;
    /// Where an anchor is in today's source.
    fn span_of(&self, anchor: Anchor) -> Option<Span>;
    /// The edition of the code at an anchor. To ask is to depend on where that code is, so a rule
    /// that every body needs has its edition written in the HIR.
    fn edition_at(&self, anchor: Anchor) -> Edition;
    /// Whether `user` may know of this member of a trait or an impl. To other crates, what the
    /// library keeps to itself is not even private: it is not there.
    fn exists_for(&self, member: DefId, user: DefId) -> bool;
    /// Whether `user` is refused this item because only nightly Rust has it.
    fn is_unstable_for(&self, def: DefId, user: DefId) -> bool;
    /// A node that another crate's macro wrote is not what the reader came to see.
    fn noise_at(&self, node: base::HirId) -> Option<base::Noise>;
    /// The path of a definition in another crate, as its users write it: `std::ops::Mul`, though
    /// that is declared in `std::ops::arithmetic`. What they cannot name is `std::..::name`.
    fn public_path(&self, def: DefId) -> String;
}

impl HirLookups for Cx {
    fn item(&self, def: DefId) -> Arc<Item> {
        self.owned_item(def).unwrap_or_else(|| bug!("`{def}` should be an item"))
    }

    fn owner_of(&self, def: DefId) -> DefId {
        let owner = def.ancestors().find(|&def| self.owned_item(def).is_some());
        owner.expect("the crate root is an owner")
    }

    fn container_of(&self, def: DefId) -> Option<Arc<Item>> {
        let parent = self.owned_item(def.parent()?)?;
        parent.members().iter().any(|member| member.def == def).then_some(parent)
    }

    fn lang_item(&self, item: LangItem) -> DefId {
        let def = self.lang_items().defs.get(&item).copied();
        def.unwrap_or_else(|| bug!("the library should define the lang item {item:?}"))
    }

    fn is_lang_item(&self, def: DefId, item: LangItem) -> bool {
        self.lang_items().defs.get(&item) == Some(&def)
    }

    fn intrinsic(&self, def: DefId) -> Option<crate::Intrinsic> {
        self.owned_item(def)?.attributes.intrinsic
    }

    fn exists_for(&self, member: DefId, user: DefId) -> bool {
        self.item(member).visibility.allows(user) || member.krate() != DefId::library()
    }

    fn is_unstable_for(&self, def: DefId, user: DefId) -> bool {
        self.item(def).attributes.unstable && user.krate() != DefId::library()
    }

    fn noise_at(&self, node: base::HirId) -> Option<base::Noise> {
        let call = self.span_of(node.into())?.expansion()?;
        (!self.is_local(call.krate)).then_some(base::Noise::Library)
    }

    fn public_path(&self, def: DefId) -> String {
        let Some(parent) = def.parent() else { return def.name().to_string() };
        if let Some(path) = self.public_paths(def.krate()).get(&def) {
            return path.clone();
        }
        let is_module = |item: Arc<Item>| matches!(item.kind, crate::ItemKind::Module(_));
        if self.owned_item(parent).is_some_and(is_module) {
            format!("{}::..::{}", def.krate(), def.name())
        } else {
            format!("{}::{}", self.public_path(parent), def.name())
        }
    }

    fn edition_at(&self, anchor: Anchor) -> Edition {
        let of_crate = self.options().edition;
        self.span_of(anchor).map_or(of_crate, |span| syntax::ast::edition_at(span, of_crate))
    }

    fn span_of(&self, anchor: Anchor) -> Option<Span> {
        match anchor {
            Anchor::Span(span) => Some(span),
            Anchor::Origin(origin) => self.source_map(origin.node.owner).span(origin),
        }
    }
}
