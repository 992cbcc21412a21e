//! Operators are calls of trait methods: `a + b` is `Add::add(a, b)`.
//!
//! That holds for integers too, as far as type checking goes. But `{integer}: Add<?R>` has dozens
//! of candidate impls and would decide nothing, so when both sides are numbers they are also
//! unified directly. Writeback then marks such operators as built in.

use base::{DefId, Outcome};
use hir::{BinOp, Expr, HirLookups, LangItem, UnOp};
use traits::Goal;
use types::*;

use crate::autoderef::{TwoPhase, borrow};
use crate::checker::{Checker, Expect};
use crate::errors;
use crate::places::Assignment;

/// Which of its two forms a binary operator is used in.
#[derive(Clone, Copy)]
pub(crate) enum OperatorForm {
    /// `a + b`
    Value,
    /// `a += b`
    Assigning,
}

/// The types of one use of a binary operator.
struct Operands {
    left: Ty,
    right: Ty,
    output: Ty,
}

impl<'a> Checker<'a> {
    pub fn check_unary(&mut self, expr: &Expr, op: UnOp, operand: &'a Expr, expect: Expect) -> Ty {
        let expect = self.expectation_under_unary(expect);
        let ty = self.check_expr(operand, expect);
        let ty = self.loosen_diverging_block(operand, ty);
        let ty = self.known(ty, operand.id);

        let (of_trait, method) =
            if op == UnOp::Neg { (LangItem::Neg, "neg") } else { (LangItem::Not, "not") };
        let trait_ref = TraitRef::new(self.cx.lang_item(of_trait), [ty]);
        if !self.may_hold(trait_ref) {
            return self.error(
                errors::no_unary_operator(op, ty, expr.id).fixes(self.mend_negation(expr, ty)),
            );
        }

        let output = self.use_operator(expr, of_trait, method, trait_ref.args).output;
        // `-1` is an `{integer}` too, though no impl can be chosen for it yet.
        if ty.is_scalar() {
            self.demand(output, ty, expr.id);
        }
        output
    }

    /// In `let n: i8 = -1`, the `1` is an `i8` too. Of any other type, the impl decides.
    fn expectation_under_unary(&mut self, expect: Expect) -> Expect {
        if self.hint(expect).is_some_and(Ty::is_scalar) { expect } else { Expect::Nothing }
    }

    pub fn check_binary(&mut self, expr: &Expr, op: BinOp, left: &'a Expr, right: &'a Expr) -> Ty {
        if op.method().is_none() {
            return self.check_short_circuit(left, right);
        }
        let left_ty = self.new_var();
        self.check_coerced(left, left_ty);
        let operands = self.check_operands(expr, op, OperatorForm::Value, left_ty, right);

        // `a == b` is `PartialEq::eq(&a, &b)`.
        if op.is_comparison() {
            self.adjust(left, vec![borrow(operands.left, Mutability::Not, TwoPhase::No)]);
            self.adjust(right, vec![borrow(operands.right, Mutability::Not, TwoPhase::No)]);
        }
        if let Some(result) = self.unify_builtin_operands(op, &operands, right) {
            self.demand(operands.output, result, expr.id);
        }
        operands.output
    }

    /// `&&` and `||` have no trait. Their right side may be skipped, so `ready || return` goes on.
    fn check_short_circuit(&mut self, left: &'a Expr, right: &'a Expr) -> Ty {
        self.check_coerced(left, Ty::bool());
        let diverges = self.diverges;
        self.check_coerced(right, Ty::bool());
        self.diverges = diverges;
        Ty::bool()
    }

    /// `a += b` is `AddAssign::add_assign(&mut a, b)`.
    pub fn check_assign_op(
        &mut self,
        expr: &Expr,
        op: BinOp,
        place: &'a Expr,
        value: &'a Expr,
    ) -> Ty {
        let place_ty = self.check_assigned_place(place, Assignment::Compound);
        let operands = self.check_operands(expr, op, OperatorForm::Assigning, place_ty, value);
        self.adjust(place, vec![borrow(operands.left, Mutability::Mut, TwoPhase::Allowed)]);
        self.unify_builtin_operands(op, &operands, value);
        Ty::unit()
    }

    /// Requires `Left: Trait<?Right>` *before* the right side is checked. If only one impl fits,
    /// the right side is then coerced to what it wants: that is how `string + &other` works.
    fn check_operands(
        &mut self,
        expr: &Expr,
        op: BinOp,
        form: OperatorForm,
        left_ty: Ty,
        right: &'a Expr,
    ) -> Operands {
        let method = match form {
            OperatorForm::Value => op.method(),
            OperatorForm::Assigning => op.assign_method(),
        };
        let (of_trait, method) = method.expect("the operator has this form");
        let left_ty = self.resolved(left_ty);
        let right_ty = self.new_var();
        let trait_ref = TraitRef::new(self.cx.lang_item(of_trait), [left_ty, right_ty]);

        // An integer has every operator, and dozens of impls of some to look through.
        let has_operator = left_ty.is_integral() || self.may_hold(trait_ref);
        self.results.has_errors |= !has_operator;
        let output = if has_operator {
            self.use_operator(expr, of_trait, method, trait_ref.args).output
        } else {
            Ty::error()
        };

        self.solve();
        self.check_coerced(right, right_ty);
        // What would mend it depends on both sides.
        if !has_operator {
            let fix = self.mend_operator(expr, trait_ref);
            self.error(errors::no_binary_operator(op, form, trait_ref, expr.id).fixes(fix));
        }
        Operands { left: self.infer.resolve(left_ty), right: self.resolved(right_ty), output }
    }

    /// If the operator is one that the machine has for these operands, or for what they refer to,
    /// unifies them as it demands and returns its result.
    fn unify_builtin_operands(&mut self, op: BinOp, operands: &Operands, at: &Expr) -> Option<Ty> {
        let left = self.behind_shared_reference(operands.left);
        let right = self.behind_shared_reference(operands.right);
        let both = |test: fn(Ty) -> bool| test(left) && test(right);

        // The two sides of a shift need not have one type.
        if matches!(op, BinOp::Shl | BinOp::Shr) {
            return both(Ty::is_integral).then_some(left);
        }
        let is_builtin = if op.is_comparison() {
            both(Ty::is_scalar)
        } else if matches!(op, BinOp::BitAnd | BinOp::BitOr | BinOp::BitXor) {
            both(Ty::is_integral) || both(|ty| ty == Ty::bool())
        } else {
            both(Ty::is_integral) || both(Ty::is_float)
        };
        if !is_builtin {
            return None;
        }

        self.demand(right, left, at.id);
        Some(if op.is_comparison() { Ty::bool() } else { left })
    }

    fn behind_shared_reference(&self, ty: Ty) -> Ty {
        let ty = self.infer.resolve(ty);
        if let TyKind::Ref(_, Mutability::Not, pointee) = ty.kind() { pointee } else { ty }
    }

    /// Makes `expr` a call of an operator's method, and returns that method's signature.
    pub fn use_operator(
        &mut self,
        expr: &Expr,
        of_trait: LangItem,
        method: &str,
        trait_args: GenericArgs,
    ) -> FnSig {
        let trait_ref = TraitRef { def: self.cx.lang_item(of_trait), args: trait_args };
        let method = self.cx.lang_member(of_trait, method);
        let args = traits::member_args(self.cx, method, trait_args, &[]);
        self.infer.require(Goal::Trait(trait_ref), &expr.id.into());
        self.results.resolutions.insert(expr.id, (method, args));
        self.explain_operator(expr, trait_ref, method);
        self.normalize(self.cx.fn_sig(method).substitute(args), expr.id)
    }

    /// The last word counts, since a write turns `index` into `index_mut`.
    pub fn explain_operator(&mut self, expr: &Expr, trait_ref: TraitRef, method: DefId) {
        self.infer.explain_anew(expr.id, Outcome::Applied, move |infer| {
            let trait_ref = infer.resolve(trait_ref);
            let ty = trait_ref.self_ty();
            let name = trait_ref.trait_name();
            let is_settled = !trait_ref.has_infer() && !trait_ref.has_error();
            if is_settled && !infer.cx.holds(infer.env, trait_ref.into()) {
                return format!("this operator needs `{trait_ref}`, which does not hold");
            }

            let is_built_in = trait_ref.args.types().all(Ty::is_scalar);
            let remark = if is_built_in { ", which is built in" } else { "" };
            format!("this is `<{ty} as {name}>::{}`{remark}", method.name())
        });
    }
}
