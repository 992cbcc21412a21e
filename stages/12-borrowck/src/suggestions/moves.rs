//! Keeps a value from being moved, or has a closure move it.

use base::{Applicability, Edit, HirId, Part, Span, Suggestion};
use hir::editing::{Declarer, is_from_library, text_at};
use hir::{Expr, ExprKind, HirLookups, LangItem, UnOp};
use traits::InferCx;
use traits::suggestions::supply_trait;
use types::*;

use super::Source;
use super::mutability::argument_of;
use crate::errors::help;

impl Source<'_> {
    /// A `ty` is moved at the node `at`, and must stay where it is.
    pub fn avoid_move(&self, at: HirId, ty: Ty) -> Option<Suggestion> {
        let Some(expr) = self.written.expression(at) else { return self.bind_by_reference(at) };
        let ty = ty.erase_all_regions();
        if let Some(fix) = self.remove_reference_pattern(expr) {
            return Some(fix);
        }
        // A pattern moves a part of what it is matched against.
        if expr.is_place() && self.is_matched(expr) {
            if let ExprKind::Unary(UnOp::Deref, pointer) = &expr.kind
                && self.results.type_of(pointer.id).pointee().is_some()
            {
                return self
                    .written
                    .replace_prefix(expr, pointer, "")
                    .map(help::match_by_reference);
            }
            return self.written.prefix(expr, "&").map(help::match_by_reference);
        }
        if self.is_awaited(expr) {
            return Some(help::await_once());
        }
        if let ExprKind::Closure(_) = expr.kind {
            return self.clone_for_closure(expr, ty);
        }
        // A method that takes `self` is called through a reference.
        if self.results.type_of(at).erase_all_regions().pointee() == Some(ty) && self.can_clone(ty)
        {
            return self.written.postfix(expr, ".clone()").map(help::clone);
        }
        if !expr.is_place() || self.results.type_of(at).erase_all_regions() != ty {
            return None;
        }
        if self.is_stored_beside_its_borrow(expr) {
            return None;
        }
        if self.is_iterated(expr) && self.can_iterate_by_reference(ty) {
            return self.written.prefix(expr, "&").map(help::iterate_by_reference);
        }
        if self.can_clone(ty) {
            return self.clone_in_place(expr);
        }
        self.leave_in_place(expr, ty).or_else(|| self.make_clonable(expr, ty))
    }

    /// Keeps each of several moves of a `ty` from happening.
    pub fn avoid_moves(
        &self,
        moves: impl IntoIterator<Item = HirId>,
        ty: Ty,
    ) -> Option<Suggestion> {
        let mut each = moves.into_iter().map(|at| self.avoid_move(at, ty));
        let mut all = each.next()??;
        for fix in each {
            let edits = fix?.edits.into_iter().filter(|edit| !all.edits.contains(edit));
            all.edits.extend(edits.collect::<Vec<_>>());
        }
        Some(all)
    }

    fn can_clone(&self, ty: Ty) -> bool {
        self.cx.implements(self.cx.typing_env(self.owner), ty, LangItem::Clone)
    }

    /// The ways that need no clone.
    fn leave_in_place(&self, expr: &Expr, ty: Ty) -> Option<Suggestion> {
        let is_option = matches!(ty.kind(), TyKind::Adt(def, _) if is_from_library(def, "Option"));
        if let ExprKind::MethodCall { receiver, method, .. } = &self.written.parent(expr)?.kind
            && receiver.id == expr.id
        {
            if method.name == "into_iter" {
                return Some(Suggestion::other_name(method.id.part(Part::Name), "iter"));
            }
            return self
                .written
                .postfix(expr, ".as_ref()")
                .filter(|_| is_option)
                .map(help::borrow_contents);
        }
        if is_option && self.is_behind_mutable_reference(expr) {
            return self.written.postfix(expr, ".take()").map(help::take);
        }

        let is_its_variable = |pat: &hir::Pat| matches!(self.written.pattern(pat.id).map(|it| it.declarer), Some(Declarer::Let(local)) if local.ty.is_none() && local.init.as_ref().is_some_and(|init| init.id == expr.id));
        let is_generic = matches!(ty.kind(), TyKind::Param(_));
        if is_generic || !self.written.patterns().any(is_its_variable) {
            return None;
        }
        self.written.prefix(expr, "&").map(help::borrow_instead)
    }

    fn is_behind_mutable_reference(&self, place: &Expr) -> bool {
        let ExprKind::Field(base, _) = &place.kind else { return false };
        matches!(self.results.type_of(base.id).kind(), TyKind::Ref(_, Mutability::Mut, _))
    }

    /// A derive or a bound, and then the clone.
    fn make_clonable(&self, expr: &Expr, ty: Ty) -> Option<Suggestion> {
        let mut infer = InferCx::new(self.cx, self.cx.typing_env(self.owner));
        let element = if let TyKind::Adt(def, args) = ty.kind()
            && !self.cx.is_local(def)
        {
            args.types().next()?
        } else {
            ty
        };
        let goal = TraitRef::new(self.cx.lang_item(LangItem::Clone), [element]);
        let supply = supply_trait(&mut infer, self.owner, goal)?;
        Some(help::make_clonable(supply, self.clone_in_place(expr)?.edits))
    }

    /// `move || name` to `{ let name = name.clone(); move || name }`.
    fn clone_for_closure(&self, closure: &Expr, ty: Ty) -> Option<Suggestion> {
        let whole = self.written.span(closure)?;
        let mut moved = None;
        closure.walk(&mut |expr| {
            let Some(variable) = expr.as_variable() else { return };
            let declared = self.written.source(variable);
            if !whole.contains(declared.span)
                && self.results.type_of(expr.id).erase_all_regions() == ty
            {
                moved = moved.or(declared.focus);
            }
        });
        let name = text_at(self.cx, moved.filter(|_| self.can_clone(ty))?);
        self.written
            .wrap(closure, &format!("{{ let {name} = {name}.clone(); "), " }")
            .map(|edits| help::clone_for_closure(self.closure_in_words(closure.id), edits))
    }

    /// `for &name in names` to `for name in names`, given what the pattern is matched against.
    fn remove_reference_pattern(&self, matched: &Expr) -> Option<Suggestion> {
        let is_its = |pat: &hir::Pat| matches!(self.written.pattern(pat.id).map(|it| it.declarer), Some(Declarer::Match(it)) if it.id == matched.id);
        let mut edits = Vec::new();
        for pat in self.written.patterns().filter(|pat| is_its(pat)) {
            if let hir::PatKind::Ref(_, inner) = &pat.kind {
                edits.push(Edit::prefix(pat.id, inner.id, ""));
            }
        }
        edits.sort_by_key(|edit| self.cx.span_of(edit.from.anchor()).map(|span| span.start));
        (!edits.is_empty()).then(|| help::keep_reference(edits))
    }

    fn clone_in_place(&self, expr: &Expr) -> Option<Suggestion> {
        // A method call looks through the reference by itself.
        if let ExprKind::Unary(UnOp::Deref, pointer) = &expr.kind
            && let TyKind::Ref(..) = self.results.type_of(pointer.id).kind()
        {
            let mut edits = self.written.replace_prefix(expr, pointer, "")?;
            edits.extend(self.written.postfix(pointer, ".clone()")?);
            return Some(help::clone(edits));
        }
        self.written.postfix(expr, ".clone()").map(help::clone)
    }

    /// `if let Some(text) = name` to `if let Some(ref text) = name`.
    fn bind_by_reference(&self, variable: HirId) -> Option<Suggestion> {
        let [declaration] = self.written.declarations(variable) else { return None };
        let name = self.written.name(declaration);
        let is_bare = self.written.source(variable).span == name;
        if !is_bare || declaration.whole.id == variable {
            return None;
        }
        if let hir::PatKind::Ref(_, inner) = &declaration.whole.kind
            && inner.id == variable
        {
            return Some(help::keep_reference(vec![Edit::prefix(
                declaration.whole.id,
                variable,
                "",
            )]));
        }
        let (Declarer::Match(_) | Declarer::Let(_)) = declaration.declarer else { return None };
        Some(help::bind_by_reference(Edit::before(name, "ref ")))
    }

    fn is_matched(&self, expr: &Expr) -> bool {
        self.written.parent(expr).is_some_and(|parent| {
            matches!(&parent.kind, ExprKind::Match(matched, ..) | ExprKind::Let(_, matched) if matched.id == expr.id)
        })
    }

    fn is_awaited(&self, expr: &Expr) -> bool {
        self.written.parent(expr).and_then(|call| argument_of(call, LangItem::IntoFuture)).is_some()
    }

    fn is_iterated(&self, expr: &Expr) -> bool {
        self.written.parent(expr).and_then(|call| argument_of(call, LangItem::IntoIter)).is_some()
    }

    fn can_iterate_by_reference(&self, ty: Ty) -> bool {
        let reference = ty.reference(Mutability::Not);
        self.cx.implements(self.cx.typing_env(self.owner), reference, LangItem::IntoIterator)
    }

    /// `|| n` to `move || n`. Whatever else uses `n` then loses it, or sees another copy.
    pub fn capture_by_move(&self, closure: HirId) -> Option<(Edit, Applicability)> {
        let expr = self.written.expression(closure)?;
        let span = self.written.span(expr)?;
        let applicability = if self.is_only_user_of_captures(expr, span) {
            Applicability::MachineApplicable
        } else {
            Applicability::MaybeIncorrect
        };
        let text = text_at(self.cx, span);
        let edit = if text.starts_with("async") {
            Edit::after(span.part(0, "async".len()), " move")
        } else if text.starts_with('|') {
            Edit::before(span, "move ")
        } else {
            return None;
        };
        Some((edit, applicability))
    }

    /// Whether `closure`, which is written at `span`, is made once, and has its variables to itself.
    fn is_only_user_of_captures(&self, closure: &Expr, span: Span) -> bool {
        let repeats = |outer: &Expr| {
            matches!(outer.kind, ExprKind::Loop { .. }) || outer.as_callable_closure().is_some()
        };
        let is_inside = |expr: &Expr| self.written.ancestors(expr).any(|it| it.id == closure.id);

        let mut captured = variables_in(closure);
        captured.retain(|&variable| !span.contains(self.written.source(variable).span));
        let is_other_use = |expr: &Expr| {
            expr.as_variable().is_some_and(|it| captured.contains(&it)) && !is_inside(expr)
        };
        !self.written.ancestors(closure).any(repeats)
            && !self.written.expressions().any(is_other_use)
    }

    /// The `text` of `Page { text, title }`, after `let title = &text[..5];`. The borrow would still
    /// be of the original, so a clone would not let the whole outlive that.
    fn is_stored_beside_its_borrow(&self, moved: &Expr) -> bool {
        let (Some(owner), Some(whole)) = (moved.as_variable(), self.written.parent(moved)) else {
            return false;
        };
        if !matches!(whole.kind, ExprKind::Struct { .. } | ExprKind::Tuple(_)) {
            return false;
        }
        let borrows_owner = |part: &Expr| {
            let ty = self.results.type_of(part.id);
            let value = part.as_variable().and_then(|it| self.first_value(it)).unwrap_or(part);
            (ty.has_regions() || ty.has_erased_regions()) && variables_in(value).contains(&owner)
        };
        whole.children().iter().any(|part| part.id != moved.id && borrows_owner(part))
    }

    fn first_value(&self, variable: HirId) -> Option<&Expr> {
        let Declarer::Let(local) = self.written.pattern(variable)?.declarer else { return None };
        local.init.as_ref()
    }
}

fn variables_in(expr: &Expr) -> Vec<HirId> {
    let mut variables = Vec::new();
    expr.walk(&mut |inner| variables.extend(inner.as_variable()));
    variables
}
