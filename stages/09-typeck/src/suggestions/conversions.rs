//! Makes a value of one type into the type that is expected of it.
//!
//! ```text
//! String    for  &str         &name
//! &i32      for  i32          *n
//! &str      for  String       "Ada".to_string()
//! ```
//!
//! [`wrappers`](super::wrappers) has the conversions of `Option`, `Result` and `Box`.

use base::{Edit, Suggestion};
use hir::editing::text_at;
use hir::{Expr, ExprKind, HirLookups, LangItem, Literal};
use types::*;

use super::closures::branch_values;
use super::{behind_references, contents, is_str_reference, is_string};
use crate::checker::Checker;
use crate::errors::help;

/// An expression that has the wrong type.
#[derive(Clone, Copy)]
pub(super) struct Misfit<'e> {
    pub expr: &'e Expr,
    pub found: Ty,
    pub expected: Ty,
}

impl Checker<'_> {
    /// Of `["a", "b"]` or the arms of a `match`, only the first misfit is reported. Like literals
    /// need the same edit.
    pub(super) fn convert_with_its_like(
        &mut self,
        expr: &Expr,
        found: Ty,
        expected: Ty,
    ) -> Option<Suggestion> {
        let mut fix = self.convert(expr, found, expected)?;
        let kind_of = |expr: &Expr| match &expr.kind {
            ExprKind::Literal(literal) => Some(std::mem::discriminant(literal)),
            _ => None,
        };
        let written = self.written();
        let groups = written.ancestors(expr).map(|outer| match &outer.kind {
            ExprKind::Array(elements) => elements.iter().collect(),
            _ => branch_values(outer),
        });
        let has_it = |group: &Vec<&Expr>| group.iter().any(|it| it.id == expr.id);
        for other in groups.take_while(has_it).last().unwrap_or_default() {
            if other.id != expr.id && kind_of(other).is_some() && kind_of(other) == kind_of(expr) {
                fix.edits.extend(
                    self.convert(other, found, expected).into_iter().flat_map(|it| it.edits),
                );
            }
        }
        Some(fix)
    }

    /// The smallest changes are tried first.
    pub(super) fn convert(&mut self, expr: &Expr, found: Ty, expected: Ty) -> Option<Suggestion> {
        let misfit = Misfit { expr, found, expected };
        self.add_await(expr, found, |this, output| this.can_coerce(output, expected, expr.id))
            .or_else(|| self.respell_literal(misfit))
            .or_else(|| self.change_borrow(misfit))
            .or_else(|| self.add_borrow(misfit))
            .or_else(|| self.leave_reference(misfit))
            .or_else(|| self.convert_number(misfit))
            .or_else(|| self.make_owned(misfit))
            .or_else(|| self.call_function(misfit))
            .or_else(|| self.take_out(misfit))
            .or_else(|| self.put_in(misfit))
            .or_else(|| self.convert_inside(misfit))
            .or_else(|| self.convert_earlier_element(misfit))
            .or_else(|| self.pick_field(misfit))
            .or_else(|| self.convert_by_trait(misfit))
            .or_else(|| self.end_before_last_call(misfit))
    }

    /// `3` for a float, `"a"` for a `char`, or `'a'` for a `&str`.
    pub(super) fn respell_literal(
        &self,
        Misfit { expr, expected, .. }: Misfit,
    ) -> Option<Suggestion> {
        let ExprKind::Literal(literal) = &expr.kind else { return None };
        let span = self.written().span(expr)?;
        let is_decimal = text_at(self.cx, span).chars().all(|c| c.is_ascii_digit() || c == '_');
        let respelled = match literal {
            Literal::Int(..) if expected.is_float() && is_decimal => text_at(self.cx, span) + ".0",
            Literal::Float(digits, None) if expected.is_integral() => {
                digits.as_str().strip_suffix(".0")?.to_owned()
            }
            Literal::Char(only) if expected == Ty::int(IntTy::U8) && only.is_ascii() => {
                format!("b{only:?}")
            }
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
            let written = self.written();
            let removal = written.replace_prefix(expr, place, "")?;
            // A part of something else may not be the function's to give away.
            let is_part = matches!(place.kind, ExprKind::Field(..) | ExprKind::Index(..));
            if is_part
                && !self.surely_has(borrowed, LangItem::Copy)
                && self.surely_has(borrowed, LangItem::Clone)
            {
                return Some(help::clone([removal, written.postfix(place, ".clone()")?].concat()));
            }
            Some(help::remove_borrow(removal))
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

    /// A `&T` or a `Box<T>` for a `T`, which must be copied or cloned.
    fn leave_reference(&mut self, Misfit { expr, found, expected }: Misfit) -> Option<Suggestion> {
        let reached = self.dereferences(found, expr.id);
        let steps = 1 + reached
            .iter()
            .position(|&ty| !ty.is_unknown() && self.infer.can_unify(ty, expected))?;
        let pointee = reached[steps - 1];
        let stars = "*".repeat(steps);
        if self.surely_has(pointee, LangItem::Copy) || self.cx.boxed_ty(found) == Some(pointee) {
            self.written().prefix(expr, &stars).map(help::dereference)
        } else if found.pointee() != Some(pointee) && self.surely_has(pointee, LangItem::Clone) {
            self.written().wrap(expr, &format!("({stars}"), ").clone()").map(help::clone)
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
        let is_number = |ty: Ty| ty.is_integral() || ty.is_float();
        if !(is_number(found) || found.kind() == TyKind::Char) || !is_number(expected) {
            return None;
        }
        let written = self.written();
        let is_decided = !found.has_infer() && !expected.has_infer();
        if found.kind() == TyKind::Char && (expected.is_float() || !is_decided) {
            return None;
        }
        if is_decided && self.converts(found, expected) {
            written.wrap(expr, &format!("{expected}::from("), ")").map(help::widen_number)
        } else if is_decided && found.is_integral() && expected.is_integral() {
            let edits = written.wrap(expr, &format!("{expected}::try_from("), ").unwrap()")?;
            Some(help::narrow_number(edits))
        } else {
            // In `n as f64 < x`, the `<` would start generic arguments.
            let is_operand =
                written.parent(expr).is_some_and(|it| matches!(it.kind, ExprKind::Binary(..)));
            let mut edits =
                written.postfix(expr, &format!(" as {}", self.speller().ty(expected)?))?;
            if is_operand {
                edits.insert(0, Edit::before(written.span(expr)?, "("));
                edits.push(Edit::after(written.span(expr)?, ")"));
            }
            Some(help::cast_number(edits))
        }
    }

    /// A `&str` for a `String`, or an array or a slice for a `Vec`.
    fn make_owned(&mut self, Misfit { expr, found, expected }: Misfit) -> Option<Suggestion> {
        let value = behind_references(found);
        // No constant can make a `String`.
        if is_string(expected)
            && self.returns.is_some()
            && (value.kind() == TyKind::Str || value.is_scalar())
        {
            let edits = self.written().postfix(expr, ".to_string()")?;
            return Some(help::make_owned(expected, edits));
        }

        let is_text = value.kind() == TyKind::Str || is_string(value);
        if is_text && expected.pointee().and_then(Ty::element) == Some(Ty::int(IntTy::U8)) {
            return self.written().postfix(expr, ".as_bytes()").map(help::take_bytes);
        }

        let element = value.element().or(contents(value, "Vec"))?;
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
        let (TyKind::FnDef(..) | TyKind::Closure(..)) = found.kind() else { return None };
        let sig = self.cx.bound_sig(found)?.0.erase_all_regions();
        if matches!(expr.kind, ExprKind::Closure(_)) || !self.infer.can_unify(sig.output, expected)
        {
            return None;
        }
        self.call_it(expr, sig)
    }

    /// `list.sort()` for the list: the receiver has the type, and the call does not.
    fn end_before_last_call(
        &mut self,
        Misfit { expr, found, expected }: Misfit,
    ) -> Option<Suggestion> {
        let ExprKind::MethodCall { receiver, method, .. } = &expr.kind else { return None };
        let written = self.written();
        if !self.infer.can_unify(self.type_so_far(receiver.id)?, expected) {
            return None;
        }
        if found.is_unit() && receiver.is_place() && self.is_tail(expr) {
            let edit = Edit::after(written.span(expr)?, format!(";\n{}", written.text(receiver)?));
            return Some(help::give_after_change(method.name, edit));
        }
        let edit = Edit::suffix(written.span(expr)?, written.span(receiver)?, "");
        (!found.is_unit()).then(|| help::remove_last_call(method.name, edit))
    }

    /// The collection in a variable has the wrong type because of what was put into it.
    fn convert_earlier_element(
        &mut self,
        Misfit { expr, found, expected }: Misfit,
    ) -> Option<Suggestion> {
        let (TyKind::Adt(def, given), TyKind::Adt(wanted_def, wanted)) =
            (found.kind(), expected.kind())
        else {
            return None;
        };
        let variable = expr.as_variable().filter(|_| def == wanted_def)?;
        let (given, wanted) =
            given.types().zip(wanted.types()).find(|&(a, b)| !self.infer.can_unify(a, b))?;

        let mut put_in = Vec::new();
        self.body.value.walk(&mut |call| {
            if let ExprKind::MethodCall { receiver, args, .. } = &call.kind
                && receiver.as_variable() == Some(variable)
            {
                put_in.extend(args);
            }
        });
        let first = put_in.into_iter().find(|arg| self.type_so_far(arg.id) == Some(given))?;
        self.convert(first, given, wanted)
    }

    /// `point` for `point.x`, if only one field has the type.
    fn pick_field(&mut self, Misfit { expr, found, expected }: Misfit) -> Option<Suggestion> {
        let mut fields = self.visible_fields(found, expr.id);
        fields.retain(|&(_, ty)| self.infer.can_unify(ty, expected));
        let [(only, _)] = fields[..] else { return None };
        Some(help::use_field(only, self.written().postfix(expr, &format!(".{only}"))?))
    }

    /// A conversion that the library offers.
    fn convert_by_trait(&mut self, Misfit { expr, found, expected }: Misfit) -> Option<Suggestion> {
        let written = self.written();
        let is_iterator = !found.is_scalar() && self.surely_has(found, LangItem::Iterator);
        if is_iterator && (is_string(expected) || contents(expected, "Vec").is_some()) {
            return written.postfix(expr, ".collect()").map(help::collect);
        }
        if expected == Ty::bool()
            && found.is_integral()
            && matches!(written.parent(expr)?.kind, ExprKind::If { .. } | ExprKind::DropTemps(_))
        {
            return written.postfix(expr, " != 0").map(help::compare_with_zero);
        }
        let is_decided = !matches!(expected.kind(), TyKind::Infer(_)) && !found.is_unknown();
        if !is_decided
            || found.is_unit()
            || (found.has_infer() && found.is_scalar())
            || !self.converts(found, expected)
        {
            return None;
        }
        written.postfix(expr, ".into()").map(help::convert_with_into)
    }
}
