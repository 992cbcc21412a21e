//! Puts a value into an `Option`, a `Result` or a `Box`, or takes it out.
//!
//! ```text
//! u8            for  Option<u8>       Some(n)
//! Option<u8>    for  u8               maybe?
//! Option<&u8>   for  Option<u8>       maybe.cloned()
//! ```

use base::{Edit, Part, Suggestion};
use hir::editing::{is_from_library, name_for};
use hir::{Expr, ExprKind, MatchSource};
use types::*;

use super::conversions::Misfit;
use super::{contents, success_of};
use crate::checker::Checker;
use crate::errors::help;

impl Checker<'_> {
    /// An `Option<T>` or a `Result<T, E>` for a `T`.
    pub(super) fn take_out(
        &mut self,
        Misfit { expr, found, expected }: Misfit,
    ) -> Option<Suggestion> {
        let inside = success_of(found)?;
        if self.can_coerce(inside, expected, expr.id) {
            self.open(expr, found)
        } else if expected == Ty::bool() {
            let test = if contents(found, "Option").is_some() { ".is_some()" } else { ".is_ok()" };
            self.written().postfix(expr, test).map(help::test_for_value)
        } else if contents(found, "Option")?
            .pointee()
            .is_some_and(|it| self.infer.can_unify(it, expected))
        {
            self.written()
                .postfix(expr, ".cloned().expect(\"why it cannot fail\")")
                .map(help::expect)
        } else {
            None
        }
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
        self.converts(given.type_at(1), wanted.type_at(1))
    }

    /// A `T` for an `Option<T>`, a `Box<T>`, or an enum that has a variant for it.
    pub(super) fn put_in(
        &mut self,
        Misfit { expr, found, expected }: Misfit,
    ) -> Option<Suggestion> {
        let TyKind::Adt(def, args) = expected.kind() else { return None };
        // `Some(())` around a statement is seldom what was meant.
        if found.is_unit() && !matches!(expr.kind, ExprKind::Tuple(_)) {
            return None;
        }
        let name = name_for(self.cx, def, self.owner)?;
        let is_pointer_or_cell = ["Box", "Rc", "Arc", "RefCell", "Cell", "Mutex"]
            .iter()
            .any(|it| is_from_library(def, it));
        let maker = if is_pointer_or_cell {
            let fits = self.can_coerce(Ty::adt(def, [found.into()]), expected, expr.id);
            fits.then(|| format!("{name}::new"))?
        } else {
            let adt = self.cx.adt_def(def);
            let variant =
                adt.variants.iter().find(|variant| self.holds_just(variant, args, found, expr))?;
            if !adt.is_enum() {
                name
            } else if success_of(expected).is_some() {
                variant.def.name().to_string()
            } else {
                format!("{name}::{}", variant.def.name())
            }
        };
        Some(help::wrap(&maker, self.written().wrap(expr, &format!("{maker}("), ")")?))
    }

    fn holds_just(
        &mut self,
        variant: &VariantDef,
        args: GenericArgs,
        found: Ty,
        expr: &Expr,
    ) -> bool {
        let [only] = variant.fields[..] else { return false };
        let can_be_built =
            variant.shape == VariantShape::Tuple && only.visibility.allows(self.owner);
        can_be_built
            && self.can_coerce(found, only.ty.substitute(args).erase_all_regions(), expr.id)
    }

    /// Both types are an `Option` or a `Result`, and what differs is inside or around them.
    pub(super) fn convert_inside(
        &mut self,
        Misfit { expr, found, expected }: Misfit,
    ) -> Option<Suggestion> {
        let given = success_of(found.pointee().unwrap_or(found))?;
        let wanted = success_of(expected)?;
        let is_option = |ty: Ty| contents(ty.pointee().unwrap_or(ty), "Option").is_some();
        if self.infer.can_unify(given, wanted)
            && !is_option(found)
            && found.pointee().is_none()
            && self.is_result(expr)
            && self.can_pass_on_failure(found)
        {
            let edits =
                [self.written().wrap(expr, "Ok(", "")?, self.written().postfix(expr, "?)")?];
            return Some(help::convert_error(edits.concat()));
        }

        let method = if is_option(found) != is_option(expected) {
            let swap = if is_option(expected) { ".ok()" } else { ".ok_or(/* error */)" };
            self.infer.can_unify(given, wanted).then_some(swap)?
        } else if given.pointee().is_some_and(|pointee| self.infer.can_unify(pointee, wanted)) {
            ".cloned()"
        } else if self.infer.can_unify(given, wanted.pointee()?) {
            ".as_ref()"
        } else if self.can_coerce(given.reference(Mutability::Not), wanted, expr.id) {
            ".as_deref()"
        } else {
            return None;
        };
        let edits = match &expr.kind {
            ExprKind::MethodCall { method: last, .. }
                if last.name == "as_ref" && method == ".as_deref()" =>
            {
                vec![Edit::replace(last.id.part(Part::Name), "as_deref")]
            }
            _ => self.written().postfix(expr, method)?,
        };
        Some(if method.starts_with(".ok_or") {
            help::supply_error(edits)
        } else {
            help::convert_inside(edits)
        })
    }

    /// The `?` at `at` does not meet `goal`: the function's result cannot hold what it would return.
    pub(super) fn mend_question_mark(&mut self, goal: TraitRef, at: &Expr) -> Option<Suggestion> {
        let (result, failure) = (goal.self_ty(), goal.args.type_at(1));
        if success_of(result).is_none() {
            return self.return_a_result(failure, at);
        }
        let written = self.written();
        let whole = written
            .ancestors(at)
            .find(|outer| matches!(outer.kind, ExprKind::Match(_, _, MatchSource::QuestionMark)))?;
        let mark = written.span(whole)?.last_byte();
        match (contents(failure, "Option").is_some(), contents(result, "Option").is_some()) {
            (true, false) => {
                Some(help::supply_error(vec![Edit::before(mark, ".ok_or(/* error */)")]))
            }
            (false, true) => Some(help::convert_inside(vec![Edit::before(mark, ".ok()")])),
            (true, true) | (false, false) => None,
        }
    }
}
