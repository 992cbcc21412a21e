//! The walk over expressions, and the simplest kinds of them.

use hir::{Expr, ExprKind, HirLookups, LangItem, Literal};
use types::*;

use crate::checker::{Checker, Expect};

impl<'a> Checker<'a> {
    /// The part of [`Checker::check_expr`] that is not about divergence.
    pub fn check_and_record(&mut self, expr: &'a Expr, expect: Expect) -> Ty {
        let outer = self.infer.decide_as(traits::Decider::Code(expr.id));
        let ty = base::with_stack(|| self.check_kind(expr, expect));
        self.infer.decide_as(outer);
        let ty = self.infer.shallow(ty);
        self.results.has_errors |= ty.has_error();
        self.results.types.insert(expr.id, ty);
        ty
    }

    fn check_kind(&mut self, expr: &'a Expr, expect: Expect) -> Ty {
        match &expr.kind {
            ExprKind::Literal(literal) => self.check_literal(literal, expect, expr.id),
            ExprKind::Path(path) => self.check_path(path, expr.id),
            ExprKind::Tuple(elements) => self.check_tuple(elements, expect),
            ExprKind::Array(elements) => self.check_array(elements, expect),
            ExprKind::Repeat(element, length) => self.check_repeat(element, length, expect),
            ExprKind::Struct { path, fields, base } => {
                self.check_struct(expr, path, fields, base.as_deref(), expect)
            }
            ExprKind::Call(callee, args) => self.check_call(expr, callee, args, expect),
            ExprKind::MethodCall { receiver, method, args, .. } => {
                self.check_method_call(expr, receiver, method, args, expect)
            }
            ExprKind::Field(base, name) => self.check_field(expr, base, *name),
            ExprKind::Index(base, index) => self.check_index(expr, base, index),
            ExprKind::Unary(hir::UnOp::Deref, operand) => self.check_deref(expr, operand),
            ExprKind::Unary(op, operand) => self.check_unary(expr, *op, operand, expect),
            ExprKind::Binary(op, left, right) => self.check_binary(expr, *op, left, right),
            ExprKind::Assign(place, value) => self.check_assign(place, value),
            ExprKind::AssignOp(op, place, value) => self.check_assign_op(expr, *op, place, value),
            ExprKind::AddrOf { raw, mutability, place } => {
                self.check_address_of(*raw, *mutability, place, expect)
            }
            ExprKind::Cast(operand, target) => self.check_cast(expr, operand, target),
            ExprKind::Block(block) => self.check_block(expr, block, expect),
            ExprKind::If { condition, then, otherwise, .. } => {
                self.check_if(expr, condition, then, otherwise.as_deref(), expect)
            }
            ExprKind::Let(pat, scrutinee) => {
                let ty = self.check_scrutinee(scrutinee, &[pat]);
                self.check_pattern(pat, ty);
                Ty::bool()
            }
            ExprKind::Match(scrutinee, arms, _) => self.check_match(scrutinee, arms, expect),
            ExprKind::Loop { body, .. } => self.check_loop(expr, body, expect),
            ExprKind::Break { target, value } => self.check_break(expr, *target, value.as_deref()),
            ExprKind::Continue { .. } => Ty::never(),
            ExprKind::Return(value) => self.check_return(expr, value.as_deref()),
            ExprKind::Closure(block) if block.is_future() => {
                self.check_async_block(expr, block, expect)
            }
            ExprKind::Yield => Ty::unit(),
            ExprKind::TaskContext => Ty::task_context(self.cx),
            ExprKind::Closure(closure) => self.check_closure(expr, closure, expect),
            ExprKind::ConstBlock(_, inner) => {
                // It is a body of its own, so `return` cannot leave the function from there.
                let returns = self.returns.take();
                let ty = self.check_expr(inner, expect);
                self.returns = returns;
                ty
            }
            ExprKind::DropTemps(inner) => self.check_expr(inner, expect),
            ExprKind::Error => Ty::error(),
        }
    }

    fn check_literal(&mut self, literal: &Literal, expect: Expect, at: base::HirId) -> Ty {
        match *literal {
            Literal::Bool(_) => Ty::bool(),
            Literal::Char(_) => Ty::new(TyKind::Char),
            Literal::Str(_) => Ty::str_ref(),
            Literal::ByteStr(ref bytes) => {
                let array = TyKind::Array(Ty::int(IntTy::U8), Const::usize(bytes.len() as u64));
                Ty::new(array).reference(Mutability::Not)
            }
            Literal::CStr(_) => {
                Ty::adt(self.cx.lang_item(LangItem::CStr), []).reference(Mutability::Not)
            }
            Literal::Int(_, Some(suffix)) => Ty::int(suffix),
            Literal::Float(_, Some(suffix)) => Ty::new(TyKind::Float(suffix)),
            Literal::Int(_, None) => self.check_plain_integer(expect, at),
            Literal::Float(_, None) => match self.hint(expect) {
                Some(hint) if matches!(hint.kind(), TyKind::Float(_)) => hint,
                Some(_) | None => self.new_number_var(InferKind::Float, at),
            },
        }
    }

    /// An integer with no suffix takes the type that is expected, or else waits for a use to decide.
    fn check_plain_integer(&mut self, expect: Expect, at: base::HirId) -> Ty {
        match self.hint(expect).map(Ty::kind) {
            Some(TyKind::Int(int)) => Ty::int(int),
            // `65 as char`, and `0 as *const u8`.
            Some(TyKind::Char) => Ty::int(IntTy::U8),
            Some(TyKind::RawPtr(..)) => Ty::usize(),
            Some(_) | None => self.new_number_var(InferKind::Int, at),
        }
    }

    fn new_number_var(&mut self, kind: InferKind, at: base::HirId) -> Ty {
        let var = self.infer.new_var(kind);
        self.defaultable.push((var, at));
        var
    }

    fn check_tuple(&mut self, elements: &'a [Expr], expect: Expect) -> Ty {
        // If a tuple of this length is expected, each element is coerced to its part of that.
        if let Some(expected) = self.hint(expect)
            && let TyKind::Tuple(parts) = expected.kind()
            && parts.len() == elements.len()
            && !matches!(expect, Expect::Cast(_))
        {
            for (element, part) in elements.iter().zip(parts) {
                self.check_coerced(element, part);
            }
            return expected;
        }

        Ty::tuple(elements.iter().map(|element| {
            let ty = self.check_expr(element, Expect::Nothing);
            self.loosen_diverging_block(element, ty)
        }))
    }

    fn expected_element(&mut self, expect: Expect) -> Expect {
        self.hint(expect).and_then(Ty::element).map_or(Expect::Nothing, Expect::Type)
    }

    fn check_array(&mut self, elements: &'a [Expr], expect: Expect) -> Ty {
        let expect = self.expected_element(expect);
        let mut branches = self.new_branches(expect);
        for element in elements {
            let found = self.check_expr(element, Expect::Type(branches.ty));
            self.add_branch(&mut branches, element, found);
        }
        Ty::new(TyKind::Array(branches.ty, Const::usize(elements.len() as u64)))
    }

    fn check_repeat(&mut self, element: &'a Expr, length: &hir::ConstArg, expect: Expect) -> Ty {
        let lowered = self.lower(|lowering| lowering.lower_const(length, Ty::usize()));
        let is_usize = PredicateKind::ConstHasType(lowered, Ty::usize());
        self.infer.require_predicate(Binder(is_usize), &length.id.into());
        let length = lowered.evaluated(self.cx);
        let expect = self.expected_element(expect);
        let ty = self.new_branches(expect).ty;
        self.check_coerced(element, ty);

        // A constant is evaluated afresh for each element. Anything else is copied.
        let is_constant = matches!(element.kind, ExprKind::ConstBlock(..))
            || self.item_named_by(element).is_some_and(|def| self.is_constant(def));
        if !is_constant && length.as_usize().is_none_or(|length| length > 1) {
            self.require_marker(ty, LangItem::Copy, element.id);
        }
        Ty::new(TyKind::Array(ty, length))
    }
}
