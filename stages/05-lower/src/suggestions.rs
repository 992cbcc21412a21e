//! Declares a lifetime for an item that leaves one out where it may not.
//!
//! ```text
//! struct Parser { text: &str }        =>      struct Parser<'a> { text: &'a str }
//! fn pick(a: &u8, b: &u8) -> &u8      =>      fn pick<'a>(a: &'a u8, b: &'a u8) -> &'a u8
//! ```

use base::{Edit, Span, Suggestion};
use hir::editing::text_at;
use syntax::ast::{self, GenericParamKind, ItemKind};

use crate::elision::Elision;
use crate::errors::lifetimes as errors;
use crate::items::Parent;
use crate::owners::Lowerer;
use crate::types::ImplTrait;

/// The name of `item`, if it can take a parameter `'a` that would be its only lifetime.
pub fn name_to_add_lifetime_to(item: &ast::Item, parent: Parent) -> Option<Span> {
    let (ItemKind::Struct(..) | ItemKind::Enum(..) | ItemKind::Fn(_)) = item.kind else {
        return None;
    };
    let params = &item.kind.generics()?.params;
    let has_lifetime = params.iter().any(|param| param.kind == GenericParamKind::Lifetime);
    (matches!(parent, Parent::ModuleOrBlock) && !has_lifetime).then_some(item.name.span)
}

impl Lowerer<'_> {
    /// No rule supplies the lifetime that is left out at `gap`.
    pub fn declare_lifetime(&self, gap: Span) -> Option<Suggestion> {
        let lifetimes = &self.owner.lifetimes;
        let name = lifetimes.could_be_declared_after?;
        let mut references = vec![gap];
        let is_in_result = self.owner.impl_trait == ImplTrait::Opaque;
        if is_in_result && matches!(lifetimes.elision, Elision::NoSingleInput(2..)) {
            references.extend(lifetimes.fresh.iter().map(|&(_, span)| span));
        } else if lifetimes.elision != Elision::Missing {
            return None;
        }
        if references.iter().any(|&span| text_at(self.cx, span) != "&") {
            return None;
        }

        let next = Span { start: name.end, end: name.end + 1, ..name };
        let declaration = if text_at(self.cx, next) == "<" {
            Edit::after(next, "'a, ")
        } else {
            Edit::after(name, "<'a>")
        };
        let uses = references.into_iter().map(|span| Edit::after(span, "'a "));
        Some(errors::declare_and_use(uses.chain([declaration]).collect()))
    }
}
