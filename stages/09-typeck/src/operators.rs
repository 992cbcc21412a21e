//! Operators are calls of trait methods: `a + b` is `Add::add(a, b)`.
//!
//! That holds for integers too, as far as type checking goes. But `{integer}: Add<?R>` has dozens
//! of candidate impls and would decide nothing, so when both sides are numbers they are also
//! unified directly. Writeback then marks such operators as built in.

use base::{Diagnostic, Outcome, Part};
use hir::{BinOp, Expr, HirLookups, LangItem, UnOp};
use traits::Goal;
use types::*;

use crate::autoderef::borrow;
use crate::checker::{Checker, Expect};

impl<'a> Checker<'a> {
    pub fn check_unary(&mut self, expr: &Expr, op: UnOp, operand: &'a Expr, expect: Expect) -> Ty {
        let expect = match self.hint(expect).filter(|hint| hint.is_integral() || hint.is_float()) {
            Some(_) if matches!(expect, Expect::Cast(_)) => expect,
            hint => hint.map_or(Expect::Nothing, Expect::Hint),
        };
        let ty = self.check_expr(operand, expect);
        let ty = self.loosen_diverging_block(operand, ty);
        let ty = self.known(ty, operand.id);
        let (of_trait, method) =
            if op == UnOp::Neg { (LangItem::Neg, "neg") } else { (LangItem::Not, "not") };
        let trait_ref = TraitRef::new(self.cx.lang_item(of_trait), [ty]);
        if !self.may_hold(trait_ref) {
            let message = format!("`{}` cannot be applied to a `{ty}`", op.as_str());
            return self.error(Diagnostic::coded("E0600", expr.id, message));
        }
        let output = self.use_operator(expr, of_trait, method, trait_ref.args).output;
        if ty.is_scalar() {
            self.demand(output, ty, expr.id);
        }
        output
    }

    pub fn check_binary(&mut self, expr: &Expr, op: BinOp, left: &'a Expr, right: &'a Expr) -> Ty {
        let Some(method) = op.method() else {
            self.check_coerced(left, Ty::bool());
            let diverges = self.diverges;
            self.check_coerced(right, Ty::bool());
            self.diverges = diverges;
            return Ty::bool();
        };
        let left_ty = self.new_var();
        self.check_coerced(left, left_ty);
        let (left_ty, right_ty, output) =
            self.check_operands(expr, op, method, left_ty, right, "E0369");
        if op.is_comparison() {
            self.adjust(left, vec![borrow(left_ty, Mutability::Not, false)]);
            self.adjust(right, vec![borrow(right_ty, Mutability::Not, false)]);
        }
        if let Some(result) = self.unify_builtin_operands(op, left_ty, right_ty, right) {
            self.demand(output, result, expr.id);
        }
        output
    }

    pub fn check_assign_op(
        &mut self,
        expr: &Expr,
        op: BinOp,
        place: &'a Expr,
        value: &'a Expr,
    ) -> Ty {
        let method = op.assign_method().expect("the parser allows only these operators before `=`");
        let place_ty = self.check_assigned_place(place, "E0067");
        let (place_ty, value_ty, _) =
            self.check_operands(expr, op, method, place_ty, value, "E0368");
        self.adjust(place, vec![borrow(place_ty, Mutability::Mut, true)]);
        self.unify_builtin_operands(op, place_ty, value_ty, value);
        Ty::unit()
    }

    /// Requires `Left: Trait<?Right>` *before* the right side is checked. If only one impl fits,
    /// the right side is then coerced to what it wants: that is how `string + &other` works.
    fn check_operands(
        &mut self,
        expr: &Expr,
        op: BinOp,
        (of_trait, method): (LangItem, &str),
        left_ty: Ty,
        right: &'a Expr,
        code: &str,
    ) -> (Ty, Ty, Ty) {
        let (left_ty, right_ty) = (self.resolved(left_ty), self.new_var());
        let trait_ref = TraitRef::new(self.cx.lang_item(of_trait), [left_ty, right_ty]);
        // An integer has every operator, and dozens of impls of some to look through.
        let output = if left_ty.is_integral() || self.may_hold(trait_ref) {
            self.use_operator(expr, of_trait, method, trait_ref.args).output
        } else {
            let message = format!("`{}` cannot be applied to a `{left_ty}`", op.as_str());
            let error = Diagnostic::coded(code, expr.id.part(Part::Operator), message);
            self.error(
                error.note(format!("`{left_ty}` does not implement `{}`", trait_ref.def.name())),
            )
        };
        self.solve();
        self.check_coerced(right, right_ty);
        (self.infer.resolve(left_ty), self.resolved(right_ty), output)
    }

    /// If the operator is one that the machine has for these operands, or for what they refer to,
    /// unifies them as it demands and returns its result.
    fn unify_builtin_operands(&mut self, op: BinOp, left: Ty, right: Ty, at: &Expr) -> Option<Ty> {
        let peeled = |ty: Ty| match self.infer.resolve(ty).kind() {
            TyKind::Ref(_, Mutability::Not, pointee) => pointee,
            _ => self.infer.resolve(ty),
        };
        let (left, right) = (peeled(left), peeled(right));
        let both = |test: fn(Ty) -> bool| test(left) && test(right);
        let is_builtin = match op {
            _ if op.is_comparison() => both(Ty::is_scalar),
            BinOp::Shl | BinOp::Shr => return both(Ty::is_integral).then_some(left),
            BinOp::BitAnd | BinOp::BitOr | BinOp::BitXor => {
                both(Ty::is_integral) || both(|ty| ty == Ty::bool())
            }
            _ => both(Ty::is_integral) || both(Ty::is_float),
        };
        if is_builtin {
            self.demand(right, left, at.id);
        }
        is_builtin.then_some(if op.is_comparison() { Ty::bool() } else { left })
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
        self.infer.explain(expr.id, Outcome::Applied, move |infer| {
            let trait_ref = infer.resolve(trait_ref);
            let built_in = if trait_ref.args.types().all(Ty::is_scalar) {
                ", which the machine does itself"
            } else {
                ""
            };
            format!(
                "this is `<{} as {}>::{}`{built_in}",
                trait_ref.self_ty(),
                trait_ref.trait_name(),
                method.name()
            )
        });
        self.normalize(self.cx.fn_sig(method).substitute(args), expr.id)
    }
}
