//! Follows a path through the module graph, one segment at a time.
//!
//! Every segment but the last names a module, so it is looked up among the types. The walk stops
//! early at something that is no module: what `new` means in `Vec::new` depends on impls, which
//! belong to the type checker.

use base::{Diagnostic, Span, StageId};
use hir::{Binding, DefKind, Namespace, Res};
use syntax::ast::{Ident, NodeId};

use crate::errors;
use crate::lookup::{Asker, Found, Lookup, Via};
use crate::modules::{ModuleId, Resolver};

/// The names of a path, without its generic arguments.
#[derive(Clone)]
pub struct PlainPath {
    /// If it starts with `::`, a span that has the edition of that token.
    pub colons: Option<Span>,
    pub names: Vec<Ident>,
}

pub enum Walk {
    Arrived(Box<Arrival>),
    Stuck(Stuck),
    NotYet,
}

pub struct Arrival {
    pub binding: Binding,
    /// How the first segment was found.
    pub start: Found,
    /// How many segments are left.
    pub unresolved: usize,
    /// The path has a meaning but may not be used: it is private, ambiguous or unstable.
    pub objection: Option<Diagnostic>,
}

/// A segment that names nothing.
#[derive(Clone, Copy)]
pub struct Stuck {
    pub name: Ident,
    pub is_last: bool,
    /// Where it was looked for. `None` for the first segment.
    pub inside: Option<ModuleId>,
}

impl From<&syntax::ast::Path> for PlainPath {
    fn from(path: &syntax::ast::Path) -> PlainPath {
        let names = path.segments.iter().map(|segment| segment.ident).collect();
        PlainPath { colons: path.is_global.then_some(path.span), names }
    }
}

impl std::fmt::Display for PlainPath {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let names: Vec<_> = self.names.iter().map(|name| name.name.as_str()).collect();
        write!(f, "{}{}", if self.is_global() { "::" } else { "" }, names.join("::"))
    }
}

impl Walk {
    pub fn arrival(&self) -> Option<&Arrival> {
        match self {
            Walk::Arrived(arrival) => Some(arrival),
            Walk::Stuck(_) | Walk::NotYet => None,
        }
    }
}

impl PlainPath {
    pub fn crate_root(at: Span) -> PlainPath {
        PlainPath { colons: None, names: vec![Ident::new("crate", at)] }
    }

    pub fn is_global(&self) -> bool {
        self.colons.is_some()
    }

    fn stuck_at(&self, position: usize, inside: Option<ModuleId>) -> Walk {
        Walk::Stuck(Stuck {
            name: self.names[position],
            is_last: position + 1 == self.names.len(),
            inside,
        })
    }

    /// The namespace of the segment at `position`, when that of the whole path is `last`.
    pub fn namespace_at(&self, position: usize, last: Namespace) -> Namespace {
        if position + 1 == self.names.len() { last } else { Namespace::Type }
    }
}

impl Resolver<'_> {
    pub fn walk_path(&mut self, path: &PlainPath, ns: Namespace, asker: Asker) -> Walk {
        let first = self.lookup_first(path, ns, asker);
        self.walk_from(first, path, ns, asker)
    }

    pub fn lookup_first(&mut self, path: &PlainPath, ns: Namespace, asker: Asker) -> Lookup {
        let Some(&name) = path.names.first() else { return Lookup::Missing };
        let ns = path.namespace_at(0, ns);
        if let Some(colons) = path.colons {
            if self.is_of_2015(colons) {
                return self.lookup_at_root(name.name, ns, asker);
            }
            return if ns == Namespace::Type {
                self.lookup_crate(name.name)
            } else {
                Lookup::Missing
            };
        }

        let home = self[asker.module].home;
        let module = match name.name.as_str() {
            "self" => Some(home),
            "super" => self.super_of(home),
            "crate" => Some(home.krate()),
            "$crate" => name.dollar_crate(),
            _ if asker.import.is_some() && self.is_of_2015(name.span) => {
                return self.lookup_at_root(name.name, ns, asker);
            }
            _ => return self.lookup_outwards(name.name, ns, asker),
        };
        if ns == Namespace::Type { named_by_keyword(module) } else { Lookup::Missing }
    }

    /// Goes on from the meaning of the first segment.
    pub fn walk_from(&mut self, first: Lookup, path: &PlainPath, ns: Namespace, by: Asker) -> Walk {
        let start = match first {
            Lookup::Found(found) => found,
            Lookup::NotYet => return Walk::NotYet,
            Lookup::Missing => return path.stuck_at(0, None),
        };
        let mut objection = self.objection(path.names[0], start, by);

        // `binding` is the meaning of the segments before `next`.
        let mut binding = start.binding;
        let mut next = 1;
        while next < path.names.len()
            && let Some(module) = self.module_behind(binding.res)
        {
            let is_mod = matches!(binding.res, Res::Def(DefKind::Module, _));
            let found = match self.lookup_next(module, path, next, ns, by) {
                Lookup::Found(found) => found,
                Lookup::NotYet => return Walk::NotYet,
                Lookup::Missing if is_mod => return path.stuck_at(next, Some(module)),
                // `Option::map` is no variant, and may still be a method.
                Lookup::Missing => break,
            };
            objection = objection.or_else(|| self.objection(path.names[next], found, by));
            binding = found.binding;
            next += 1;
        }

        let objection = objection.or_else(|| self.unstable_use(path.names[next - 1], binding));
        let unresolved = path.names.len() - next;
        Walk::Arrived(Box::new(Arrival { binding, start, unresolved, objection }))
    }

    fn lookup_next(
        &self,
        module: ModuleId,
        path: &PlainPath,
        position: usize,
        ns: Namespace,
        asker: Asker,
    ) -> Lookup {
        let name = path.names[position].name;
        let ns = path.namespace_at(position, ns);

        // `super::super::f` is allowed, and `a::super::f` is not.
        let is_relative = |earlier: &Ident| earlier.name == "self" || earlier.name == "super";
        if name == "super"
            && ns == Namespace::Type
            && path.names[..position].iter().all(is_relative)
        {
            return named_by_keyword(self.super_of(self[module].home));
        }
        let lookup = self.lookup_in(module, name, ns, asker);
        self.hide_inner_part(module, path.names[position], lookup)
    }

    fn objection(&self, name: Ident, found: Found, asker: Asker) -> Option<Diagnostic> {
        if let Some(rival) = found.rival {
            return Some(errors::ambiguous(name, found.binding.res, rival));
        }
        // The standard macros name the library's inner parts, and the harness names private tests.
        let is_visible = found.binding.visibility.allows(self[asker.module].home)
            || name.span.is_from_library_macro();
        if is_visible || self.lost_names.contains(&name.name) {
            return None;
        }
        Some(errors::private(name, found))
    }

    /// Says in the journal why the first segment of a path means what it does.
    #[track_caller]
    pub fn explain_start(&self, at: Span, name: Ident, start: Found) {
        if matches!(start.via, Via::Language) || start.binding.res == Res::Error {
            return;
        }
        // Imports and macros are resolved in the middle of expansion.
        let _turn = self.cx.journal().turn_of(StageId::Resolve);
        self.cx.journal().applied(at, || format!("`{name}` {}", self.how_in_scope(start)));
    }

    fn how_in_scope(&self, found: Found) -> String {
        let kind = found.binding.res.describe();
        let line = found.written_at.map(|span| self.cx.line_of(span.source_call_site()));
        let place = line.map_or_else(|| "here".to_owned(), |line| format!("on line {line}"));
        match found.via {
            Via::Root => {
                format!("is the {kind} at the crate's root, where edition 2015 starts this path")
            }
            Via::Item if self.is_implied_crate(found) => {
                "is the crate that edition 2015 declares at the root, unasked".to_owned()
            }
            Via::Item => format!("is the {kind} that is declared {place}"),
            Via::Import => format!("is the {kind} that is imported {place}"),
            Via::Glob => "comes through a glob, and no item or named import hides it".to_owned(),
            Via::Textual => {
                "is the nearest `macro_rules!` of that name above this place".to_owned()
            }
            Via::CrateName => "is the crate of that name: nothing in scope hides it".to_owned(),
            Via::Prelude | Via::Language => {
                format!("is the prelude's {kind}: nothing declared or imported here hides it")
            }
        }
    }
}

fn named_by_keyword(module: Option<base::DefId>) -> Lookup {
    let res = module.map(|module| Res::<NodeId>::Def(DefKind::Module, module));
    res.map_or(Lookup::Missing, |res| Lookup::of(Binding::public(res), Via::Language))
}
