//! Declares what a name was meant to be: a generic parameter, a receiver or a constant.
//!
//! ```text
//! fn first(list: &[T])                =>      fn first<T>(list: &[T])
//! impl Parser<'a>                     =>      impl<'a> Parser<'a>
//! fn area() -> u8 { self.side }       =>      fn area(&self) -> u8 { self.side }
//! let n = 3; [0; n]                   =>      const n: usize = 3; [0; n]
//! ```

use base::{Edit, Span, Suggestion};
use hir::editing::{add_lifetime, text_at};
use syntax::ast::{ExprKind, Ident, Item, ItemKind};

use crate::errors::help;
use crate::late::Late;

impl Late<'_, '_> {
    /// A name of one letter is taken for a parameter, and not for a type that is missing.
    pub(super) fn declare_type_parameter(&self, name: Ident) -> Option<Suggestion> {
        let letters = name.name.as_str().trim_end_matches(|it: char| it.is_ascii_digit());
        if letters.len() != 1 || !letters.starts_with(char::is_uppercase) {
            return None;
        }
        let item = self.item_to_declare(name)?;
        let edit = match item.kind.generics()?.params.last() {
            Some(last) => Edit::after(last.span, format!(", {name}")),
            None => Edit::after(self.place_of_generics(item)?, format!("<{name}>")),
        };
        Some(help::declare_parameter(name, Some(edit)))
    }

    pub(in crate::late) fn declare_lifetime(&self, name: Ident) -> Suggestion {
        let item = self.item_to_declare(name).filter(|item| item.kind.generics().is_some());
        let place = item.and_then(|item| self.place_of_generics(item));
        help::declare_parameter(
            name,
            place.map(|at| add_lifetime(self.resolver.cx, at, name.name.as_str())),
        )
    }

    /// The current item, or its impl if the type of that has the name too.
    fn item_to_declare(&self, name: Ident) -> Option<&Item> {
        if let Some(container @ Item { kind: ItemKind::Impl(block), .. }) = self.container() {
            let ty = text_at(self.resolver.cx, block.self_ty.span);
            if ty.split(['<', '>', ',', ' ']).any(|word| name.name == word) {
                return Some(container);
            }
        }
        self.written_item(self.item)
    }

    /// What the `<` follows: the item's name, or the keyword `impl`.
    fn place_of_generics(&self, item: &Item) -> Option<Span> {
        if let ItemKind::Impl(_) = item.kind {
            let keyword = text_at(self.resolver.cx, item.span).find("impl")?;
            return Some(item.span.part(keyword, "impl".len()));
        }
        Some(item.name.span)
    }

    /// `self` is used in a function of an impl that does not take it.
    pub(in crate::late) fn declare_receiver(&self) -> Option<Suggestion> {
        self.container()?;
        let item = self.written_item(self.item)?;
        let ItemKind::Fn(function) = &item.kind else { return None };
        if function.has_self() {
            return None;
        }

        let assigns_to_self = self.find_expr(|expr| {
            matches!(&expr.kind, ExprKind::Assign { left, .. } if text_at(self.resolver.cx, left.span).starts_with("self"))
        });
        let receiver = if assigns_to_self.is_some() { "&mut self" } else { "&self" };
        let edit = match function.params.first() {
            Some(first) => Edit::before(first.span, format!("{receiver}, ")),
            None => {
                let signature = function.signature_span;
                let open = text_at(self.resolver.cx, signature).find("()")?;
                Edit::after(signature.part(open, 1), receiver)
            }
        };
        Some(help::declare_receiver(edit))
    }

    /// The variable that is declared as `declared` is used in a constant.
    pub(in crate::late) fn make_constant(&self, declared: Ident) -> Option<Suggestion> {
        let (before, after) = self.text_around(declared.span);
        if !before.ends_with("let ") {
            return None;
        }
        let keyword = Span { start: declared.span.start - "let ".len() as u32, ..declared.span };
        let ty = if after.starts_with(':') { "" } else { ": usize" };
        Some(help::make_constant(Edit::replace(keyword, format!("const {declared}{ty}"))))
    }
}
