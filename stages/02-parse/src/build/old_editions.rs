//! The actions for syntax that only some editions have.
//!
//! ```text
//! Box<Read + Send>      =>      Box<dyn Read + Send>      before 2021
//! 1...9                 =>      1..=9                     before 2021
//! async fn f() {}                                         from 2018
//! ```
//!
//! The grammar is the same for all editions. Which one applies is asked of the tokens, so that a
//! macro's body keeps the edition of the crate that defines it.

use base::{Edition, Span};
use query::InputQueries;
use syntax::ast::*;

use super::{Builder, UNASSIGNED, missing_dyn, three_dot_range};
use crate::errors::parsed as errors;

impl Builder<'_> {
    fn edition_at(&self, span: Span) -> Edition {
        edition_at(span, self.cx.options().edition)
    }

    /// Bounds that stand for a type with no `dyn` before them. `first` is `None` if it is no bound.
    pub fn bare_object(&self, first: Option<Bound>, rest: Vec<Bound>, span: Span) -> TyKind {
        match first {
            Some(first) if self.edition_at(span) < Edition::E2021 => {
                let first = self.after_old_dyn(&first).unwrap_or(first);
                TyKind::Dyn(std::iter::once(first).chain(rest).collect())
            }
            _ => missing_dyn(span),
        }
    }

    pub fn path_type(&self, path: Path) -> TyKind {
        match self.in_parentheses_after_dyn(&path) {
            Some(bound) => TyKind::Dyn(vec![bound]),
            None => TyKind::Path(path),
        }
    }

    fn after_old_dyn(&self, bound: &Bound) -> Option<Bound> {
        let Bound::Trait(bound) = bound else { return None };
        self.in_parentheses_after_dyn(&bound.path)
    }

    /// In edition 2015 `dyn (x)` may be a call, so `dyn (Trait)` has been read like `Fn(Trait)`.
    fn in_parentheses_after_dyn(&self, path: &Path) -> Option<Bound> {
        let [PathSegment { ident, args: Some(args), .. }] = &path.segments[..] else { return None };
        let GenericArgs::Parenthesized { inputs, output: None, .. } = &**args else { return None };
        let [inside] = &inputs[..] else { return None };
        if ident.name != "dyn" || self.edition_at(ident.span) != Edition::E2015 {
            return None;
        }
        self.type_as_bound(inside.clone())
    }

    /// The `(Trait)` of `(Trait) + Send` is read as a type, until the `+` shows what it is.
    pub fn type_as_bound(&self, ty: Ty) -> Option<Bound> {
        match ty.kind {
            TyKind::Path(path) => Some(self.trait_bound(Vec::new(), false, path)),
            // `for<'a> Trait<'a>`
            TyKind::Dyn(mut bounds) if bounds.len() == 1 => bounds
                .pop()
                .filter(|bound| matches!(bound, Bound::Trait(it) if !it.binder.is_empty())),
            _ => None,
        }
    }

    pub fn trait_bound(&self, binder: Vec<GenericParam>, is_maybe: bool, path: Path) -> Bound {
        Bound::Trait(TraitBound { id: UNASSIGNED, binder, is_maybe, span: path.span, path })
    }

    /// The pattern `start...end`, which starts at the position `left`.
    pub fn old_range(&self, left: usize, start: Box<Expr>, dots: Span, end: Box<Expr>) -> PatKind {
        if self.edition_at(dots) >= Edition::E2021 {
            return three_dot_range(dots);
        }
        let span = start.span.to(end.span);
        let range = PatKind::Range { start: Some(start), end: Some(end), inclusive: true };

        // `&1..=9` is refused as ambiguous, but `&1...9` has always meant `&(1...9)`.
        if ["&", "&&", "mut"].iter().any(|before| self.is_at(left - 1, before)) {
            PatKind::Paren(Pat::new(range, span))
        } else {
            range
        }
    }

    /// `left` is the position at which the header starts.
    pub fn check_async(&self, header: &FnHeader, left: usize) {
        if !header.is_async {
            return;
        }
        let keyword = self.terminals[left + usize::from(header.is_const)].span;
        if self.edition_at(keyword) == Edition::E2015 {
            self.refuse(errors::async_in_2015(keyword));
        }
    }
}
