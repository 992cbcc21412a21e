//! The stack of scopes, and the search from its top for what a name means.
//!
//! **Hygiene** is decided here. A variable or a label matches a name only if both carry the same
//! macro marks, so the `x` in a macro's body and the `x` at its call are different names:
//!
//! ```text
//! let x = 1;                                    ribs:  x
//! macro_rules! get { () => { x } }                     definition of `get`
//! let x = 2;                                           x
//! get!()              // `x`, marked by `get`: 1
//! ```
//!
//! The search passes the second `x`, whose marks differ. Above the macro's definition the name is
//! back where it was written, so its mark comes off, and the first `x` matches. Items and generic
//! parameters go by spelling alone.

use base::{DefId, Diagnostic, Span, Symbol};
use hir::{Binding, DefKind, Namespace, Res};
use syntax::ast::{self, Ident, NodeId};

use super::Late;
use crate::errors::scopes as errors;
use crate::lookup::{Asker, Lookup, Via};
use crate::modules::ModuleId;

/// One entry on the stack of scopes.
#[derive(Clone, Copy)]
pub enum Rib {
    /// A variable, and the pattern that binds it.
    Variable(Ident, NodeId),
    /// A label, and the loop or block that has it.
    Label(Ident, NodeId),
    Lifetime(Ident, DefId),
    /// A type or const parameter.
    Param(Ident, DefKind, DefId),
    /// A parameter that the default being resolved may not use yet.
    LaterParam(Ident),
    SelfType {
        res: Res<NodeId>,
        is_generic: bool,
    },
    /// The items of a block. They are in scope in all of it.
    Items(ModuleId),
    /// A `macro_rules!` in a block, known by the span of its name.
    MacroDefinition(Span),
    Barrier(Barrier),
}

/// The start of something that can see the names outside it, but may not use them all.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Barrier {
    /// No labels.
    Closure,
    /// No variables either, since it is computed before the program runs.
    Constant,
    /// No generic parameters either, since it is computed once for all their values.
    ConstantInType,
    /// The type of a const parameter, which cannot depend on another.
    ConstParamType,
    /// An item is compiled by itself, wherever it is written.
    ConstItem,
    Item,
}

/// What a search of the ribs came upon.
pub struct Hit {
    pub rib: Rib,
    /// The strictest barrier between the name and the rib.
    barrier: Option<Barrier>,
    /// The meaning, if the rib is the items of a block.
    item: Lookup,
}

impl Late<'_, '_> {
    /// The innermost rib for which `matches` holds, given the name with the marks it has there.
    fn search(&self, mut name: Ident, mut matches: impl FnMut(Rib, Ident) -> bool) -> Option<Hit> {
        name.span.context = name.span.context.for_hygiene();
        let mut barrier = None;
        for rib in self.ribs.outwards(name.name) {
            match rib {
                Rib::Barrier(crossed) if Some(crossed) > barrier => barrier = Some(crossed),
                Rib::MacroDefinition(definition) => {
                    if let Some(mark) = name.span.context.latest_mark()
                        && mark.expansion.definition_site == definition
                    {
                        name.span.context = mark.earlier;
                    }
                }
                _ if matches(rib, name) => {
                    return Some(Hit { rib, barrier, item: Lookup::Missing });
                }
                _ => {}
            }
        }
        None
    }

    /// The innermost rib that has `name` as a type or as a value.
    pub(super) fn search_name(&self, name: Ident, ns: Namespace) -> Option<Hit> {
        let mut item = Lookup::Missing;
        let hit = self.search(name, |rib, name| match rib {
            Rib::Variable(variable, _) => ns == Namespace::Value && same_name(variable, name),
            Rib::Param(param, kind, _) => {
                param.name == name.name && (kind == DefKind::TyParam) == (ns == Namespace::Type)
            }
            Rib::LaterParam(param) => param.name == name.name,
            Rib::SelfType { .. } => name.name == "Self",
            Rib::Items(block) => {
                item = self.resolver.lookup_in(block, name.name, ns, Asker::late(block));
                item.found().is_some()
            }
            Rib::Label(..) | Rib::Lifetime(..) | Rib::MacroDefinition(_) | Rib::Barrier(_) => false,
        })?;
        Some(Hit { item, ..hit })
    }

    /// The meaning of `name`, which found `hit`. Reports it if a barrier forbids the use.
    pub(super) fn use_hit(&self, name: Ident, hit: &Hit) -> Lookup {
        let (res, error) = match hit.rib {
            Rib::Variable(declared, id) => {
                (Res::Local(id), self.unusable_variable(name, declared, hit.barrier))
            }
            Rib::Param(_, kind, def) => (Res::Def(kind, def), unusable_param(name, hit.barrier)),
            Rib::SelfType { res, is_generic } => {
                // In `impl S`, `Self` has no parameters, so `[u8; Self::N]` can be computed.
                let barrier =
                    hit.barrier.filter(|&crossed| is_generic || crossed >= Barrier::ConstItem);
                (res, unusable_param(name, barrier))
            }
            Rib::LaterParam(_) if name.name == "Self" => {
                (Res::Error, Some(errors::self_in_default(name.span)))
            }
            Rib::LaterParam(_) => (Res::Error, Some(errors::later_param_in_default(name))),
            Rib::Items(_) => return hit.item,
            Rib::Label(..) | Rib::Lifetime(..) | Rib::MacroDefinition(_) | Rib::Barrier(_) => {
                base::bug!("a path should not match this rib")
            }
        };

        if let Some(error) = error {
            self.emit(error);
            return Lookup::of(Binding::public(Res::Error), Via::Language);
        }
        Lookup::of(Binding::public(res), Via::Language)
    }

    /// The error for using a variable from beyond `barrier`, if that is one.
    fn unusable_variable(
        &self,
        name: Ident,
        declared: Ident,
        barrier: Option<Barrier>,
    ) -> Option<Diagnostic> {
        match barrier? {
            Barrier::Closure => None,
            Barrier::Constant
            | Barrier::ConstantInType
            | Barrier::ConstParamType
            | Barrier::ConstItem => {
                Some(errors::variable_in_constant(name).fixes(self.make_constant(declared)))
            }
            Barrier::Item => Some(errors::variable_in_item(name)),
        }
    }

    /// The variables in scope that are spelled like `name`, the innermost first.
    pub(super) fn variables_spelled(&self, name: Ident) -> impl Iterator<Item = (Ident, NodeId)> {
        self.ribs.iter().rev().filter_map(move |rib| match *rib {
            Rib::Variable(variable, id) if variable.name == name.name => Some((variable, id)),
            _ => None,
        })
    }

    /// The names on the ribs, for suggestions.
    pub(super) fn rib_names(&self, ns: Namespace) -> Vec<Symbol> {
        let name = |rib: &Rib| match *rib {
            Rib::Variable(name, _) | Rib::Param(name, DefKind::ConstParam, _)
                if ns == Namespace::Value =>
            {
                Some(name.name)
            }
            Rib::Param(name, DefKind::TyParam, _) if ns == Namespace::Type => Some(name.name),
            _ => None,
        };
        self.ribs.iter().filter_map(name).collect()
    }

    /// The labels on the ribs, for suggestions.
    pub(super) fn label_names(&self) -> Vec<&'static str> {
        let name = |rib: &Rib| match rib {
            Rib::Label(label, _) => Some(label.name.as_str()),
            _ => None,
        };
        self.ribs.iter().filter_map(name).collect()
    }

    /// `'_` gets no entry: it is elided, and left to lowering.
    pub(super) fn resolve_lifetime(&mut self, ast::Lifetime { id, ident }: ast::Lifetime) {
        let lifetime = match ident.name.as_str() {
            "'_" => return,
            "'static" => hir::Lifetime::Static,
            _ => self.find_lifetime(ident),
        };
        self.resolver.out.lifetimes.insert(id, lifetime);
    }

    fn find_lifetime(&self, name: Ident) -> hir::Lifetime {
        let declares = |rib, _| matches!(rib, Rib::Lifetime(other, _) if other.name == name.name);
        let Some(Hit { rib: Rib::Lifetime(_, def), barrier, .. }) = self.search(name, declares)
        else {
            self.emit(errors::undeclared_lifetime(name).fix(self.declare_lifetime(name)));
            return hir::Lifetime::Infer;
        };
        if let Some(error) = unusable_param(name, barrier) {
            self.emit(error);
            return hir::Lifetime::Infer;
        }
        hir::Lifetime::Param(def)
    }

    pub(super) fn resolve_label(&mut self, ast::Lifetime { id, ident }: ast::Lifetime) {
        let declares = |rib, name| matches!(rib, Rib::Label(label, _) if same_name(label, name));
        match self.search(ident, declares) {
            Some(Hit { rib: Rib::Label(_, target), barrier: None, .. }) => {
                self.resolver.out.labels.insert(id, target);
            }
            Some(_) => self.emit(errors::unreachable_label(ident)),
            None => self.emit(errors::undeclared_label(ident, &self.label_names())),
        }
    }
}

/// Equal for hygiene: spelled the same, and brought here by the same macro calls.
pub fn same_name(a: Ident, b: Ident) -> bool {
    a.name == b.name && a.span.context.for_hygiene() == b.span.context.for_hygiene()
}

/// The error for using a generic parameter or a lifetime from beyond `barrier`, if that is one.
fn unusable_param(name: Ident, barrier: Option<Barrier>) -> Option<Diagnostic> {
    match barrier? {
        Barrier::Closure | Barrier::Constant => None,
        Barrier::ConstantInType => Some(errors::param_in_constant(name)),
        Barrier::ConstParamType => Some(errors::param_in_const_param_type(name)),
        Barrier::ConstItem | Barrier::Item => Some(errors::param_in_item(name)),
    }
}
