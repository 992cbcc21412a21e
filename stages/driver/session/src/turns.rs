//! Tells the errors of expansion from those of name resolution.
//!
//! The engine knows which stage found an error by the query that was running. But these two stages
//! share one query, and call each other inside it. So each call from one to the other passes
//! through here, and says whose turn it is.

use std::rc::Rc;
use std::sync::Arc;

use base::{StageId, Symbol};
use query::{Cx, Providers};
use syntax::ast::{Crate, Fragment, Ident, MacroCall, NodeId};
use syntax::{Expander, Handle, MacroDefinition, MacroLookup, Resolver};

pub(crate) fn provide(providers: &mut Providers) {
    providers.wrap::<syntax::expander>(|_, (), expander| Handle(Rc::new(Expanding(expander))));
}

struct Expanding(Handle<dyn Expander>);

impl Expander for Expanding {
    fn expand_crate(&self, cx: &Cx, resolver: &mut dyn Resolver) -> Crate {
        let mut resolver = Resolving { cx, resolver };
        cx.on_behalf_of(StageId::Expand, || self.0.expand_crate(cx, &mut resolver))
    }
}

struct Resolving<'a> {
    cx: &'a Cx,
    resolver: &'a mut dyn Resolver,
}

impl Resolving<'_> {
    fn in_turn<R>(&mut self, work: impl FnOnce(&mut dyn Resolver) -> R) -> R {
        self.cx.on_behalf_of(StageId::Resolve, || work(self.resolver))
    }
}

impl Resolver for Resolving<'_> {
    fn collect_crate(&mut self, krate: &Crate) {
        self.in_turn(|resolver| resolver.collect_crate(krate));
    }

    fn collect_expansion(&mut self, call: NodeId, fragment: &Fragment) {
        self.in_turn(|resolver| resolver.collect_expansion(call, fragment));
    }

    fn resolve_imports(&mut self) {
        self.in_turn(|resolver| resolver.resolve_imports());
    }

    fn resolve_macro(&mut self, site: NodeId, call: &MacroCall, last_chance: bool) -> MacroLookup {
        self.in_turn(|resolver| resolver.resolve_macro(site, call, last_chance))
    }

    fn resolve_attribute(
        &mut self,
        site: NodeId,
        path: &[Ident],
        kind: syntax::MacroKind,
        last_chance: bool,
    ) -> syntax::AttributeLookup {
        self.in_turn(|resolver| resolver.resolve_attribute(site, path, kind, last_chance))
    }

    fn peek_attribute(&mut self, site: NodeId, path: &[Ident]) -> Option<Arc<MacroDefinition>> {
        self.in_turn(|resolver| resolver.peek_attribute(site, path))
    }

    fn resolve_derive(&mut self, item: NodeId, path: &[Ident]) -> Option<Symbol> {
        self.in_turn(|resolver| resolver.resolve_derive(item, path))
    }
}
