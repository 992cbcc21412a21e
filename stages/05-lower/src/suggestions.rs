//! Writes a lifetime that is left out where it may not be.
//!
//! ```text
//! struct Parser { text: &str }        =>      struct Parser<'a> { text: &'a str }
//! fn pick(a: &u8, b: &u8) -> &u8      =>      fn pick<'a>(a: &'a u8, b: &'a u8) -> &'a u8
//! fn name() -> &str                   =>      fn name() -> &'static str
//! impl Parser                         =>      impl Parser<'_>
//! ```

use base::{DefId, Edit, Span, Suggestion};
use hir::editing::{add_lifetime, add_lifetime_argument, text_at};
use syntax::ast::{self, ItemKind};

use crate::elision::Elision;
use crate::errors::lifetimes as errors;
use crate::owners::Lowerer;
use crate::types::ImplTrait;

/// The name of `item`, if it is of a kind that can take a parameter `'a`.
pub fn name_to_add_lifetime_to(item: &ast::Item) -> Option<Span> {
    use ItemKind::{Enum, Fn, Struct, TypeAlias};
    matches!(item.kind, Struct(..) | Enum(..) | Fn(_) | TypeAlias { .. }).then_some(item.name.span)
}

impl Lowerer<'_> {
    /// No rule supplies the lifetime that is left out at `gap`.
    pub fn supply_lifetime(&self, gap: Span) -> Option<Suggestion> {
        let lifetimes = &self.owner.lifetimes;
        let is_in_result = self.owner.impl_trait == ImplTrait::Opaque;
        match lifetimes.elision {
            Elision::ImplHeader => {
                Some(errors::leave_unnamed(add_lifetime_argument(self.cx, gap, "'_")))
            }
            Elision::NoSingleInput(0) => Some(self.borrow_from_nothing(gap)),
            Elision::NoSingleInput(_) if is_in_result => {
                let inputs = lifetimes.fresh.iter().map(|&(_, span)| span);
                self.name_lifetime(inputs.chain([gap]).collect())
            }
            Elision::Missing | Elision::ImplArgument | Elision::Bound => {
                self.name_lifetime(vec![gap])
            }
            Elision::AssociatedType => {
                let lifetime = self.lifetime_in_scope()?.name();
                Some(errors::name_it(
                    lifetime.as_str(),
                    vec![add_lifetime_argument(self.cx, gap, lifetime.as_str())],
                ))
            }
            Elision::NoSingleInput(_)
            | Elision::Input
            | Elision::FromSelf(_)
            | Elision::FromOnlyInput(_)
            | Elision::Static
            | Elision::Inferred => None,
        }
    }

    /// A `&str` is often a literal. Any other reference would be to something of the function's own.
    fn borrow_from_nothing(&self, gap: Span) -> Suggestion {
        let start = text_at(self.cx, gap.part(0, "&str".len()));
        if !start.starts_with('&')
            || matches!(start.as_str(), "&str" | "&mut" | "&dyn")
            || start.starts_with("&[")
        {
            errors::borrow_for_ever(add_lifetime_argument(self.cx, gap, "'static"))
        } else {
            errors::return_owned(Edit::remove(gap.part(0, 1)))
        }
    }

    /// Writes one lifetime at each of the `gaps`, and declares it unless the item has one.
    fn name_lifetime(&self, gaps: Vec<Span>) -> Option<Suggestion> {
        let declared = self.lifetime_in_scope();
        let name = declared.map_or("'a", |def| def.name().as_str());
        let mut edits: Vec<Edit> =
            gaps.into_iter().map(|gap| add_lifetime_argument(self.cx, gap, name)).collect();
        if declared.is_none() {
            edits.push(add_lifetime(self.cx, self.owner.lifetimes.could_be_declared_after?, name));
        }
        Some(errors::name_it(name, edits))
    }

    /// The first lifetime that the item declares, or else that its impl does.
    fn lifetime_in_scope(&self) -> Option<DefId> {
        let of = |item: DefId| {
            let is_its_lifetime =
                |def: &DefId| def.parent() == Some(item) && def.name().as_str().starts_with('\'');
            self.names
                .defs
                .values()
                .copied()
                .filter(is_its_lifetime)
                .min_by_key(|def| def.name().as_str())
        };
        let item = self.owner.def.ancestors().find(|def| def.name() != "{opaque}")?;
        of(item).or_else(|| of(item.parent().filter(|parent| parent.name() == "{impl}")?))
    }
}
