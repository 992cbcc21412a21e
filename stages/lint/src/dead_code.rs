//! `dead_code` and `unused_imports`: what the program could do without.
//!
//! Items that name each other form a graph. What `main` and the public items can reach is *live*,
//! and the rest is dead, even if one dead function calls another. What is dead inside a live
//! type is left to `dead_parts`.

use std::sync::Arc;

use base::{DefId, HashMap, HashSet, HirId, IndexSet, LintLevel, Span, Symbol};
use hir::{HirLookups, HirQueries, ItemKind, Res, Resolutions, Resolved, Visibility};
use query::{Cx, InputQueries};
use syntax::ast;
use syntax::visit::{self, Visitor};
use types::*;

use crate::LintQueries;
use crate::dead_parts::Parts;
use crate::suggestions::imports::{self, UseItem};
use crate::warnings::unused;

/// What name resolution knows of who uses what. With this the AST is no longer needed.
#[derive(Default, PartialEq)]
pub struct Mentions {
    /// The definitions that the paths in each item name.
    by_item: HashMap<DefId, Vec<DefId>>,
    unnamed_imports: Vec<(Span, Vec<DefId>)>,
    /// The items that those are in.
    use_items: Vec<UseItem>,
    /// Whether other crates have a `pub` name at the root to start from.
    has_way_in: bool,
}

pub(crate) fn mentions(cx: &Cx, (): ()) -> Arc<Mentions> {
    let Resolved { krate, names } = &*cx.resolved();
    let mut graph = Graph { names, item: cx.local_crate(), uses: HashMap::default() };
    graph.visit_items(&krate.items);

    let is_way_in = |binding: &hir::Binding| {
        let is_main = matches!(binding.res, Res::Def(_, def) if names.entry_point == Some(def));
        binding.visibility == Visibility::Public && !is_main
    };
    let unnamed = names.unnamed_imports.iter().map(|&(span, _)| span).collect();
    Arc::new(Mentions {
        by_item: graph.uses,
        unnamed_imports: names.unnamed_imports.clone(),
        use_items: imports::items_with(krate, unnamed),
        has_way_in: cx.options().crate_type == base::CrateType::Library
            || names.exports[&cx.local_crate()].names.iter().any(|(.., it)| is_way_in(it)),
    })
}

pub(crate) fn check(cx: &Cx) {
    report_imports(cx);

    // What dead code builds or reads does not count.
    let live = live_items(cx, &uses_by_item(cx));
    let mut parts = Parts::default();
    for &def in &live {
        parts.add(&cx.findings(def).parts);
    }

    for &def in cx.owners(cx.local_crate()).iter() {
        if live.contains(&def) { parts.report(cx, def) } else { report_item(cx, def, &live) }
    }
}

/// An import that no path goes through is still needed if a method of its trait is called.
fn report_imports(cx: &Cx) {
    let mut traits_called = HashSet::default();
    for &owner in cx.owners(cx.local_crate()).iter() {
        traits_called.extend(cx.findings(owner).parts.called.iter().filter_map(|def| def.parent()));
        // To rustc, `use std::hash::Hash` imports the derive macro too.
        if cx.item(owner).attributes.derived
            && let Some(derived) = cx.impl_trait_ref(owner)
        {
            traits_called.insert(derived.def);
        }
    }

    let mentions = cx.mentions();
    let mut spans = Vec::new();
    for (span, traits) in &mentions.unnamed_imports {
        if !traits.iter().any(|def| traits_called.contains(def)) {
            spans.push(*span);
        }
    }

    let mut removals = imports::removals(cx, &mentions.use_items, &spans.iter().copied().collect());
    for span in spans {
        cx.emit(unused::import(span, removals.remove(&span)));
    }
}

/// The edges of the graph: what each item names, and the methods that type checking found it to call.
fn uses_by_item(cx: &Cx) -> HashMap<DefId, Vec<DefId>> {
    let mut uses = cx.mentions().by_item.clone();
    for &owner in cx.owners(cx.local_crate()).iter() {
        uses.entry(owner).or_default().extend(&cx.findings(owner).parts.called);
    }
    uses
}

/// The roots, and all that they lead to.
fn live_items(cx: &Cx, uses: &HashMap<DefId, Vec<DefId>>) -> IndexSet<DefId> {
    let owners = cx.owners(cx.local_crate());
    let mut live: IndexSet<DefId> =
        owners.iter().copied().filter(|&def| is_root(cx, def)).collect();

    // The set is its own queue: what is added to its end is visited in turn.
    let mut next = 0;
    while let Some(&def) = live.get_index(next) {
        let named = uses.get(&def).into_iter().flatten().filter(|&&used| cx.is_local(used));
        live.extend(named.map(|&used| cx.owner_of(used)));
        // A member needs what the header of its impl names, and keeps its trait alive.
        if let Some(container) = cx.container_of(def) {
            live.insert(container.def);
        }
        next += 1;
    }
    live
}

/// A leading `_` or an `#[allow]` says that it is meant.
pub(crate) fn is_excused(cx: &Cx, at: HirId, name: Symbol) -> bool {
    let is_allowed = |span| cx.lint_levels().level("dead_code", span) == LintLevel::Allow;
    name.as_str().starts_with('_') || cx.span_of(at.into()).is_some_and(is_allowed)
}

/// Any `pub` item may be reached from outside, unless the root has no `pub` name to start from.
pub(crate) fn is_exported(cx: &Cx, visibility: Visibility) -> bool {
    visibility == Visibility::Public && cx.mentions().has_way_in
}

/// Whether an item is live though nothing names it.
fn is_root(cx: &Cx, def: DefId) -> bool {
    let item = cx.item(def);
    let at = HirId::of_owner(def);
    if let ItemKind::Module(_) | ItemKind::Impl(_) = item.kind {
        return false;
    }
    if let ItemKind::AnonConst(_) | ItemKind::Opaque(..) = item.kind {
        return true;
    }

    // Generic code may call any impl of a trait, so those count as used, unless we derived them.
    if let Some(container) = cx.container_of(def)
        && container.as_impl().is_some_and(|block| block.of_trait.is_some())
    {
        return !container.attributes.derived;
    }

    is_main(cx, def)
        || item.attributes.symbol.is_some()
        || item.attributes.used
        || is_exported(cx, item.visibility)
        || is_excused(cx, at, def.name())
}

/// A test build has another entry point, and `main` is not dead for that.
fn is_main(cx: &Cx, def: DefId) -> bool {
    cx.entry_point() == Some(def)
        || (cx.options().test && def == cx.local_crate().child(Symbol::new("main"), 0))
}

fn report_item(cx: &Cx, def: DefId, live: &IndexSet<DefId>) {
    // A dead trait is reported once, and not for each member.
    let container = cx.container_of(def);
    if let Some(container) = &container
        && container.as_trait().is_some()
        && !live.contains(&container.def)
    {
        return;
    }

    // Nor is anything reported inside a function that is dead, or is meant to be.
    if let Some(outer) = def.parent().and_then(|parent| cx.owned_item(parent))
        && outer.as_fn().is_some()
        && (!live.contains(&outer.def) || outer.def.name().as_str().starts_with('_'))
    {
        return;
    }

    let what = match cx.item(def).kind {
        ItemKind::Fn(_) => "function",
        ItemKind::Const(_) | ItemKind::Static { .. } => "value",
        ItemKind::Adt(_) => "type",
        ItemKind::Type { .. } if container.is_none() => "type",
        ItemKind::Trait(_) => "trait",
        ItemKind::Type { .. }
        | ItemKind::Module(_)
        | ItemKind::Impl(_)
        | ItemKind::Opaque(..)
        | ItemKind::AnonConst(_) => return,
    };
    cx.emit(unused::item(def, what));
}

/// Finds the definitions that each item names.
struct Graph<'a> {
    names: &'a Resolutions,
    item: DefId,
    uses: HashMap<DefId, Vec<DefId>>,
}

impl<'ast> Visitor<'ast> for Graph<'_> {
    fn visit_item(&mut self, item: &'ast ast::Item) {
        let outer = self.item;
        self.item = self.names.defs.get(&item.id).copied().unwrap_or(outer);
        base::with_stack(|| visit::walk_item(self, item));
        self.item = outer;
    }

    fn visit_expr(&mut self, expr: &'ast ast::Expr) {
        base::with_stack(|| visit::walk_expr(self, expr));
    }

    fn visit_path(&mut self, path: &'ast ast::Path) {
        if let Some(Res::Def(_, def)) = self.names.paths.get(&path.id).map(|it| it.res) {
            self.uses.entry(self.item).or_default().push(def);
        }
        visit::walk_path(self, path);
    }
}
