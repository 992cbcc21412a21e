//! Lists everything that a finished module holds: for other crates, and for method lookup.
//!
//! `x.len()` considers only the traits that are in scope. The type checker knows no scopes, so we
//! write down which traits each module and each block can see.

use std::sync::Arc;

use base::{DefId, IndexSet, Symbol};
use hir::{Binding, DefKind, Exports, Namespace, Res, Visibility};
use query::InputQueries;

use crate::imports::ImportKind;
use crate::lookup::{Asker, Found};
use crate::modules::{ModuleId, Resolver};

impl Resolver<'_> {
    pub fn record_exports(&mut self) {
        for module in self.module_ids() {
            if let Some((_, def)) = self[module].def
                && self.cx.is_local(def)
            {
                self.out.exports.insert(def, Arc::new(self.exports_of(module)));
            }
        }
    }

    fn exports_of(&self, module: ModuleId) -> Exports {
        let mut names = Vec::new();
        for (name, ns, found) in self.contents(module) {
            // A name that two globs disagree about is offered to no one.
            if found.rival.is_none() {
                names.push((name, ns, found.binding));
            }
        }
        for binding in self.unnamed_in(module, |visibility| visibility == Visibility::Public) {
            names.push((Symbol::new("_"), Namespace::Type, binding));
        }
        Exports { names }
    }

    /// A block adds its traits to those around it. A `mod` starts afresh, with the prelude's.
    pub fn record_traits_in_scope(&mut self) {
        let preludes = self.preludes(Namespace::Type);
        let everywhere: Vec<_> =
            preludes.into_iter().flat_map(|prelude| self.traits_in(prelude)).collect();
        for (&node, &module) in &self.module_of_node {
            let mut traits = self.traits_in(module);
            if self[module].def.is_some() && !self[module].lacks_prelude {
                traits.extend(&everywhere);
            }
            self.out.traits_in_scope.insert(node, traits.into_iter().collect());
        }
    }

    /// `main` is looked up like any name, so it may be imported. A library's is any function.
    pub fn record_entry_point(&mut self) {
        if self.out.runtime.has_own_start {
            return;
        }
        if self.cx.options().crate_type != base::CrateType::Executable {
            return;
        }
        let name = Symbol::new(syntax::name_of_harness(&self.cx.options()).unwrap_or("main"));
        let asker = Asker::late(ModuleId::ROOT);
        let main = self.lookup_in(ModuleId::ROOT, name, Namespace::Value, asker);
        if let Some(Res::Def(DefKind::Fn, def)) = main.found().map(|found| found.binding.res) {
            self.out.entry_point = Some(def);
        }
    }

    /// The names that `module` declares, imports or gets through a glob.
    pub fn contents(&self, module: ModuleId) -> Vec<(Symbol, Namespace, Found)> {
        let sources = self.glob_sources(module, |_| true);
        let keys: IndexSet<_> = sources.iter().flat_map(|&it| self[it].names.keys()).collect();
        let lookup = |&(name, ns): &(Symbol, Namespace)| {
            Some((name, ns, self.lookup_in(module, name, ns, Asker::late(module)).found()?))
        };
        keys.into_iter().filter_map(lookup).collect()
    }

    /// `module`, the modules that its globs open, those that theirs open, and so on.
    fn glob_sources(
        &self,
        module: ModuleId,
        follow: impl Fn(Visibility) -> bool,
    ) -> IndexSet<ModuleId> {
        let mut sources = IndexSet::from_iter([module]);
        let mut next = 0;
        while let Some(&source) = sources.get_index(next) {
            for &glob in self[source].globs.iter().filter(|&&glob| follow(self[glob].visibility)) {
                if let ImportKind::Glob(Some(opened)) = self[glob].kind {
                    sources.insert(opened);
                }
            }
            next += 1;
        }
        sources
    }

    /// What is imported `as _` into `module`, or into one that its globs open.
    fn unnamed_in(&self, module: ModuleId, is_seen: impl Fn(Visibility) -> bool) -> Vec<Binding> {
        let sources = self.glob_sources(module, &is_seen).into_iter();
        let unnamed = sources.flat_map(|source| &self[source].unnamed);
        unnamed.copied().filter(|it| is_seen(it.visibility)).collect()
    }

    /// A trait counts even if its name is ambiguous, or if it was imported with none.
    fn traits_in(&self, module: ModuleId) -> IndexSet<DefId> {
        let contents = self.contents(module).into_iter();
        let meanings = contents.flat_map(|(.., found)| [Some(found.binding.res), found.rival]);
        let unnamed = self.unnamed_in(module, |it| it.allows(self[module].home));
        let unnamed = unnamed.into_iter().map(|it| it.res);
        meanings.flatten().chain(unnamed).filter_map(|res| res.as_trait()).collect()
    }
}
