//! Looks up one name: inside a given module, or outwards from where it is written.
//!
//! Inside a module, an item or a single import wins over anything that a glob brings. Outwards,
//! the order is: the enclosing blocks, the module, other crates' names, the prelude, and last the
//! primitive types. So a program may define its own `Vec`, or even its own `u8`.
//!
//! ```text
//! mod m { pub struct Vec; pub struct Box; }
//! use m::*;
//! struct Box;
//! fn f(_: Box, _: Vec, _: String, _: u8) {}
//!
//!            declared here   globs      crates   prelude   primitives
//! Box        found
//! Vec        no              `m::Vec`
//! String     no              no         no       found
//! u8         no              no         no       no        found
//! ```
//!
//! While the graph is incomplete there is a third answer besides yes and no: *not yet*. Were the
//! third line an import `use other::Box;` that is still open, the search for `Box` would stop in
//! the first column, and not go on to take `m::Box`.

use base::{DefId, Span, Symbol};
use hir::{Binding, DefKind, Namespace, Primitive, Res, Visibility};
use syntax::ast::NodeId;

use crate::collect::Site;
use crate::imports::ImportId;
use crate::macros::TextualScope;
use crate::modules::{ModuleId, Resolver, Source};

/// Who is asking.
#[derive(Clone, Copy)]
pub struct Asker {
    pub module: ModuleId,
    pub textual: TextualScope,
    /// An import must not find itself, or wait for itself.
    pub import: Option<ImportId>,
    /// Whether "not yet" is an answer. If not, the graph is taken as it stands.
    pub can_wait: bool,
}

#[derive(Clone, Copy)]
pub enum Lookup {
    Found(Found),
    Missing,
    NotYet,
}

#[derive(Clone, Copy)]
pub struct Found {
    pub binding: Binding,
    pub via: Via,
    /// The item or the import that declares the name, if that is in this crate.
    pub written_at: Option<Span>,
    /// What a second glob gives the same name to. That is an error only if the name is used.
    pub rival: Option<Res<NodeId>>,
}

/// How a name came to be in scope.
#[derive(Clone, Copy)]
pub enum Via {
    Item,
    Import,
    Glob,
    Textual,
    /// The path is of edition 2015, and starts at the crate's root.
    Root,
    CrateName,
    Prelude,
    Language,
}

impl Asker {
    /// One who asks from `site`, and takes the graph as it stands.
    pub fn at(site: Site) -> Asker {
        Asker { textual: site.textual, ..Asker::late(site.module) }
    }

    /// One who asks about a finished graph.
    pub fn late(module: ModuleId) -> Asker {
        Asker { module, textual: TextualScope::EMPTY, import: None, can_wait: false }
    }
}

impl Lookup {
    pub fn of(binding: Binding, via: Via) -> Lookup {
        Lookup::Found(Found { binding, via, written_at: None, rival: None })
    }

    pub fn found(self) -> Option<Found> {
        match self {
            Lookup::Found(found) => Some(found),
            Lookup::Missing | Lookup::NotYet => None,
        }
    }

    pub fn nothing(may_change: bool) -> Lookup {
        if may_change { Lookup::NotYet } else { Lookup::Missing }
    }
}

impl Resolver<'_> {
    /// What `module::name` means, whether or not the asker may see it.
    pub fn lookup_in(&self, module: ModuleId, name: Symbol, ns: Namespace, asker: Asker) -> Lookup {
        let lookup = self.lookup_so_far(module, name, ns, asker);
        // An item that a macro has yet to produce would hide what a glob brings. A macro cannot
        // wait for that: its own call may be the open one.
        let is_glob = matches!(lookup, Lookup::Found(Found { via: Via::Glob, .. }));
        if is_glob && asker.can_wait && self[module].open_calls > 0 && ns != Namespace::Macro {
            return Lookup::NotYet;
        }
        lookup
    }

    fn lookup_so_far(&self, module: ModuleId, name: Symbol, ns: Namespace, asker: Asker) -> Lookup {
        match self.lookup_declared(module, name, ns, asker) {
            Lookup::Missing => self.lookup_in_globs(module, name, ns, asker),
            answer => answer,
        }
    }

    /// Among the module's own items and single imports.
    pub fn lookup_declared(
        &self,
        at: ModuleId,
        name: Symbol,
        ns: Namespace,
        asker: Asker,
    ) -> Lookup {
        if let Some(entry) = self[at].names.get(&(name, ns)) {
            let found =
                |via| Found { binding: entry.binding, via, written_at: entry.span, rival: None };
            match entry.source {
                Source::Item(_) => return Lookup::Found(found(Via::Item)),
                Source::Import(import) if Some(import) != asker.import => {
                    self[import].is_used.set(true);
                    return Lookup::Found(found(Via::Import));
                }
                Source::Import(_) => {}
            }
        }

        // An import of this name that is still open may yet bind it.
        let mut imports = self[at].single_imports.get(&name).into_iter().flatten();
        let may_bind = |&id: &ImportId| Some(id) != asker.import && self[id].open.contains(&ns);
        Lookup::nothing(asker.can_wait && imports.any(may_bind))
    }

    /// What `name` means at the start of a path.
    ///
    /// Almost any name might still be produced by some open glob or macro call, and waiting for
    /// them all would wait for ever. So we take an outer meaning if there is one, and check at
    /// the end that nothing nearer has turned up.
    pub fn lookup_outwards(&mut self, name: Symbol, ns: Namespace, asker: Asker) -> Lookup {
        if ns == Namespace::Macro
            && let Some(binding) = self.macros.lookup_textual(name, asker.textual)
        {
            return Lookup::of(binding, Via::Textual);
        }

        let mut may_change = ns == Namespace::Macro && asker.can_wait && self.macros.any_open();
        for module in self.lexical_scopes(asker.module) {
            match self.lookup_declared(module, name, ns, asker) {
                Lookup::Missing => {}
                answer => return answer,
            }
            match self.lookup_in_globs(module, name, ns, asker) {
                Lookup::Missing => {}
                Lookup::NotYet => may_change = true,
                found => return found,
            }
        }

        match self.lookup_everywhere(name, ns, asker) {
            Lookup::Missing => Lookup::nothing(may_change),
            answer => answer,
        }
    }

    /// Among the names that every module has.
    pub fn lookup_everywhere(&mut self, name: Symbol, ns: Namespace, asker: Asker) -> Lookup {
        if self.is_withheld(name, ns, asker.module) {
            return lookup_primitive(name, ns).unwrap_or(Lookup::Missing);
        }
        if ns == Namespace::Type
            && let found @ Lookup::Found(_) = self.lookup_crate(name)
        {
            return found;
        }
        // `#[macro_use(area)] extern crate shapes;`
        if ns == Namespace::Macro
            && let Some(&binding) = self.macros.used_by_name.get(&name)
        {
            return Lookup::of(binding, Via::Prelude);
        }

        let mut may_change = false;
        for module in self.preludes(ns) {
            match self.lookup_so_far(module, name, ns, asker) {
                Lookup::Found(found) if found.binding.visibility == Visibility::Public => {
                    return Lookup::Found(Found { via: Via::Prelude, ..found });
                }
                Lookup::NotYet => may_change = true,
                Lookup::Found(_) | Lookup::Missing => {}
            }
        }

        // Last come the names that the compiler itself supplies.
        if ns == Namespace::Macro
            && let Some(binding) =
                self.derive_in_prelude(name).or_else(|| self.attribute_in_prelude(name))
        {
            return Lookup::of(binding, Via::Prelude);
        }
        lookup_primitive(name, ns).unwrap_or(Lookup::nothing(may_change))
    }

    pub fn lookup_crate(&self, name: Symbol) -> Lookup {
        self.extern_prelude.get(&name).map_or(Lookup::Missing, |&krate| {
            self.named_crates.borrow_mut().insert(krate);
            Lookup::of(Binding::public(Res::Def(DefKind::Module, krate)), Via::CrateName)
        })
    }

    /// The modules whose public names are in scope everywhere.
    pub fn preludes(&mut self, ns: Namespace) -> Vec<ModuleId> {
        if ns == Namespace::Macro {
            let crates = self.macros.used_crates.clone();
            return crates.into_iter().map(|krate| self.module(DefKind::Module, krate)).collect();
        }
        self.standard_prelude().into_iter().collect()
    }

    /// The `mod` around a `mod` of this crate.
    pub fn super_of(&self, module: DefId) -> Option<DefId> {
        let parent = self[*self.module_of_def.get(&module)?].parent?;
        Some(self[parent].home)
    }
}

fn lookup_primitive(name: Symbol, ns: Namespace) -> Option<Lookup> {
    let ty = Primitive::named(name.as_str()).filter(|_| ns == Namespace::Type)?;
    Some(Lookup::of(Binding::public(Res::Primitive(ty)), Via::Language))
}
