//! Finds the procedural macro that an attribute or a derive names.
//!
//! ```text
//! use serde::Serialize;
//! #[derive(Serialize, Clone)]       the macro that is imported, and one of the compiler's own
//! ```
//!
//! Such a macro has a path like any item. A `macro_rules!` above the place never hides it.

use hir::{DefKind, Namespace, Res};
use syntax::built_in::module_of_derive;
use syntax::{AttributeLookup, MacroKind, MacroLookup};

use crate::collect::Site;
use crate::derives::is_derive;
use crate::errors::macros as errors;
use crate::lookup::Asker;
use crate::macros::TextualScope;
use crate::modules::Resolver;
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

        let error = match self.walk_path(&path, Namespace::Macro, asker) {
            Walk::NotYet => return AttributeLookup::Macro(MacroLookup::NotYet),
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
}
