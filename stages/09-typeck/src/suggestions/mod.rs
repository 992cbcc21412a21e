//! Looks for the edit that would mend a type error. It runs only once there is one.
//!
//! ```text
//! greet(name)         expected `&str`, found `String`      =>      greet(&name)
//! ```
//!
//! Each search asks the checker what it would make of the edited code: here, whether a `&String`
//! coerces to a `&str`. That shows that the types would fit, and not that the programmer meant it,
//! or that the borrow checker will agree. So no suggestion from here is marked as certain.

mod annotations;
mod arguments;
mod bounds;
mod casts;
mod closures;
mod conversions;
mod fields;
mod futures;
mod members;
mod operators;
mod patterns;
mod placeholders;
mod results;
mod signature;
mod similar_names;
mod unmet_bounds;
mod wrappers;

use std::rc::Rc;

use base::{DefId, HirId, Suggestion};
use hir::editing::{Written, is_from_library};
use hir::{Desugaring, Expr, ExprKind, HirLookups, LangItem, MatchSource};
use traits::Certainty;
use traits::suggestions::Speller;
use types::*;

use crate::autoderef::Autoderef;
use crate::checker::Checker;

impl<'a> Checker<'a> {
    /// The ways to mend the expression `at`, whose type is `found`. The likeliest comes first.
    pub fn mend_mismatch(&mut self, found: Ty, expected: Ty, at: HirId) -> Vec<Suggestion> {
        let Some(expr) = self.written().expression(at) else {
            let of_pattern = self.mend_pattern(found, expected, at);
            return Vec::from_iter(of_pattern.or_else(|| self.keep_value_of(at, expected)));
        };
        if let ExprKind::Break { value: None, .. } = expr.kind {
            // The `break` may be the one that lowering has given to a `while`.
            let after_loop = || self.continue_after_loop(expr, expected);
            return Vec::from_iter(self.give_a_value(expr, expected).or_else(after_loop));
        }
        // Some mismatches are about a part of the expression's type.
        if self.type_so_far(at) != Some(found) {
            return Vec::new();
        }
        let expr = self.as_written(expr);
        if expected.is_unit() {
            return self.mend_unwanted_value(expr, found);
        }
        let fix = (self.mend_other_operand(expr, found, expected))
            .or_else(|| self.mend_call_around(expr, found, expected))
            .or_else(|| self.convert_with_its_like(self.as_argument(expr), found, expected))
            .or_else(|| self.continue_after_loop(expr, expected))
            .or_else(|| self.change_written_type(expr, found, expected));
        Vec::from_iter(fix)
    }

    /// If `format!` wrote a block, its tail gets the blame, and if `?` or `.await` wrote a `match`,
    /// a part of an arm does. What the programmer wrote gets the edit.
    fn as_written(&self, mut expr: &'a Expr) -> &'a Expr {
        let written = self.written();
        if let Some(whole @ Expr { kind: ExprKind::Match(_, _, MatchSource::QuestionMark), .. }) =
            written.parent(expr)
        {
            return whole;
        }
        if written.source(expr.id).desugaring == Some(Desugaring::Await) {
            let is_whole = |it: &&Expr| written.source(it.id).sugar == Some(Desugaring::Await);
            return written.ancestors(expr).find(is_whole).unwrap_or(expr);
        }
        while written.span(expr).is_none()
            && let Some(parent) = written.parent(expr)
            && matches!(&parent.kind, ExprKind::Block(block) if results::ends_with(block, expr))
        {
            expr = parent;
        }
        expr
    }

    fn written(&self) -> Rc<Written<'a>> {
        let index = || Rc::new(Written::new(self.cx, self.owner, self.body));
        self.written.get_or_init(index).clone()
    }

    fn type_so_far(&self, node: HirId) -> Option<Ty> {
        Some(self.infer.resolve(*self.results.types.get(node)?))
    }

    /// A number whose type is not decided yet is `Copy` whatever it turns out to be.
    fn surely_has(&mut self, ty: Ty, marker: LangItem) -> bool {
        let goal = TraitRef::new(self.cx.lang_item(marker), [ty]);
        let is_number = ty.is_integral() || ty.is_float();
        is_number || self.infer.evaluate_trait(goal) == Certainty::Yes
    }

    /// What one `*` after another would make of a `ty`. A few are enough for any suggestion.
    fn dereferences(&mut self, ty: Ty, at: HirId) -> Vec<Ty> {
        let mut autoderef = Autoderef::new(&self.infer, ty, at);
        let mut reached = Vec::new();
        while reached.len() < 4
            && !autoderef.ty.is_unknown()
            && self.can_be_dereferenced(autoderef.ty)
        {
            // Following a `Deref` leaves obligations, which are not the program's.
            let Some(next) = self
                .infer
                .probe(|infer| autoderef.advance(infer).then(|| infer.resolve(autoderef.ty)))
            else {
                break;
            };
            autoderef.ty = next;
            reached.push(next);
        }
        reached
    }

    fn can_be_dereferenced(&mut self, ty: Ty) -> bool {
        !ty.has_error()
            && self.surely_has(ty, LangItem::Deref)
            && !ty.is_integral()
            && !ty.is_float()
    }

    /// Whether it is safe to look for methods in a `ty`. Where it is not, lookup would report that.
    fn is_known_throughout(&mut self, ty: Ty, at: HirId) -> bool {
        let ty = self.infer.resolve(ty);
        !ty.is_unknown() && !self.dereferences(ty, at).iter().any(|reached| reached.is_unknown())
    }

    fn speller(&self) -> Speller<'a> {
        Speller { cx: self.cx, user: self.owner, gap: None }
    }

    fn library_trait(&self, name: &str) -> Option<DefId> {
        let impls = self.cx.impls_by_trait(DefId::library());
        impls.by_trait.keys().flatten().copied().find(|&def| is_from_library(def, name))
    }

    /// Whether a `from` can be made a `to` with `into`.
    fn converts(&mut self, from: Ty, to: Ty) -> bool {
        self.library_trait("From").is_some_and(|def| self.may_hold(TraitRef::new(def, [to, from])))
    }
}

/// The `T` of a `Vec<T>` or a `Result<T, E>`, given that name.
fn contents(ty: Ty, name: &str) -> Option<Ty> {
    let TyKind::Adt(def, args) = ty.kind() else { return None };
    is_from_library(def, name).then(|| args.type_at(0))
}

fn is_string(ty: Ty) -> bool {
    matches!(ty.kind(), TyKind::Adt(def, _) if is_from_library(def, "String"))
}

fn is_str_reference(ty: Ty) -> bool {
    matches!(ty.kind(), TyKind::Ref(_, _, pointee) if pointee.kind() == TyKind::Str)
}

/// What is inside an `Option` or a `Result`, if all goes well.
fn success_of(ty: Ty) -> Option<Ty> {
    contents(ty, "Option").or(contents(ty, "Result"))
}

fn behind_references(ty: Ty) -> Ty {
    std::iter::successors(Some(ty), |ty| ty.pointee()).last().unwrap_or(ty)
}
