//! Mends the use of a value whose type lacks a trait.
//!
//! ```text
//! for c in text           =>      for c in text.chars()
//! text.contains(word)     =>      text.contains(&word)
//! list[position]          =>      list[position as usize]
//! let rest = list[1..];   =>      let rest = &list[1..];
//! ```
//!
//! To give the type the trait is the work of [`traits::suggestions`].

use base::{Edit, HirId, Suggestion};
use hir::editing::{Declarer, is_from_library};
use hir::{Desugaring, Expr, ExprKind, HirLookups, LangItem, UnOp};
use traits::{Certainty, Goal, Obligation};
use types::*;

use super::{behind_references, is_string};
use crate::checker::Checker;
use crate::errors::help;

impl Checker<'_> {
    /// The way to meet an obligation that has failed, and is blamed on the node `at`.
    pub fn mend_obligation(&mut self, failed: &Obligation, at: HirId) -> Option<Suggestion> {
        // An associated type may be the wrong one though its trait is implemented.
        let goal = self.infer.resolve(failed.goal).needed_trait(self.cx)?;
        let is_implemented = matches!(failed.goal, Goal::Projection(..)) && self.may_hold(goal);
        if goal.has_error() || is_implemented {
            return None;
        }
        if self.cx.is_lang_item(goal.def, LangItem::Sized) {
            return self.keep_behind_reference(goal.self_ty(), at);
        }
        let call = || self.written().parent(self.receiver_of(at)?);
        let Some(expr) = self.written().expression(at).or_else(call) else {
            return self.supply_trait(goal);
        };
        if self.cx.lang_item(LangItem::FromResidual).parent() == Some(goal.def) {
            return self.mend_question_mark(goal, expr);
        }
        if self.written().source(expr.id).desugaring == Some(Desugaring::Await) {
            return self.mend_await(expr, goal.self_ty());
        }

        let is_of_operator = failed.parent.is_none()
            && self
                .results
                .resolutions
                .get(at)
                .is_some_and(|(method, _)| method.parent() == Some(goal.def));
        match &expr.kind {
            ExprKind::Binary(..) | ExprKind::AssignOp(..) if is_of_operator => {
                self.mend_operator(expr, goal)
            }
            ExprKind::Unary(UnOp::Neg, _) if is_of_operator => {
                self.mend_negation(expr, goal.self_ty())
            }
            _ => self
                .adapt_value(failed, goal, expr)
                .or_else(|| self.supply_trait(goal))
                .or_else(|| self.show_with_debug(goal, expr))
                .or_else(|| self.repeat_without_copy(expr)),
        }
    }

    pub(super) fn supply_trait(&mut self, goal: TraitRef) -> Option<Suggestion> {
        traits::suggestions::supply_trait(&mut self.infer, self.owner, goal)
    }

    /// `[String::new(); 3]`, where `element` cannot be copied.
    fn repeat_without_copy(&self, element: &Expr) -> Option<Suggestion> {
        let written = self.written();
        let array = written.parent(element).filter(|it| matches!(it.kind, ExprKind::Repeat(..)))?;
        written.prefix(array, "vec!").map(help::repeat_by_cloning)
    }

    /// Changes the value, so that it is of a type which has the trait.
    fn adapt_value(
        &mut self,
        failed: &Obligation,
        goal: TraitRef,
        at: &Expr,
    ) -> Option<Suggestion> {
        // The bound that the program asks for is the one at the top of the failed proof.
        let top = failed.ancestors().last().unwrap_or(failed);
        let asked = self.infer.resolve(top.goal).needed_trait(self.cx)?;
        let written = self.written();

        if is_from_library(goal.def, "SliceIndex") {
            return self.mend_index(at, goal.self_ty());
        }
        if asked.args.types().any(Ty::is_unit)
            && let Some(fix) = self.keep_value_of_closure(at)
        {
            return Some(fix);
        }
        let ty = asked.self_ty();
        let value = self.value_of_type(at, ty)?;
        if let TyKind::Closure(..) | TyKind::FnDef(..) = ty.kind() {
            return self.adapt_function(value, ty, asked);
        }
        let has_the_trait = |this: &mut Self, output: Ty| {
            let args = [output.into()].into_iter().chain(asked.args.iter().skip(1));
            this.may_hold(TraitRef { def: asked.def, args: args.collect() })
        };
        if let Some(fix) = self.add_await(value, ty, has_the_trait) {
            return Some(fix);
        }
        if self.cx.lang_item(LangItem::Branch).parent() == Some(asked.def) {
            let whole = written.ancestors(value).find_map(|outer| written.span(outer))?;
            return Some(help::remove_question_mark(Edit::suffix(whole, written.span(value)?, "")));
        }
        if self.cx.is_lang_item(asked.def, LangItem::IntoIterator) {
            return self.make_iterable(value, ty);
        }
        self.change_indirection(value, asked)
    }

    /// `at` itself, or the one of its operands that has the type `ty`.
    fn value_of_type<'e>(&self, at: &'e Expr, ty: Ty) -> Option<&'e Expr>
    where
        Self: 'e,
    {
        let written = self.written();
        let has_it =
            |expr: &&Expr| self.type_so_far(expr.id) == Some(ty) && written.span(expr).is_some();
        if let Some(found) = [at].into_iter().chain(at.children()).find(has_it) {
            return Some(found);
        }

        // `println!` blames code of its own, which it has given the place of the argument.
        let place = written.source(at.id).span;
        let mut found = None;
        self.body.value.walk(&mut |expr| {
            if has_it(&expr)
                && written
                    .span(expr)
                    .is_some_and(|it| (it.start, it.end) == (place.start, place.end))
            {
                found = Some(expr);
            }
        });
        found
    }

    /// Whether `asked` would hold of `ty`, in place of the type that it is asked of.
    pub(super) fn would_hold(&mut self, asked: TraitRef, ty: Ty) -> bool {
        let args = [ty.into()].into_iter().chain(asked.args.iter().skip(1)).collect();
        self.infer.evaluate_trait(TraitRef { args, ..asked }) != Certainty::No
    }

    /// One `&` more, or one less.
    fn change_indirection(&mut self, value: &Expr, asked: TraitRef) -> Option<Suggestion> {
        let ty = asked.self_ty();
        let written = self.written();
        // Every reference is `Copy` and `Clone`, which is no help to one who wants the value to be.
        if ["Copy", "Clone", "Send", "Sync"].iter().any(|name| is_from_library(asked.def, name)) {
            return None;
        }
        if let Some(pointee) = ty
            .pointee()
            .filter(|&pointee| !pointee.is_never_sized() && self.would_hold(asked, pointee))
        {
            return match &value.kind {
                ExprKind::AddrOf { place, .. } => {
                    written.replace_prefix(value, place, "").map(help::remove_borrow)
                }
                _ if self.surely_has(pointee, LangItem::Copy) => {
                    written.prefix(value, "*").map(help::dereference)
                }
                _ => written.postfix(value, ".clone()").map(help::clone),
            };
        }
        if self.would_hold(asked, ty.reference(Mutability::Not)) {
            written.prefix(value, "&").map(help::borrow)
        } else if self.would_hold(asked, ty.reference(Mutability::Mut)) {
            written.prefix(value, "&mut ").map(help::borrow_mutably)
        } else {
            None
        }
    }

    /// `value` is given to a `for`, or to something else that iterates.
    fn make_iterable(&mut self, value: &Expr, ty: Ty) -> Option<Suggestion> {
        let written = self.written();
        let pointee = behind_references(ty);
        if pointee.kind() == TyKind::Str || is_string(pointee) {
            return written.postfix(value, ".chars()").map(help::iterate_characters);
        }
        if ty.is_integral() {
            return written.wrap(value, "0..", "").map(help::count_up_to);
        }
        let into_iterator = TraitRef::new(self.cx.lang_item(LangItem::IntoIterator), [ty]);
        if let Some(fix) = self.change_indirection(value, into_iterator) {
            return Some(fix);
        }
        let has_iter = self.offers_method(ty, "iter", value.id);
        written.postfix(value, ".iter()").filter(|_| has_iter).map(help::iterate)
    }

    /// `at` indexes with a `ty`, or is a call of `get`.
    fn mend_index(&mut self, at: &Expr, ty: Ty) -> Option<Suggestion> {
        let index = if let ExprKind::Index(_, index) = &at.kind { index } else { at };
        let written = self.written();
        if let ExprKind::Index(text, _) = &at.kind
            && ty.is_integral()
            && self
                .type_so_far(text.id)
                .map(behind_references)
                .is_some_and(|it| it.kind() == TyKind::Str || is_string(it))
        {
            let call = format!(".chars().nth({}).unwrap()", written.text(index)?);
            return Some(help::take_character(Edit::suffix(
                written.span(at)?,
                written.span(text)?,
                call,
            )));
        }
        if self.type_so_far(index.id) != Some(ty) {
            None
        } else if ty.pointee().is_some_and(|pointee| self.infer.can_unify(pointee, Ty::usize())) {
            written.prefix(index, "*").map(help::dereference)
        } else if ty.is_integral() || ty.is_float() {
            written.postfix(index, " as usize").map(help::cast_index)
        } else {
            None
        }
    }

    /// `expr` applies `-` or `!` to a `ty`, which lacks it.
    pub fn mend_negation(&self, expr: &Expr, ty: Ty) -> Option<Suggestion> {
        self.count_from_end(expr).or_else(|| {
            let is_minus_one = ty.is_integral() && self.written().text(expr)? == "-1";
            is_minus_one.then(|| help::write_largest(Edit::replace(expr.id, format!("{ty}::MAX"))))
        })
    }

    /// The `-1` of `list[-1]`.
    fn count_from_end(&self, negation: &Expr) -> Option<Suggestion> {
        let written = self.written();
        let ExprKind::Index(list, _) = &written.parent(negation)?.kind else { return None };
        let ExprKind::Unary(UnOp::Neg, distance) = &negation.kind else { return None };
        let length = format!("{}.len() - ", written.text(list)?);
        Some(help::count_from_end(Edit::prefix(
            written.span(negation)?,
            written.span(distance)?,
            length,
        )))
    }

    /// The node `at` would hold a `ty`, which has no size.
    fn keep_behind_reference(&mut self, ty: Ty, at: HirId) -> Option<Suggestion> {
        let written = self.written();
        if let Some(expr) = written.expression(at) {
            let value = self.value_of_type(expr, ty)?;
            return written.prefix(value, "&").map(help::borrow);
        }

        let item = self.cx.item(self.owner);
        let Some(used) = written.pattern(at) else {
            let output = item.as_fn()?.decl.output.id;
            return (at == output).then(|| help::borrow(vec![Edit::before(output, "&")]));
        };
        let edits = match used.declarer {
            Declarer::Parameter(position) => {
                vec![Edit::before(item.as_fn()?.decl.inputs[position].id, "&")]
            }
            Declarer::Let(local) if used.whole.id == at => {
                let mut edits =
                    Vec::from_iter(local.ty.as_ref().map(|ty| Edit::before(ty.id, "&")));
                let init = local.init.as_ref()?;
                if self.type_so_far(init.id)?.pointee().is_none() {
                    edits.extend(written.prefix(init, "&")?);
                }
                edits
            }
            Declarer::Let(_) | Declarer::ClosureParameter | Declarer::Match(_) => return None,
        };
        Some(help::borrow(edits))
    }
}
