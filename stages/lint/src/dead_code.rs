//! `dead_code` and `unused_imports`: what the program could do without.
//!
//! Items that name each other form a graph. What `main` and the public items can reach is *live*,
//! and the rest is dead, even if one dead function calls another. A variant must also be built
//! somewhere, and a field read.

use std::sync::Arc;

use base::{DefId, Diagnostic, HashMap, HashSet, HirId, IndexSet, LintLevel, Part, Span, Symbol};
use hir::{HirLookups, HirQueries, ItemKind, LangItem, Res, Resolutions, Resolved, Visibility};
use query::{Cx, InputQueries};
use syntax::ast;
use syntax::visit::{self, Visitor};
use types::thir::{Expr, ExprKind, Pat, PatKind};
use types::*;

use crate::LintQueries;

/// What name resolution knows of who uses what. With this the AST is no longer needed.
#[derive(Default, PartialEq)]
pub struct Mentions {
    /// The definitions that the paths in each item name.
    by_item: HashMap<DefId, Vec<DefId>>,
    unnamed_imports: Vec<(Span, Vec<DefId>)>,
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
    Arc::new(Mentions {
        by_item: graph.uses,
        unnamed_imports: names.unnamed_imports.clone(),
        has_way_in: cx.options().crate_type == base::CrateType::Library
            || names.exports[&cx.local_crate()].names.iter().any(|(.., it)| is_way_in(it)),
    })
}

pub(crate) fn check(cx: &Cx) {
    let (mentions, owners) = (cx.mentions(), cx.owners(cx.local_crate()));
    let mut uses = mentions.by_item.clone();
    // Which method is called, only type checking knows.
    let mut traits_called = HashSet::default();
    for &owner in owners.iter() {
        let called = &cx.findings(owner).parts.called;
        traits_called.extend(called.iter().filter_map(|def| def.parent()));
        uses.entry(owner).or_default().extend(called);
        // To rustc, `use std::hash::Hash` imports the derive macro too.
        if cx.item(owner).attributes.derived {
            traits_called.extend(cx.impl_trait_ref(owner).map(|it| it.def));
        }
    }
    for (span, traits) in &mentions.unnamed_imports {
        if !traits.iter().any(|it| traits_called.contains(it)) {
            cx.emit(Diagnostic::lint("unused_imports", *span, "nothing uses this import"));
        }
    }

    let live = live_items(cx, &uses);
    let mut parts = Parts::default();
    for findings in live.iter().map(|&def| cx.findings(def)) {
        parts.built.extend(&findings.parts.built);
        parts.read.extend(&findings.parts.read);
    }
    for &def in owners.iter() {
        if live.contains(&def) { parts.report(cx, def) } else { report_item(cx, def, &live) }
    }
}

/// The roots, and all that they lead to.
fn live_items(cx: &Cx, uses: &HashMap<DefId, Vec<DefId>>) -> IndexSet<DefId> {
    let owners = cx.owners(cx.local_crate());
    let mut live: IndexSet<DefId> =
        owners.iter().copied().filter(|&def| is_root(cx, def)).collect();
    let mut next = 0;
    while let Some(&def) = live.get_index(next) {
        let named = uses.get(&def).into_iter().flatten().filter(|&&it| cx.is_local(it));
        // A member needs what the header of its impl names, and keeps its trait alive.
        live.extend(named.map(|&it| cx.owner_of(it)).chain(cx.container_of(def).map(|it| it.def)));
        next += 1;
    }
    live
}

fn is_excused(cx: &Cx, at: HirId, name: Symbol) -> bool {
    let is_allowed = |span| cx.lint_levels().level("dead_code", span) == LintLevel::Allow;
    name.as_str().starts_with('_') || cx.span_of(at.into()).is_some_and(is_allowed)
}

/// Any `pub` item may be reached from outside, unless the root has no `pub` name to start from.
fn is_exported(cx: &Cx, visibility: Visibility) -> bool {
    visibility == Visibility::Public && cx.mentions().has_way_in
}

/// Generic code may call any impl of a trait, so those count as used, unless a derive wrote them.
fn is_root(cx: &Cx, def: DefId) -> bool {
    let (item, at) = (cx.item(def), HirId::of_owner(def));
    let is_for_trait =
        cx.container_of(def).is_some_and(|it| it.as_impl().is_some_and(|it| it.of_trait.is_some()));
    match item.kind {
        ItemKind::Module(_) | ItemKind::Impl(_) => false,
        ItemKind::AnonConst(_) | ItemKind::Opaque(_) => true,
        _ if is_for_trait => cx.noise_at(at).is_none(),
        _ => {
            // A test build has another entry point, and `main` is not dead for that.
            cx.entry_point() == Some(def)
                || (cx.options().test && def == cx.local_crate().child(Symbol::new("main"), 0))
                || item.attributes.symbol.is_some()
                || is_exported(cx, item.visibility)
                || is_excused(cx, at, def.name())
        }
    }
}

fn report_item(cx: &Cx, def: DefId, live: &IndexSet<DefId>) {
    let container = cx.container_of(def);
    let is_in_dead_trait =
        container.as_ref().is_some_and(|it| it.as_trait().is_some() && !live.contains(&it.def));
    let what = match cx.item(def).kind {
        _ if is_in_dead_trait => return,
        ItemKind::Fn(_) => "function",
        ItemKind::Const(_) | ItemKind::Static { .. } => "value",
        ItemKind::Adt(_) => "type",
        ItemKind::Type { .. } if container.is_none() => "type",
        ItemKind::Trait(_) => "trait",
        _ => return,
    };
    let at = HirId::of_owner(def).part(Part::Name);
    cx.emit(Diagnostic::lint(
        "dead_code",
        at,
        format!("the {what} `{}` is never used", def.name()),
    ));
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

/// The functions that some code calls, and by their positions the variants that it builds and the
/// fields that it reads.
#[derive(Default, PartialEq)]
pub(crate) struct Parts {
    called: Vec<DefId>,
    built: HashSet<(DefId, u32)>,
    read: HashSet<(DefId, u32, u32)>,
}

impl Parts {
    pub(crate) fn used_by(cx: &Cx, owner: DefId) -> Parts {
        let called = cx.typeck(owner).resolutions.values().map(|&(def, _)| def).collect();
        let mut parts = Parts { called, ..Parts::default() };
        for body in cx.thir_body(owner).bodies.values() {
            body.params.iter().for_each(|param| parts.note_pattern(param));
            body.value.walk(&mut |expr| parts.note_expr(cx, expr));
        }
        parts
    }

    fn note_expr(&mut self, cx: &Cx, expr: &Expr) {
        expr.patterns().into_iter().for_each(|pat| self.note_pattern(pat));
        match (&expr.kind, expr.ty.kind()) {
            (ExprKind::Adt { variant, fields, .. }, TyKind::Adt(def, _)) => {
                self.built.insert((def, *variant));
                // What one field of a union is given, another may read.
                if cx.adt_def(def).kind == AdtKind::Union {
                    self.read.extend(fields.iter().map(|&(index, _)| (def, 0, index)));
                }
            }
            (ExprKind::Field(base, index), _) if let TyKind::Adt(def, _) = base.ty.kind() => {
                self.read.insert((def, 0, *index));
            }
            (ExprKind::Call(callee, args), _)
                if let TyKind::FnDef(function, generics) = callee.ty.kind()
                    && let [Expr { kind: ExprKind::Scalar(index), .. }] = args[..]
                    && cx.is_lang_item(function, LangItem::OffsetOf)
                    && let TyKind::Adt(def, _) = generics.type_at(0).kind() =>
            {
                self.read.insert((def, 0, index as u32));
            }
            // A function that is not its own owner is the constructor of a tuple variant.
            (ExprKind::Function, TyKind::FnDef(def, _))
                if let adt = cx.owner_of(def)
                    && adt != def =>
            {
                self.built.insert((adt, cx.adt_def(adt).variant_index(def) as u32));
            }
            _ => {}
        }
    }

    fn note_pattern(&mut self, pat: &Pat) {
        if let (PatKind::Fields { variant, fields }, TyKind::Adt(def, _)) =
            (&pat.kind, pat.ty.kind())
        {
            let looked_at = fields.iter().filter(|(_, field)| field.kind != PatKind::Wild);
            self.read.extend(looked_at.map(|(index, _)| (def, variant.unwrap_or(0), *index)));
        }
        pat.children().into_iter().for_each(|child| self.note_pattern(child));
    }

    fn report(&self, cx: &Cx, def: DefId) {
        let item = cx.item(def);
        let ItemKind::Adt(adt) = &item.kind else { return };
        let repr = item.attributes.repr;
        if is_exported(cx, item.visibility)
            || repr.c
            || repr.transparent
            || is_excused(cx, HirId::of_owner(def), def.name())
        {
            return;
        }
        let derived = derived_traits(cx, def);
        for (position, variant) in (0..).zip(&adt.variants) {
            if adt.kind == AdtKind::Enum && !self.built.contains(&(def, position)) {
                if !derived.contains(&"Default") && !is_excused(cx, variant.id, variant.def.name())
                {
                    let message = format!("the variant `{}` is never built", variant.def.name());
                    cx.emit(Diagnostic::lint("dead_code", variant.id, message));
                }
            } else if derived.iter().all(|it| ["Clone", "Copy", "Debug", "Default"].contains(it)) {
                self.report_fields(cx, def, position, variant);
            }
        }
    }

    fn report_fields(&self, cx: &Cx, adt: DefId, position: u32, variant: &hir::Variant) {
        let declared = &cx.adt_def(adt).variants[position as usize];
        for ((index, field), FieldDef { ty, .. }) in
            (0..).zip(&variant.fields).zip(&declared.fields)
        {
            // A field with no name and no size may be there only to keep the type from being built.
            let may_be_empty = || {
                !cx.layout_of(cx.typing_env(adt).revealed(), ty.erase_regions())
                    .is_ok_and(|it| it.size > 0)
            };
            let is_marker = (variant.shape == VariantShape::Tuple
                && !self.read.contains(&(adt, position, index))
                && may_be_empty())
                || matches!(ty.kind(), TyKind::Adt(def, _) if cx.is_lang_item(def, LangItem::PhantomData));
            if !is_marker
                && !self.read.contains(&(adt, position, index))
                && !is_excused(cx, field.id, field.name)
            {
                cx.emit(Diagnostic::lint(
                    "dead_code",
                    field.id,
                    format!("the field `{}` is never read", field.name),
                ));
            }
        }
    }
}

/// Printing or cloning a field is no use of it, but comparing or hashing it is.
fn derived_traits(cx: &Cx, adt: DefId) -> Vec<&'static str> {
    let is_derived = |of_trait: &DefId| {
        let impls = cx.impls_in(adt.krate(), Some(*of_trait));
        impls.with_head(Some(TypeHead::Def(adt))).iter().any(|&it| cx.item(it).attributes.derived)
    };
    let impls = cx.impls_by_trait(adt.krate());
    impls
        .by_trait
        .keys()
        .flatten()
        .filter(|it| is_derived(it))
        .map(|it| it.name().as_str())
        .collect()
}
