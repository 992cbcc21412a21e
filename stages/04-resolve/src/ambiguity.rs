//! Refuses an import or a macro call whose meaning could depend on the order of expansion.
//!
//! ```text
//! macro_rules! m { .. }
//! define_m!();      // writes another `m`
//! m!();             // which `m` depends on whether the line above has been expanded yet
//! ```
//!
//! Elsewhere the nearest meaning of a name hides the rest. But these paths are resolved while the
//! graph grows, and cannot wait for whatever a glob or a macro may yet bring. So a meaning that
//! came in one of those ways must not hide another. The rule looks only at the finished graph, so
//! every compiler refuses the same programs, in whatever order it expands.

use base::{DefId, Diagnostic, Symbol};
use hir::{DefKind, Namespace, Res};
use syntax::ast::{Ident, NodeId};
use syntax::built_in;

use crate::attributes::built_in_attribute;
use crate::collect::Site;
use crate::derives::is_derive;
use crate::errors;
use crate::imports::ImportId;
use crate::lookup::Asker;
use crate::modules::{ModuleId, Resolver, Source};
use crate::paths::PlainPath;

/// One thing that a name could mean.
#[derive(Clone, Copy)]
struct Meaning {
    res: Res<NodeId>,
    scope: Scope,
    /// The macro call that produced it, if one did.
    expansion: Option<NodeId>,
}

#[derive(Clone, Copy)]
enum Scope {
    /// A `macro_rules!` above, in this module or block.
    Textual(ModuleId),
    Declared(ModuleId),
    Glob(ModuleId),
    Everywhere,
}

/// Why the nearest meaning of a name may not hide another.
pub enum WeakMeaning {
    FromGlob,
    /// It is a `macro_rules!` from outside the module or block that has the other.
    DefinedOutside,
    FromMacro,
}

/// `core` and `std` each have one, and a crate may import the other's prelude by a glob.
fn is_standard_panic(res: Res<NodeId>) -> bool {
    let Res::Def(DefKind::Macro, def) = res else { return false };
    def.krate() == DefId::library() && matches!(def.name().as_str(), "panic" | "core_panic")
}

impl Resolver<'_> {
    /// What is wrong with relying on the meaning of `path` at `site`, if anything is.
    pub fn doubt_about(
        &mut self,
        path: &PlainPath,
        ns: Namespace,
        site: Site,
        import: Option<ImportId>,
    ) -> Option<Diagnostic> {
        // The library stands in for what Rust has built in, such as both a macro and an attribute `cfg`.
        if path.is_global() || self.cx.is_local(DefId::library()) {
            return None;
        }
        let first = path.names[0];
        match first.name.as_str() {
            "crate" | "$crate" => self.expanded_export(path, ns),
            "self" | "super" => None,
            _ if import.is_some() && self.is_of_2015(first.span) => None,
            _ => {
                let asker = Asker { import, ..Asker::at(site) };
                self.ambiguity(first, path.namespace_at(0, ns), asker, site)
            }
        }
    }

    fn ambiguity(
        &mut self,
        name: Ident,
        ns: Namespace,
        asker: Asker,
        site: Site,
    ) -> Option<Diagnostic> {
        let is_attribute = built_in::ATTRIBUTES.contains(&name.name.as_str());
        if ns == Namespace::Macro && asker.import.is_some() && is_attribute {
            return Some(errors::may_be_attribute(name));
        }

        let meanings = self.meanings(name.name, ns, asker);
        let (&nearest, further) = meanings.split_first()?;
        for &other in further {
            // `test!()` cannot mean the attribute `test`, though `use test;` can.
            let is_of_other_kind =
                asker.import.is_none() && built_in_attribute(other.res).is_some();
            if other.res != nearest.res
                && !is_of_other_kind
                && !(is_standard_panic(nearest.res) && is_standard_panic(other.res))
                && let Some(why) = self.why_it_cannot_hide(nearest, other, site)
            {
                return Some(errors::cannot_hide(name, nearest.res, other.res, why));
            }
        }
        None
    }

    fn why_it_cannot_hide(
        &self,
        nearest: Meaning,
        other: Meaning,
        site: Site,
    ) -> Option<WeakMeaning> {
        match (nearest.scope, other.scope) {
            (Scope::Glob(_), _) => return Some(WeakMeaning::FromGlob),
            (Scope::Textual(inner), Scope::Declared(outer) | Scope::Glob(outer))
                if !self.lexical_scopes(inner).contains(&outer) =>
            {
                return Some(WeakMeaning::DefinedOutside);
            }
            _ => {}
        }
        // What one expansion wrote is there before anything inside that expansion is looked at.
        let call = nearest.expansion?;
        let is_settled =
            self.is_inside(site.expansion, call) || self.is_inside(other.expansion, call);
        (!is_settled).then_some(WeakMeaning::FromMacro)
    }

    /// Whether `expansion` is that of `call`, or of a call that `call` produced.
    fn is_inside(&self, expansion: Option<NodeId>, call: NodeId) -> bool {
        let mut calls = std::iter::successors(expansion, |inner| self.sites[inner].expansion);
        calls.any(|outer| outer == call)
    }

    /// Every meaning that `name` has for the asker, the nearest first.
    fn meanings(&mut self, name: Symbol, ns: Namespace, asker: Asker) -> Vec<Meaning> {
        let mut meanings = Vec::new();
        if ns == Namespace::Macro {
            self.add_textual_meanings(name, asker, &mut meanings);
        }

        for module in self.lexical_scopes(asker.module) {
            meanings.extend(self.declared_meaning(module, name, ns, asker));
            // What is declared in plain sight hides anything, so the search can end.
            if let Some(Meaning { scope: Scope::Declared(_), expansion: None, .. }) =
                meanings.first()
            {
                return meanings;
            }
            if let Some(found) = self.lookup_in_globs(module, name, ns, asker).found() {
                let res = found.binding.res;
                meanings.push(Meaning { res, scope: Scope::Glob(module), expansion: None });
            }
        }

        // The outermost meaning matters only if there is one that would hide it.
        // The library has two `panic!`s, and rustc lets a glob bring the other one.
        let is_librarys = |it: &Meaning| matches!(it.res, Res::Def(_, def) if def.krate() == base::DefId::library());
        let is_other_panic =
            name == "panic" && ns == Namespace::Macro && meanings.iter().all(is_librarys);
        if !meanings.is_empty()
            && !is_other_panic
            && let Some(found) = self.lookup_everywhere(name, ns, asker).found()
        {
            let res = found.binding.res;
            meanings.push(Meaning { res, scope: Scope::Everywhere, expansion: None });
        }
        meanings.retain(|meaning| meaning.res != Res::Error && !is_derive(meaning.res));
        meanings
    }

    /// The item or single import of that name in `module`, unless it is the import that asks.
    fn declared_meaning(
        &self,
        module: ModuleId,
        name: Symbol,
        ns: Namespace,
        asker: Asker,
    ) -> Option<Meaning> {
        let entry = self[module].names.get(&(name, ns))?;
        let expansion = match entry.source {
            Source::Import(import) if Some(import) == asker.import => return None,
            Source::Import(import) => self[import].site.expansion,
            Source::Item(expansion) => expansion,
        };
        Some(Meaning { res: entry.binding.res, scope: Scope::Declared(module), expansion })
    }

    /// Each `macro_rules!` of that name above the asker. If no macro wrote the nearest, it hides the rest.
    fn add_textual_meanings(&mut self, name: Symbol, asker: Asker, meanings: &mut Vec<Meaning>) {
        let mut scope = asker.textual;
        while let Some(binding) = self.macros.lookup_textual(name, scope)
            && let Res::Def(DefKind::Macro, def) = binding.res
        {
            let Site { module, expansion, textual: above, .. } = self.macros.sites[&def];
            meanings.push(Meaning { res: binding.res, scope: Scope::Textual(module), expansion });
            if meanings[0].expansion.is_none() {
                return;
            }
            scope = above;
        }
    }

    /// `#[macro_export]` adds to the root of the crate from anywhere, so no path could wait for it.
    fn expanded_export(&self, path: &PlainPath, ns: Namespace) -> Option<Diagnostic> {
        let [krate, name] = path.names[..] else { return None };
        if ns != Namespace::Macro || krate.dollar_crate().is_some_and(|it| !self.cx.is_local(it)) {
            return None;
        }
        let entry = self[ModuleId::ROOT].names.get(&(name.name, ns))?;
        matches!(entry.source, Source::Item(Some(_))).then(|| errors::expanded_export(name))
    }
}
