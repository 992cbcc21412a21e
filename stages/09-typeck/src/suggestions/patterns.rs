//! Mends a pattern that does not fit what it is matched against.
//!
//! ```text
//! match maybe { 1 => .. }             =>      match maybe { Some(1) => .. }
//! match name { "Ada" => .. }          =>      match name.as_str() { "Ada" => .. }
//! fn greet(&name: String)             =>      fn greet(name: &String)
//! Shape::Rect(width)                  =>      Shape::Rect(width, _)
//! ```

use base::{Edit, HirId, Suggestion};
use hir::editing::{Declarer, PatternUse, text_at};
use hir::{Expr, HirLookups, Pat, PatKind};
use types::*;

use super::conversions::Misfit;
use super::{behind_references, contents, is_str_reference, is_string, success_of};
use crate::checker::Checker;
use crate::errors::help;

impl<'a> Checker<'a> {
    /// The pattern `at` is for a `found`, and meets an `expected`.
    pub(super) fn mend_pattern(
        &mut self,
        found: Ty,
        expected: Ty,
        at: HirId,
    ) -> Option<Suggestion> {
        let written = self.written();
        let used = written.pattern(at)?;
        if let PatKind::Ref(mutability, inner) = &used.pat.kind {
            return self.remove_reference(used, *mutability, inner);
        }

        let expected = behind_references(expected);
        if let PatKind::Value(literal) = &used.pat.kind {
            let expected = if expected.kind() == TyKind::Str { Ty::str_ref() } else { expected };
            if let Some(fix) = self.respell_literal(Misfit { expr: literal, found, expected }) {
                return Some(fix);
            }
        }

        let is_text = |ty: Ty| is_string(behind_references(ty));
        if is_str_reference(found) && is_string(expected) {
            let matched = self.matched_by(used.whole.id)?;
            let ty = self.type_so_far(matched.id)?;
            let view = if is_text(ty) {
                ".as_str()"
            } else {
                success_of(ty).filter(|&it| is_text(it)).map(|_| ".as_deref()")?
            };
            return written.postfix(matched, view).map(help::match_as_str);
        }

        if let Some(inside) = success_of(expected) {
            let name = if contents(expected, "Option").is_some() { "Some" } else { "Ok" };
            if success_of(found).is_some() && !self.infer.can_unify(inside, found) {
                return self.swap_option_and_result(used.pat, name);
            }
            if self.infer.can_unify(behind_references(inside), behind_references(found)) {
                return Some(help::wrap(name, Edit::around(at, &format!("{name}("), ")")));
            }
        }

        let matched = self.matched_by(at)?;
        let ty = self.type_so_far(matched.id)?;
        if self
            .dereferences(ty, matched.id)
            .into_iter()
            .any(|reached| self.infer.can_unify(reached, found))
        {
            let stars = if ty.pointee().is_some() {
                "&**"
            } else if self.cx.boxed_ty(ty).is_some() {
                "*"
            } else {
                "&*"
            };
            return written.prefix(matched, stars).map(help::dereference);
        }
        self.reach_inside(matched, ty, |this, inner| this.infer.can_unify(inner, found))
    }

    /// What is matched against the pattern `at`, unless that is only a part of a pattern.
    fn matched_by(&self, at: HirId) -> Option<&'a Expr> {
        let PatternUse { whole, declarer, .. } = self.written().pattern(at)?;
        let is_alternative =
            matches!(&whole.kind, PatKind::Or(all) if all.iter().any(|it| it.id == at));
        match declarer {
            _ if whole.id != at && !is_alternative => None,
            Declarer::Match(matched) => Some(matched),
            Declarer::Let(local) => local.init.as_ref(),
            Declarer::Parameter(_) | Declarer::ClosureParameter => None,
        }
    }

    /// The pattern `&inner` meets something that is no such reference.
    fn remove_reference(
        &self,
        used: PatternUse,
        mutability: Mutability,
        inner: &Pat,
    ) -> Option<Suggestion> {
        let removal = Edit::prefix(used.pat.id, inner.id, "");
        if let Declarer::Parameter(position) = used.declarer
            && let ty = &self.cx.item(self.owner).as_fn()?.decl.inputs[position]
            && !matches!(ty.kind, hir::TyKind::Ref(..))
        {
            let reference = if mutability == Mutability::Mut { "&mut " } else { "&" };
            return Some(help::move_reference_to_type([removal, Edit::before(ty.id, reference)]));
        }
        Some(help::remove_reference_pattern(removal))
    }

    /// `pat` names a variant of the one, and the value is of the other, whose `success` is this.
    fn swap_option_and_result(&self, pat: &Pat, success: &str) -> Option<Suggestion> {
        let span = self.cx.span_of(pat.id.into())?;
        let text = text_at(self.cx, span);
        let name = text.split('(').next()?;
        match (name, success) {
            ("Some", "Ok") | ("Ok", "Some") => {
                Some(Suggestion::other_name(span.part(0, name.len()), success))
            }
            ("None", "Ok") => Some(Suggestion::other_name(span, "Err(_)")),
            ("Err", "Some") => Some(Suggestion::other_name(span, "None")),
            _ => None,
        }
    }

    /// The slice pattern `at` meets a `ty`, which is no array or slice.
    pub fn match_as_slice(&self, at: HirId, ty: Ty) -> Option<Suggestion> {
        contents(ty, "Vec")?;
        self.written().postfix(self.matched_by(at)?, ".as_slice()").map(help::match_as_slice)
    }

    /// `pat` is `Path(..)`, and has another number of elements than there are `fields`.
    pub fn mend_element_count(&self, pat: &Pat, fields: List<Ty>) -> Option<Suggestion> {
        let PatKind::TupleStruct { elements, rest: None, .. } = &pat.kind else { return None };
        if let Some(lacking) = fields.len().checked_sub(elements.len()) {
            return self
                .list_more_fields(pat.id, &vec!["_"; lacking].join(", "))
                .map(help::ignore_fields);
        }
        let [only] = self.infer.resolve(fields)[..] else { return None };
        let is_tuple = matches!(only.kind(), TyKind::Tuple(parts) if parts.len() == elements.len());
        let edits =
            vec![Edit::before(elements.first()?.id, "("), Edit::after(elements.last()?.id, ")")];
        is_tuple.then(|| help::make_tuple(edits))
    }

    /// `pat` is `Path(..)`, but `variant` has named fields, or none.
    pub fn reshape_pattern(&self, pat: &Pat, variant: &VariantDef) -> Option<Suggestion> {
        let PatKind::TupleStruct { elements, .. } = &pat.kind else { return None };
        let span = self.cx.span_of(pat.id.into())?;
        let path = span.part(0, text_at(self.cx, span).find('(')?);
        if variant.shape == VariantShape::Unit {
            return Some(help::remove_call(Edit::suffix(span, path, "")));
        }

        let mut fields = Vec::new();
        for (field, element) in variant.fields.iter().zip(elements) {
            let text = text_at(self.cx, self.cx.span_of(element.id.into())?);
            fields.push(if field.name == text.as_str() {
                text
            } else {
                format!("{}: {text}", field.name)
            });
        }
        if fields.len() < variant.fields.len() {
            fields.push("..".to_owned());
        }
        Some(help::match_fields(Edit::suffix(span, path, format!(" {{ {} }}", fields.join(", ")))))
    }
}
