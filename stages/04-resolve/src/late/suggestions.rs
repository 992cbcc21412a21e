//! Mends a path whose name is right, but which lacks something beside it.
//!
//! ```text
//! println("hello")        =>      println!("hello")
//! String.new()            =>      String::new()
//! total = 1;              =>      let total = 1;
//! count                   =>      self.count
//! ```

use base::{DefId, Edit, Span, Suggestion, Symbol};
use hir::{DefKind, Res, Resolutions};
use query::InputQueries;
use syntax::ast::{self, Ident, Item, ItemKind, NodeId};
use syntax::visit::{self, Visitor};

use super::Late;
use crate::errors::paths as errors;

impl Late<'_, '_> {
    /// `path` names `found`, which is not the kind of thing that is needed.
    pub(super) fn mend_wrong_kind(
        &self,
        path: &ast::Path,
        found: Res<NodeId>,
    ) -> Option<Suggestion> {
        let (_, after) = self.text_around(path.span);
        if let Res::Def(DefKind::Macro, _) = found {
            let edit = after.starts_with(['(', '[']).then(|| Edit::after(path.span, "!"));
            return Some(errors::call_macro(path, edit));
        }

        // With no call, `Point.x` wants a value of the type, and `Point::x` would be no better.
        let member = after.strip_prefix('.')?;
        let is_call = member.trim_start_matches(is_in_name).starts_with('(');
        let has_members = matches!(found, Res::Def(DefKind::Struct | DefKind::Module, _));
        let is_variant = matches!(found, Res::Def(DefKind::Enum, _));
        let dot = Span { start: path.span.end, end: path.span.end + 1, ..path.span };
        (is_variant || (has_members && is_call))
            .then(|| errors::use_path_separator(Edit::replace(dot, "::")))
    }

    /// No value is called `name`.
    pub(super) fn mend_missing_value(&self, name: Ident) -> Option<Suggestion> {
        let (before, after) = self.text_around(name.span);
        // In `Point { count }` and `"{count}"`, only a name can stand.
        let must_be_a_name = self.shorthands.contains(&name.span) || before.ends_with('{');
        if self.is_field_of_self(name) {
            let edit = Edit::before(name.span, "self.");
            return Some(errors::reach_through_self((!must_be_a_name).then_some(edit)));
        }

        let starts_a_statement = before.trim_end().ends_with([';', '{', '}']);
        (starts_a_statement && after.starts_with(" = "))
            .then(|| errors::declare_variable(Edit::before(name.span, "let ")))
    }

    fn is_field_of_self(&self, name: Ident) -> bool {
        let receiver = Ident { name: Symbol::new("self"), ..name };
        if self.variables_spelled(receiver).next().is_none() {
            return false;
        }
        let names = &self.resolver.out;
        let Some(ItemKind::Impl(block)) = self.item.parent().and_then(|def| self.item_kind(def))
        else {
            return false;
        };
        let ast::TyKind::Path(ty) = &block.self_ty.kind else { return false };
        let Some(Res::Def(_, def)) = names.paths.get(&ty.id).map(|it| it.res) else { return false };
        let Some(ItemKind::Struct(_, fields)) = self.item_kind(def) else { return false };
        fields.fields.iter().any(|field| field.name.is_some_and(|field| field.name == name.name))
    }

    fn item_kind(&self, def: DefId) -> Option<&ItemKind> {
        let mut search = ItemSearch { names: &self.resolver.out, def, found: None };
        search.visit_items(&self.krate.items);
        search.found.map(|item| &item.kind)
    }

    /// Some of the text on each side of `span`.
    fn text_around(&self, span: Span) -> (String, String) {
        const ENOUGH: usize = 200;
        let Ok(file) = self.resolver.cx.source_file(span.file) else { return Default::default() };
        let (start, end) = (span.start as usize, span.end as usize);
        let text = &file.text;
        let before = text.get(text.floor_char_boundary(start.saturating_sub(ENOUGH))..start);
        let after = text.get(end..text.floor_char_boundary(end + ENOUGH));
        (before.unwrap_or("").to_owned(), after.unwrap_or("").to_owned())
    }
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

struct ItemSearch<'a> {
    names: &'a Resolutions,
    def: DefId,
    found: Option<&'a Item>,
}

impl<'a> Visitor<'a> for ItemSearch<'a> {
    fn visit_item(&mut self, item: &'a Item) {
        if self.names.defs.get(&item.id) == Some(&self.def) {
            self.found = Some(item);
        } else if let ItemKind::Module { .. } = item.kind {
            base::with_stack(|| visit::walk_item(self, item));
        }
    }
}
