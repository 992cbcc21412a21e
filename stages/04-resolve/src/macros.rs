//! Finds the macro that a call names, and answers the expander's other requests.
//!
//! A `macro_rules!` macro has *textual* scope: it is visible from its definition down to the end
//! of the enclosing block or module, and a later one of the same name hides it. Only
//! `#[macro_export]` or a `use` gives it a path, like any other item.
//!
//! A textual scope is a linked list that runs upwards through the source. A macro call is a link
//! too, since it may define macros. Once it is expanded, a search turns off into its expansion:
//!
//! ```text
//! macro_rules! a {..}      a <------------.
//! define_b!();             call --> b ----'
//! b!();                    ^ the search starts here
//! ```

use std::sync::Arc;

use base::{DefId, HashMap, IndexMap, Span, Symbol};
use hir::{Binding, DefKind, HirQueries, Namespace, Res, Visibility};
use query::InputQueries;
use syntax::ast::{self, Attribute, NodeId};
use syntax::visit::Visitor;
use syntax::{AttributeLookup, MacroDefinition, MacroKind, MacroLookup};

use crate::attributes::built_in_attribute;
use crate::collect::{Collector, Container, Site};
use crate::derives::is_derive;
use crate::errors;
use crate::lookup::Asker;
use crate::modules::{ModuleId, Resolver, Source};
use crate::paths::{PlainPath, Stuck, Walk};

/// The macros that are in textual scope at one place: the index of the nearest link.
#[derive(Clone, Copy)]
pub struct TextualScope(Option<usize>);

enum Link {
    Macro(Symbol, Binding),
    Call(NodeId),
}

#[derive(Default)]
pub struct Macros {
    /// Each with the scope above it.
    links: Vec<(Link, TextualScope)>,
    /// For each call that can define macros, the scope at the end of its expansion, if it has one.
    expansions: HashMap<NodeId, Option<TextualScope>>,
    open_calls: usize,
    /// What each name was found to mean in each scope. Without it, every call would search past
    /// all the calls above it.
    searched: HashMap<Symbol, HashMap<usize, Option<Binding>>>,
    /// The crates whose exported macros are in scope everywhere.
    pub used_crates: Vec<DefId>,
    /// Those that a `#[macro_use(a, b)]` puts in scope everywhere.
    pub used_by_name: HashMap<Symbol, Binding>,
    /// The scope just below each `macro_rules!` item.
    pub below: HashMap<NodeId, TextualScope>,
    /// Where each of this crate's macros is defined.
    pub sites: HashMap<DefId, Site>,
    /// The answers given so far, to be checked at the end. A call may be asked about twice.
    answers: IndexMap<(Span, Option<NodeId>), (Site, PlainPath, DefId)>,
}

impl TextualScope {
    pub const EMPTY: TextualScope = TextualScope(None);
}

impl Macros {
    fn push(&mut self, link: Link, above: TextualScope) -> TextualScope {
        self.links.push((link, above));
        TextualScope(Some(self.links.len() - 1))
    }

    /// The scope below a call that has not been expanded.
    pub fn after_call(&mut self, call: NodeId, above: TextualScope) -> TextualScope {
        self.expansions.insert(call, None);
        self.open_calls += 1;
        self.push(Link::Call(call), above)
    }

    /// Records the scope at the end of a call's expansion. Says whether the call was a link.
    pub fn close_call(&mut self, call: NodeId, end: TextualScope) -> bool {
        let Some(expansion) = self.expansions.get_mut(&call) else { return false };
        *expansion = Some(end);
        self.open_calls -= 1;
        true
    }

    /// Whether any call that could define a macro has yet to be expanded.
    pub fn any_open(&self) -> bool {
        self.open_calls > 0
    }

    /// The links of a scope, the nearest first.
    fn links_from(&self, scope: TextualScope) -> impl Iterator<Item = usize> {
        std::iter::successors(scope.0, |&index| match &self.links[index] {
            (Link::Macro(..), above) => above.0,
            (Link::Call(call), above) => self.expansions[call].unwrap_or(*above).0,
        })
    }

    fn names_in(&self, scope: TextualScope) -> impl Iterator<Item = Symbol> {
        self.links_from(scope).filter_map(|index| match self.links[index].0 {
            Link::Macro(name, _) => Some(name),
            Link::Call(_) => None,
        })
    }

    pub fn lookup_textual(&mut self, name: Symbol, scope: TextualScope) -> Option<Binding> {
        let searched = self.searched.get(&name);
        // A link ends the search if it is the macro, or if an earlier search started from it.
        let answer_at = |index: usize| match self.links[index].0 {
            Link::Macro(other, binding) if other == name => Some(Some(binding)),
            _ => searched?.get(&index).copied(),
        };
        let found = self.links_from(scope).find_map(answer_at).flatten();
        self.searched.entry(name).or_default().insert(scope.0?, found);
        found
    }
}

impl syntax::Resolver for Resolver<'_> {
    fn collect_crate(&mut self, krate: &ast::Crate) {
        self.add_standard_crates(krate);
        let site = Site {
            module: ModuleId::ROOT,
            parent: self.cx.local_crate(),
            container: Container::Module,
            textual: TextualScope::EMPTY,
            expansion: None,
        };
        self.sites.insert(NodeId::ROOT, site);
        Collector { resolver: self, site }.visit_items(&krate.items);
    }

    fn collect_expansion(&mut self, call: NodeId, fragment: &ast::Fragment) {
        self.collect_fragment(call, fragment);
    }

    fn resolve_imports(&mut self) {
        self.settle_imports();
    }

    fn resolve_macro(
        &mut self,
        site: NodeId,
        call: &ast::MacroCall,
        last_chance: bool,
    ) -> MacroLookup {
        let site = self.sites[&site];
        let asker = Asker { can_wait: !last_chance, ..Asker::at(site) };
        let path = PlainPath::from(&call.path);
        let arrival = match self.walk_path(&path, Namespace::Macro, asker) {
            Walk::NotYet => return MacroLookup::NotYet,
            Walk::Stuck(stuck) => return self.no_such_macro(stuck, asker),
            Walk::Arrived(arrival) => arrival,
        };

        match arrival.binding.res {
            // A macro that can be called may yet turn up under the same name.
            res if !last_chance && (is_derive(res) || built_in_attribute(res).is_some()) => {
                MacroLookup::NotYet
            }
            res if built_in_attribute(res).is_some() => {
                let (is, used_as) = (MacroKind::Attribute, MacroKind::Call);
                self.cx.emit(errors::macros::other_kind(call.path.span, &path, is, used_as));
                MacroLookup::Never
            }
            res if is_derive(res) => {
                self.cx.emit(errors::macros::derive_called(call.path.span, &path));
                MacroLookup::Never
            }
            Res::Def(DefKind::Macro, def) => {
                self.answer(site, path, call.path.span, def, MacroKind::Call)
            }
            Res::Error => MacroLookup::Never,
            _ => {
                self.cx.emit(errors::macros::not_a_macro(call.path.span, &path));
                MacroLookup::Never
            }
        }
    }

    fn resolve_attribute(
        &mut self,
        site: NodeId,
        path: &[ast::Ident],
        kind: MacroKind,
        last_chance: bool,
    ) -> AttributeLookup {
        let path = PlainPath { colons: None, names: path.to_vec() };
        self.find_attribute(self.sites[&site], path, kind, last_chance)
    }

    fn peek_attribute(
        &mut self,
        site: NodeId,
        path: &[ast::Ident],
    ) -> Option<Arc<MacroDefinition>> {
        let path = PlainPath { colons: None, names: path.to_vec() };
        let site = Site { textual: TextualScope::EMPTY, ..self.sites[&site] };
        let asker = Asker { can_wait: false, ..Asker::at(site) };
        let Walk::Arrived(arrival) = self.walk_path(&path, Namespace::Macro, asker) else {
            return None;
        };
        let Res::Def(DefKind::Macro, def) = arrival.binding.res else { return None };
        // The compiler's own derives have no definition.
        if crate::derives::is_derive(arrival.binding.res) {
            return None;
        }
        Some(self.definition_of(def))
    }

    fn resolve_derive(&mut self, item: NodeId, path: &[ast::Ident]) -> Option<Symbol> {
        let path = PlainPath { colons: None, names: path.to_vec() };
        match self.find_derive(&path, self.sites[&item]) {
            Ok(name) => Some(name),
            Err(error) => {
                self.cx.emit(error);
                None
            }
        }
    }
}

impl Resolver<'_> {
    /// Brings a macro into the textual scope of what follows `site`.
    pub fn define_macro(&mut self, item: &ast::Item, site: &mut Site) {
        let Some(definition) = MacroDefinition::of(item, &self.cx.options()) else { return };
        let def = self.new_def(item.id, site.parent, item.name.name);
        self.out.macros.insert(def, Arc::new(definition));

        // The library's `pin!` has no path but the one that a `pub use` gives it, so it is `pub_macro`.
        let is_marked = |name| Attribute::find(&item.attributes, name).is_some();
        let mut binding = Binding::public(Res::Def(DefKind::Macro, def));
        if is_marked("macro_export") {
            let source = Source::Item(site.expansion);
            self.define(ModuleId::ROOT, item.name, Namespace::Macro, binding, source);
        } else if !is_marked("pub_macro") {
            binding.visibility = Visibility::Restricted(def.krate());
        }

        // Earlier searches for this name may have passed the call that has now defined it.
        self.macros.searched.remove(&item.name.name);
        self.macros.sites.insert(def, *site);
        site.textual = self.macros.push(Link::Macro(item.name.name, binding), site.textual);
        self.macros.below.insert(item.id, site.textual);
    }

    /// `path`, which is written `at`, has led to the macro `def`, where one of this `kind` is due.
    pub fn answer(
        &mut self,
        site: Site,
        path: PlainPath,
        at: Span,
        def: DefId,
        kind: MacroKind,
    ) -> MacroLookup {
        let definition = self.definition_of(self.macro_for_edition(def, at));
        if definition.kind() != kind {
            self.cx.emit(errors::macros::other_kind(at, &path, definition.kind(), kind));
            return MacroLookup::Never;
        }
        self.macros.answers.insert((at, site.expansion), (site, path, def));
        MacroLookup::Found(definition)
    }

    pub fn definition_of(&self, def: DefId) -> Arc<MacroDefinition> {
        self.out.macros.get(&def).cloned().unwrap_or_else(|| self.cx.macro_definition(def))
    }

    /// Resolves every call again in the finished graph. An expansion must not have changed the
    /// meaning of a call, or the program would depend on the order in which they were expanded.
    pub fn check_macro_calls(&mut self) {
        for ((span, _), (site, path, def)) in std::mem::take(&mut self.macros.answers) {
            match self.walk_path(&path, Namespace::Macro, Asker::at(site)) {
                Walk::Arrived(now) if now.binding.res == Res::Def(DefKind::Macro, def) => {
                    self.explain_start(span, path.names[0], now.start);
                    let doubt = || self.doubt_about(&path, Namespace::Macro, site, None);
                    if let Some(error) = now.objection.or_else(doubt) {
                        self.cx.emit(error);
                    }
                }
                Walk::Arrived(now) if now.binding.res == Res::Error => {}
                _ => self.cx.emit(errors::changed_meaning(path.names[0])),
            }
            self.out.macro_calls.push((span, def));
        }
    }

    fn no_such_macro(&mut self, stuck: Stuck, asker: Asker) -> MacroLookup {
        let mut defined = self.out.macros.values().map(|definition| definition.name);
        let namesake = defined.find(|other| other.name == stuck.name.name);
        let error = errors::macros::not_found(self, stuck, namesake);
        let nearby: Vec<_> = self.macros.names_in(asker.textual).collect();
        let error = self.add_hints(error, stuck, &[Namespace::Macro], asker.module, &nearby);
        self.cx.emit(error);
        MacroLookup::Never
    }
}
