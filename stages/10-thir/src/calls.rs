//! Writes out the calls and the borrows that the source only implies.
//!
//! ```text
//! text.len()      =>    String::len(&text)
//! a + b           =>    Add::add(a, b)             unless both are scalars
//! map[key]        =>    *Index::index(&map, key)
//! callback(1)     =>    Fn::call(&callback, (1,))
//! ```

use base::{Origin, Part};
use hir::{ExprKind as Hir, HirLookups, ItemKind, LangItem, UnOp};
use types::thir::*;
use types::*;

use crate::expressions::{Lowering, implicit, literal};

pub(crate) fn borrowed(place: Expr, mutability: Mutability) -> Expr {
    let origin = place.origin;
    let ty = place.ty.reference(mutability);
    implicit(origin, ty, ExprKind::Borrow { mutability, two_phase: false, place: Box::new(place) })
}

fn call(origin: Origin, (def, args): (base::DefId, GenericArgs), operands: Vec<Expr>) -> ExprKind {
    let callee = implicit(origin, Ty::new(TyKind::FnDef(def, args)), ExprKind::Function);
    ExprKind::Call(Box::new(callee), operands)
}

/// `*method(operands)`, where the method borrows from its first operand.
fn place_from_call(
    origin: Origin,
    ty: Ty,
    method: (base::DefId, GenericArgs),
    operands: Vec<Expr>,
) -> ExprKind {
    let TyKind::Ref(_, mutability, _) = operands[0].ty.kind() else {
        base::bug!("an overloaded place should borrow its base")
    };
    let reference = implicit(origin, ty.reference(mutability), call(origin, method, operands));
    ExprKind::Deref(Box::new(reference))
}

/// What is done to the value of a block is blamed on the expression that gives it.
fn last_line(expr: &Expr) -> &Expr {
    if let ExprKind::Block(_, Some(inner)) | ExprKind::Scope(inner) = &expr.kind {
        return last_line(inner);
    }
    expr
}

impl Lowering<'_> {
    pub fn adjusted(&self, inner: Expr, Adjustment { kind, target }: Adjustment) -> Expr {
        let origin = last_line(&inner).origin.node.into();
        let extent = inner.extent;
        let kind = match kind {
            Adjust::NeverToAny => ExprKind::NeverToAny(Box::new(inner)),
            Adjust::Deref => ExprKind::Deref(Box::new(inner)),
            Adjust::RawBorrow(mutability) => ExprKind::RawBorrow(mutability, Box::new(inner)),
            Adjust::Pointer(coercion) => ExprKind::Coerce(coercion, Box::new(inner)),
            Adjust::Borrow { mutability, two_phase } => {
                ExprKind::Borrow { mutability, two_phase, place: Box::new(inner) }
            }
            Adjust::OverloadedDeref(mutability) => {
                self.overloaded_deref(origin, inner, mutability, target)
            }
        };
        Expr { origin, ty: target, extent, kind }
    }

    /// `*Deref::deref(&inner)`, which is a place of type `target`.
    fn overloaded_deref(
        &self,
        origin: Origin,
        inner: Expr,
        mutability: Mutability,
        target: Ty,
    ) -> ExprKind {
        let method = match mutability {
            Mutability::Not => self.cx.lang_member(LangItem::Deref, "deref"),
            Mutability::Mut => self.cx.lang_member(LangItem::DerefMut, "deref_mut"),
        };
        self.cx.journal().applied(origin, || {
            let subject = code_in_words(self.cx, origin.node);
            format!("{subject} goes through `{}`, from `{}` to `{target}`", method.name(), inner.ty)
        });
        let args = self.cx.with_erased_lifetimes(method, GenericArgs::of_types([inner.ty]));
        place_from_call(origin, target, (method, args), vec![borrowed(inner, mutability)])
    }

    /// Type checking has noted a method for whatever is not built in.
    pub fn call_or_operator(&mut self, expr: &hir::Expr, ty: Ty) -> ExprKind {
        let Some(&method @ (def, args)) = self.results.resolutions.get(expr.id) else {
            return self.built_in(expr, ty);
        };
        let origin = expr.id.into();
        // The reason stands under the outermost node that `expr` becomes, which may be no call.
        self.cx.journal().applied(origin, || {
            format!("{} calls `{}`", code_in_words(self.cx, expr.id), item_path(self.cx, def, args))
        });

        // The children of `a += b` are in the order of the built-in one, which takes `b` first.
        let mut operands: Vec<Expr> = if let Hir::AssignOp(_, place, value) = &expr.kind {
            vec![self.expr(place), self.expr(value)]
        } else {
            expr.children().into_iter().map(|operand| self.expr(operand)).collect()
        };
        if let Hir::Index(..) | Hir::Unary(UnOp::Deref, _) = expr.kind {
            return place_from_call(expr.id.part(Part::Operator), ty, method, operands);
        }
        // The `Fn` traits take the callee, and then its arguments as one tuple.
        if let Hir::Call(..) = expr.kind {
            let args = operands.split_off(1);
            let tuple = Ty::tuple(args.iter().map(|arg| arg.ty));
            operands.push(implicit(origin, tuple, ExprKind::Tuple(args)));
        }
        call(origin, method, operands)
    }

    fn built_in(&mut self, expr: &hir::Expr, ty: Ty) -> ExprKind {
        match &expr.kind {
            Hir::Call(callee, args) if self.is_offset_of(callee) => self.offset_of(&args[0]).kind,
            Hir::Call(callee, args) => self.direct_call(callee, args),
            Hir::Index(base, index) => ExprKind::Index(self.boxed(base), self.boxed(index)),
            Hir::Unary(UnOp::Deref, pointer) => ExprKind::Deref(self.boxed(pointer)),
            Hir::Unary(UnOp::Neg, operand) if let Hir::Literal(number) = &operand.kind => {
                literal(number, ty, true)
            }
            Hir::Unary(op, operand) => ExprKind::Unary(*op, self.boxed(operand)),
            Hir::Binary(op, left, right) => {
                ExprKind::Binary(*op, self.boxed(left), self.boxed(right))
            }
            Hir::AssignOp(op, place, value) => {
                ExprKind::AssignOp(*op, self.boxed(place), self.boxed(value))
            }
            _ => base::bug!("a method call should have been resolved"),
        }
    }

    fn is_offset_of(&self, callee: &hir::Expr) -> bool {
        let Some(&(def, _)) = self.results.resolutions.get(callee.id) else { return false };
        def.name() == "offset_of" && self.cx.is_lang_item(def, LangItem::OffsetOf)
    }

    /// The offset of `a.b` is that of `a`, plus that of `b` within `a`.
    fn offset_of(&self, path: &hir::Expr) -> Expr {
        let number = |kind| implicit(path.id, Ty::usize(), kind);
        let Hir::Field(base, _) = &path.kind else { return number(ExprKind::Scalar(0)) };
        let around = GenericArgs::of_types([self.results.type_of(base.id)]);
        let position = number(ExprKind::Scalar(self.field_at(path.id).into()));
        let intrinsic = (self.cx.lang_item(LangItem::OffsetOf), around);
        let within = number(call(path.id.into(), intrinsic, vec![position]));
        number(ExprKind::Binary(hir::BinOp::Add, Box::new(self.offset_of(base)), Box::new(within)))
    }

    /// `Some(1)` is written like a call, but builds the value where it stands.
    fn direct_call(&mut self, callee: &hir::Expr, args: &[hir::Expr]) -> ExprKind {
        let callee = self.expr(callee);
        let args = self.all(args);
        match self.constructed_variant(&callee) {
            Some(variant) => {
                ExprKind::Adt { variant, fields: (0..).zip(args).collect(), base: None }
            }
            None => ExprKind::Call(Box::new(callee), args),
        }
    }

    /// The position of the variant that `callee` is the very name of, if it is one.
    fn constructed_variant(&self, callee: &Expr) -> Option<u32> {
        let (ExprKind::Function, TyKind::FnDef(def, _)) = (&callee.kind, callee.ty.kind()) else {
            return None;
        };
        let owner = self.cx.owner_of(def);
        let is_adt = matches!(self.cx.item(owner).kind, ItemKind::Adt(_));
        is_adt.then(|| self.cx.adt_def(owner).variant_index(def) as u32)
    }
}
