//! Makes a value of one type into the type that is expected of it.
//!
//! ```text
//! String    for  &str         &name
//! &i32      for  i32          *n
//! &str      for  String       "Ada".to_string()
//! u8        for  Option<u8>   Some(n)
//! ```

use base::{Edit, Suggestion};
use hir::editing::text_at;
use hir::{Expr, ExprKind, HirLookups, LangItem, Literal};
use types::*;

use super::{contents, is_str_reference, is_string};
use crate::checker::Checker;
use crate::errors::help;

/// An expression that has the wrong type.
#[derive(Clone, Copy)]
struct Misfit<'e> {
    expr: &'e Expr,
    found: Ty,
    expected: Ty,
}

impl Checker<'_> {
    /// The smallest changes are tried first.
    pub(super) fn convert(&mut self, expr: &Expr, found: Ty, expected: Ty) -> Option<Suggestion> {
        let misfit = Misfit { expr, found, expected };
        self.respell_literal(misfit)
            .or_else(|| self.change_borrow(misfit))
            .or_else(|| self.add_borrow(misfit))
            .or_else(|| self.leave_reference(misfit))
            .or_else(|| self.convert_number(misfit))
            .or_else(|| self.make_owned(misfit))
            .or_else(|| self.call_function(misfit))
            .or_else(|| self.take_out(misfit))
            .or_else(|| self.put_in(misfit))
    }

    /// `3` for a float, `"a"` for a `char`, or `'a'` for a `&str`.
    fn respell_literal(&self, Misfit { expr, expected, .. }: Misfit) -> Option<Suggestion> {
        let ExprKind::Literal(literal) = &expr.kind else { return None };
        let span = self.written().span(expr)?;
        let is_decimal = text_at(self.cx, span).chars().all(|c| c.is_ascii_digit() || c == '_');
        let respelled = match literal {
            Literal::Int(..) if expected.is_float() && is_decimal => text_at(self.cx, span) + ".0",
            Literal::Char(only) if is_str_reference(expected) => format!("{:?}", only.to_string()),
            Literal::Str(text) if expected.kind() == TyKind::Char => {
                format!("{:?}", text.as_str().parse::<char>().ok()?)
            }
            _ => return None,
        };
        Some(help::respell_literal(expected, Edit::replace(span, respelled)))
    }

    /// There is a `&` already, and it should be `&mut`, or not be there.
    fn change_borrow(&mut self, Misfit { expr, found, expected }: Misfit) -> Option<Suggestion> {
        let ExprKind::AddrOf { raw: false, place, .. } = &expr.kind else { return None };
        let borrowed = found.pointee()?;
        if self.can_coerce(borrowed, expected, expr.id) {
            self.written().replace_prefix(expr, place, "").map(help::remove_borrow)
        } else if self.can_coerce(borrowed.reference(Mutability::Mut), expected, expr.id) {
            self.written().replace_prefix(expr, place, "&mut ").map(help::borrow_mutably)
        } else {
            None
        }
    }

    fn add_borrow(&mut self, Misfit { expr, found, expected }: Misfit) -> Option<Suggestion> {
        let TyKind::Ref(_, mutability, _) = expected.kind() else { return None };
        // A `&mut` of a `&` gives no right to change what is behind both.
        let is_shared = matches!(found.kind(), TyKind::Ref(_, Mutability::Not, _));
        if (is_shared && mutability == Mutability::Mut)
            || !self.can_coerce(found.reference(mutability), expected, expr.id)
        {
            return None;
        }
        // What the function makes or owns dies when it returns.
        let is_part_of_another = matches!(expr.kind, ExprKind::Field(..) | ExprKind::Index(..));
        if self.is_result(expr) && !is_part_of_another {
            return None;
        }
        match mutability {
            Mutability::Not => self.written().prefix(expr, "&").map(help::borrow),
            Mutability::Mut => self.written().prefix(expr, "&mut ").map(help::borrow_mutably),
        }
    }

    /// A `&T` for a `T`, which must be copied or cloned.
    fn leave_reference(&mut self, Misfit { expr, found, expected }: Misfit) -> Option<Suggestion> {
        let TyKind::Ref(_, _, pointee) = found.kind() else { return None };
        if !self.infer.can_unify(pointee, expected) {
            None
        } else if self.surely_has(pointee, LangItem::Copy) {
            self.written().prefix(expr, "*").map(help::dereference)
        } else if self.surely_has(pointee, LangItem::Clone) {
            self.written().postfix(expr, ".clone()").map(help::clone)
        } else if matches!(&expr.kind, ExprKind::MethodCall { method, .. } if method.name == "clone")
        {
            // What was cloned is the reference, since what it refers to cannot be.
            self.supply_trait(TraitRef::new(self.cx.lang_item(LangItem::Clone), [pointee]))
        } else {
            None
        }
    }

    fn convert_number(&mut self, Misfit { expr, found, expected }: Misfit) -> Option<Suggestion> {
        let is_number = |ty: Ty| matches!(ty.kind(), TyKind::Int(_) | TyKind::Float(_));
        if !is_number(found) || !is_number(expected) {
            return None;
        }
        let written = self.written();
        let from = self.library_trait("From")?;
        if self.may_hold(TraitRef::new(from, [expected, found])) {
            written.wrap(expr, &format!("{expected}::from("), ")").map(help::widen_number)
        } else if found.is_integral() && expected.is_integral() {
            let edits = written.wrap(expr, &format!("{expected}::try_from("), ").unwrap()")?;
            Some(help::narrow_number(edits))
        } else {
            // In `n as f64 < x`, the `<` would start generic arguments.
            let is_operand =
                written.parent(expr).is_some_and(|it| matches!(it.kind, ExprKind::Binary(..)));
            let mut edits = written.postfix(expr, &format!(" as {expected}"))?;
            if is_operand {
                edits.insert(0, Edit::before(written.span(expr)?, "("));
                edits.push(Edit::after(written.span(expr)?, ")"));
            }
            Some(help::cast_number(edits))
        }
    }

    /// A `&str` for a `String`, or an array or a slice for a `Vec`.
    fn make_owned(&mut self, Misfit { expr, found, expected }: Misfit) -> Option<Suggestion> {
        if is_str_reference(found) && is_string(expected) {
            let edits = self.written().postfix(expr, ".to_string()")?;
            return Some(help::make_owned(expected, edits));
        }

        let element = found.pointee().unwrap_or(found).element()?;
        let edits = if !self.infer.can_unify(element, contents(expected, "Vec")?) {
            None
        } else if matches!(expr.kind, ExprKind::Array(_)) {
            self.written().prefix(expr, "vec!")
        } else if self.surely_has(element, LangItem::Clone) {
            self.written().postfix(expr, ".to_vec()")
        } else {
            None
        };
        Some(help::make_owned(expected, edits?))
    }

    /// `answer` for `answer()`.
    fn call_function(&mut self, Misfit { expr, found, expected }: Misfit) -> Option<Suggestion> {
        let TyKind::FnDef(..) = found.kind() else { return None };
        let Binder(sig) = self.cx.bound_sig(found)?;
        if !sig.inputs.is_empty() || !self.infer.can_unify(sig.output.erase_all_regions(), expected)
        {
            return None;
        }
        self.written().postfix(expr, "()").map(help::call)
    }

    /// An `Option<T>` or a `Result<T, E>` for a `T`.
    fn take_out(&mut self, Misfit { expr, found, expected }: Misfit) -> Option<Suggestion> {
        let inside = contents(found, "Option").or(contents(found, "Result"))?;
        if self.infer.can_unify(inside, expected) { self.open(expr, found) } else { None }
    }

    /// Gets at what is inside `expr`, which is an `Option` or a `Result`.
    pub(super) fn open(&mut self, expr: &Expr, fallible: Ty) -> Option<Suggestion> {
        if self.can_pass_on_failure(fallible) {
            self.written().postfix(expr, "?").map(help::question_mark)
        } else {
            self.written().postfix(expr, ".expect(\"why it cannot fail\")").map(help::expect)
        }
    }

    /// Whether the function's result can hold what `?` would return from a value of this type.
    fn can_pass_on_failure(&mut self, fallible: Ty) -> bool {
        let Some(returns) = &self.returns else { return false };
        let result = self.infer.resolve(returns.ty);
        let (TyKind::Adt(def, given), TyKind::Adt(result_def, wanted)) =
            (fallible.kind(), result.kind())
        else {
            return false;
        };
        if def != result_def {
            return false;
        }
        if contents(fallible, "Option").is_some() {
            return true;
        }
        let errors = [wanted.type_at(1), given.type_at(1)];
        self.library_trait("From").is_some_and(|from| self.may_hold(TraitRef::new(from, errors)))
    }

    /// A `T` for an `Option<T>`, a `Result<T, E>` or a `Box<T>`.
    fn put_in(&mut self, Misfit { expr, found, expected }: Misfit) -> Option<Suggestion> {
        let TyKind::Adt(def, _) = expected.kind() else { return None };
        // `Some(())` around a statement is seldom what was meant.
        if found.is_unit() {
            return None;
        }
        let maker = if contents(expected, "Box").is_some() {
            self.can_coerce(Ty::adt(def, [found.into()]), expected, expr.id).then_some("Box::new")
        } else if let Some(inside) = contents(expected, "Option") {
            self.can_coerce(found, inside, expr.id).then_some("Some")
        } else {
            self.can_coerce(found, contents(expected, "Result")?, expr.id).then_some("Ok")
        }?;
        Some(help::wrap(maker, self.written().wrap(expr, &format!("{maker}("), ")")?))
    }
}
