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
use syntax::ast::{self, ExprKind, ItemKind};

use crate::elision::Elision;
use crate::errors::lifetimes as errors;
use crate::owners::Lowerer;
use crate::returned_values::returned_values;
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
            Elision::ImplHeader | Elision::AsyncInput => {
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

    /// A borrow of a variable must become the value itself. Any other `&str` is often a literal.
    fn borrow_from_nothing(&self, gap: Span) -> Suggestion {
        let start = text_at(self.cx, gap.part(0, "&str".len()));
        let is_unsized = matches!(start.as_str(), "&str" | "&dyn") || start.starts_with("&[");
        let values = returned_values(self.krate, gap);
        let removals: Vec<Edit> = values.iter().filter_map(|it| self.remove_borrow(it)).collect();
        if removals.is_empty() {
            let is_borrow = |value: &&ast::Expr| matches!(value.kind, ExprKind::Borrow(..));
            let borrows_constants = !values.is_empty() && values.iter().all(is_borrow);
            let is_likely = borrows_constants || is_unsized || !start.starts_with('&');
            let edit = is_likely.then(|| add_lifetime_argument(self.cx, gap, "'static"));
            return errors::borrow_for_ever(edit);
        }
        // Which type owns a `str` or a slice depends on the variable, and types are not known yet.
        if is_unsized || !start.starts_with('&') || removals.len() < values.len() {
            return errors::return_owned(Vec::new());
        }

        let length = if start == "&mut" { "&mut ".len() } else { "&".len() };
        let mut edits = vec![Edit::remove(gap.part(0, length))];
        edits.extend(removals);
        errors::return_owned(edits)
    }

    /// `&name` to `name`, unless it is a literal or a constant that is borrowed.
    fn remove_borrow(&self, value: &ast::Expr) -> Option<Edit> {
        let ExprKind::Borrow(_, place) = &value.kind else { return None };
        let is_constant = text_at(self.cx, place.span).starts_with(char::is_uppercase)
            && matches!(place.kind, ExprKind::Path(_));
        if is_constant || matches!(place.kind, ExprKind::Literal(_) | ExprKind::Array(_)) {
            return None;
        }
        Some(Edit::prefix(value.span, place.span.source_call_site(), ""))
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
