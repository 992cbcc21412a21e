//! Finds the macro that an attribute or a derive names.
//!
//! ```text
//! use serde::Serialize;
//! #[derive(Serialize, Clone)]       the macro that is imported, and one of the compiler's own
//! ```
//!
//! Such a macro has a path like any item. A `macro_rules!` above the place never hides it.

use base::{DefId, Symbol};
use hir::{Binding, DefKind, Namespace, Res};
use query::InputQueries;
use syntax::ast::NodeId;
use syntax::built_in::{ATTRIBUTE_MACROS, module_of_derive};
use syntax::{AttributeLookup, MacroKind, MacroLookup};

use crate::collect::Site;
use crate::derives::is_derive;
use crate::errors::macros as errors;
use crate::lookup::Asker;
use crate::macros::TextualScope;
use crate::modules::{ModuleId, Resolver};
use crate::paths::{PlainPath, Walk};

impl Resolver<'_> {
    pub fn find_attribute(
        &mut self,
        site: Site,
        path: PlainPath,
        kind: MacroKind,
        last_chance: bool,
    ) -> AttributeLookup {
        let site = Site { textual: TextualScope::EMPTY, ..site };
        let asker = Asker { can_wait: !last_chance, ..Asker::at(site) };
        let last = *path.names.last().expect("a path has a segment");
        let is_one_word = path.names.len() == 1;
        let could_be_built_in = kind == MacroKind::Derive
            && is_one_word
            && module_of_derive(last.name.as_str()).is_some();
        let is_attribute = kind == MacroKind::Attribute;

        let error = match self.walk_path(&path, Namespace::Macro, asker) {
            Walk::NotYet => return AttributeLookup::Macro(MacroLookup::NotYet),
            Walk::Arrived(arrival)
                if is_attribute && let Some(name) = built_in_attribute(arrival.binding.res) =>
            {
                return AttributeLookup::BuiltInAttribute(name);
            }
            // A `test!` is of another kind, and does not hide `#[test]`.
            ref walk
                if is_attribute
                    && is_one_word
                    && last.name == "test"
                    && !self.finds_attribute(walk) =>
            {
                return AttributeLookup::BuiltInAttribute(last.name);
            }
            _ if is_attribute && !self.cx.options().has_procedural_macros => {
                return AttributeLookup::Unknown;
            }
            Walk::Arrived(arrival) => match arrival.binding.res {
                res if is_derive(res) && kind == MacroKind::Derive => {
                    return AttributeLookup::BuiltInDerive;
                }
                res if is_derive(res) => {
                    errors::other_kind(last.span, &path, MacroKind::Derive, kind)
                }
                Res::Def(DefKind::Macro, def)
                    if !could_be_built_in || self.definition_of(def).kind() == kind =>
                {
                    let at = path.names[0].span.to(last.span);
                    return AttributeLookup::Macro(self.answer(site, path, at, def, kind));
                }
                _ if could_be_built_in => return AttributeLookup::BuiltInDerive,
                Res::Error => return AttributeLookup::Macro(MacroLookup::Never),
                _ => errors::not_a_macro(last.span, &path),
            },
            Walk::Stuck(_) if could_be_built_in => return AttributeLookup::BuiltInDerive,
            Walk::Stuck(stuck) if !is_one_word => errors::broken_path(self, stuck),
            Walk::Stuck(stuck) => {
                let error = errors::no_such_attribute(&path, last, kind);
                self.add_hints(error, stuck, &[Namespace::Macro], site.module, &[])
            }
        };
        self.cx.emit(error);
        AttributeLookup::Macro(MacroLookup::Never)
    }

    /// Whether a walk has come to a procedural attribute, or to an import that has failed.
    fn finds_attribute(&mut self, walk: &Walk) -> bool {
        let Walk::Arrived(arrival) = walk else { return false };
        match arrival.binding.res {
            res if is_derive(res) => false,
            Res::Def(DefKind::Macro, def) => self.definition_of(def).kind() == MacroKind::Attribute,
            res => res == Res::Error,
        }
    }

    /// What `use test as check;` finds.
    pub fn attribute_in_prelude(&mut self, name: Symbol) -> Option<Binding> {
        if !ATTRIBUTE_MACROS.contains(&name.as_str()) {
            return None;
        }
        let prelude = self.standard_prelude()?;
        let found = self.lookup_in(prelude, name, Namespace::Macro, Asker::late(ModuleId::ROOT));
        Some(found.found()?.binding)
    }
}

/// The name of the compiler's own attribute, if `res` is what the library declares for one.
pub fn built_in_attribute(res: Res<NodeId>) -> Option<Symbol> {
    let Res::Def(DefKind::Macro, def) = res else { return None };
    let is_one = def.krate() == DefId::library() && ATTRIBUTE_MACROS.contains(&def.name().as_str());
    is_one.then(|| def.name())
}
