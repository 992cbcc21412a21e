//! Mends the arguments of a call, or the parameters of a function that is passed as one.
//!
//! ```text
//! add(1)                  =>      add(1, todo!())
//! Some(1, 2)              =>      Some((1, 2))
//! greet(3, "Ada")         =>      greet("Ada", 3)
//! iter.map(|| 0)          =>      iter.map(|_| 0)
//! iter.map(double)        =>      iter.map(|value| double(*value))
//! ```

use base::{Edit, HirId, Part, Suggestion};
use hir::editing::text_at;
use hir::{Expr, ExprKind, HirLookups, LangItem, Literal};
use types::*;

use super::{contents, is_str_reference, is_string};
use crate::checker::Checker;
use crate::errors::help;

impl Checker<'_> {
    /// `call` has too few `args` for `sig`, or too many. Their types are known.
    pub fn mend_argument_count(
        &mut self,
        call: &Expr,
        sig: FnSig,
        args: &[Expr],
    ) -> Option<Suggestion> {
        let written = self.written();
        let inputs = self.infer.resolve(sig.inputs);
        let Some((first, last)) = args.first().zip(args.last()) else {
            let whole = written.span(call)?;
            let open = whole.part(text_at(self.cx, whole).rfind("()")?, 1);
            let values: Vec<&str> = inputs.iter().map(placeholder).collect();
            return Some(help::add_arguments(Edit::after(open, values.join(", "))));
        };
        let all = written.span(first)?.to(written.span(last)?);

        if let [only] = inputs[..]
            && matches!(only.kind(), TyKind::Tuple(parts) if parts.len() == args.len())
        {
            return Some(help::make_tuple(Edit::around(all, "(", ")")));
        }
        if let (ExprKind::Call(callee, _), [text]) = (&call.kind, args)
            && is_string(sig.output)
            && self.type_so_far(text.id).is_some_and(is_str_reference)
            && written.text(callee)? == "String::new"
        {
            return Some(help::make_owned(
                sig.output,
                vec![Edit::replace(callee.id, "String::from")],
            ));
        }

        let edit = Edit::replace(all, self.align(&inputs, args)?.join(", "));
        Some(if args.len() < inputs.len() {
            help::add_arguments(edit)
        } else {
            help::remove_arguments(edit)
        })
    }

    /// An argument for each input. A gap is left, or an argument dropped, at the first misfits.
    fn align(&mut self, mut inputs: &[Ty], mut args: &[Expr]) -> Option<Vec<String>> {
        let mut aligned = Vec::new();
        while let [input, later_inputs @ ..] = inputs {
            let fits = args.first().is_some_and(|arg| self.would_fit(arg, *input));
            if fits || args.len() == inputs.len() {
                aligned.push(self.written().text(&args[0])?);
                args = &args[1..];
                inputs = later_inputs;
            } else if args.len() < inputs.len() {
                aligned.push(placeholder(*input).to_owned());
                inputs = later_inputs;
            } else {
                args = &args[1..];
            }
        }
        Some(aligned)
    }

    fn would_fit(&mut self, arg: &Expr, input: Ty) -> bool {
        // In a call that has an error, a number's own type is given up.
        match &arg.kind {
            ExprKind::Literal(Literal::Int(_, None)) => input.is_integral() || input.is_unknown(),
            ExprKind::Literal(Literal::Float(_, None)) => input.is_float() || input.is_unknown(),
            _ => self.type_so_far(arg.id).is_some_and(|ty| self.can_coerce(ty, input, arg.id)),
        }
    }

    /// The argument `arg` does not fit, and the fault may lie elsewhere in its call.
    pub(super) fn mend_call_around(
        &mut self,
        arg: &Expr,
        found: Ty,
        expected: Ty,
    ) -> Option<Suggestion> {
        let written = self.written();
        let call = written.parent(arg)?;
        let (args, sig) = match &call.kind {
            ExprKind::Call(callee, args) => {
                (args, self.cx.bound_sig(self.type_so_far(callee.id)?)?.0)
            }
            ExprKind::MethodCall { method, args, .. } => {
                if let Some(other) = self.other_method_for(method.name.as_str(), found, expected) {
                    return Some(Suggestion::other_name(method.id.part(Part::Name), other));
                }
                if method.name == "unwrap_or" && self.can_coerce(expected, found, arg.id) {
                    let name = Edit::replace(method.id.part(Part::Name), "map_or");
                    return Some(help::coerce_other_value([
                        name,
                        Edit::after(written.span(arg)?, ", |value| value"),
                    ]));
                }
                let &(method, method_args) = self.results.resolutions.get(call.id)?;
                (args, self.cx.fn_sig(method).substitute(method_args))
            }
            _ => return None,
        };

        // The two may have changed places. The receiver is an input, and not among the arguments.
        let inputs = self.infer.resolve(sig.inputs).erase_all_regions();
        for (other, input) in args.iter().rev().zip(inputs.iter().rev()) {
            if other.id != arg.id
                && self.would_fit(other, expected)
                && !self.would_fit(other, input)
                && self.would_fit(arg, input)
            {
                let swap =
                    |a: &Expr, b: &Expr| Some(Edit::replace(written.span(a)?, written.text(b)?));
                return Some(help::swap_arguments([swap(arg, other)?, swap(other, arg)?]));
            }
        }
        None
    }

    /// The method beside `name` that takes a `found`, where that one takes an `expected`.
    fn other_method_for(&mut self, name: &str, found: Ty, expected: Ty) -> Option<&'static str> {
        let element = expected.pointee().and_then(|list| contents(list, "Vec"));
        match name {
            "append" if self.infer.can_unify(element?, found) => Some("push"),
            "push" if expected.kind() == TyKind::Char && is_str_reference(found) => {
                Some("push_str")
            }
            "push_str" if found.kind() == TyKind::Char => Some("push"),
            _ => None,
        }
    }

    /// `call` calls a `ty`, which is no function.
    pub fn mend_call_of_value(&self, call: &Expr, callee: &Expr, ty: Ty) -> Option<Suggestion> {
        let ExprKind::Call(_, args) = &call.kind else { return None };
        let written = self.written();
        let (whole, callee) = (written.span(call)?, written.span(callee)?);
        let is_on_next_line = text_at(self.cx, callee.last_byte().part(1, 1)) == "\n";
        if is_on_next_line {
            Some(help::add_semicolon(vec![Edit::after(callee, ";")]))
        } else if args.is_empty() {
            Some(help::remove_call(Edit::suffix(whole, callee, "")))
        } else if args.len() == 1 && (ty.is_integral() || ty.is_float()) {
            Some(help::multiply(Edit::after(callee, " * ")))
        } else {
            None
        }
    }

    /// The closure `at` is called with arguments of the types `given`, and takes another number.
    pub fn mend_parameter_count(&self, at: HirId, given: List<Ty>) -> Option<Suggestion> {
        let ExprKind::Closure(closure) = &self.written().expression(at)?.kind else { return None };
        let head = self.cx.span_of(at.part(Part::Name).into())?;
        let params = &closure.params;
        let (first_bar, last_bar) =
            (head.part(text_at(self.cx, head).find('|')?, 1), head.last_byte());

        if let [only] = self.infer.resolve(given)[..]
            && matches!(super::behind_references(only).kind(), TyKind::Tuple(parts) if parts.len() == params.len())
        {
            return Some(help::make_tuple(vec![
                Edit::after(first_bar, "("),
                Edit::before(last_bar, ")"),
            ]));
        }
        let lacking = vec!["_"; given.len().checked_sub(params.len())?].join(", ");
        let comma = if params.is_empty() { "" } else { ", " };
        Some(help::ignore_arguments(Edit::before(last_bar, format!("{comma}{lacking}"))))
    }

    /// The function or closure `value`, whose type is `ty`, does not meet the bound `asked`.
    pub(super) fn adapt_function(
        &mut self,
        value: &Expr,
        ty: Ty,
        asked: TraitRef,
    ) -> Option<Suggestion> {
        let written = self.written();
        let sig = self.cx.bound_sig(ty)?.0.erase_all_regions();
        let is_called = CallTrait::named(self.cx, asked.def).is_some();
        if !is_called {
            let would_do =
                !matches!(value.kind, ExprKind::Closure(_)) && self.would_hold(asked, sig.output);
            return self.call_it(value, sig).filter(|_| would_do);
        }

        if let ExprKind::Closure(closure) = &value.kind {
            let mut edits = Vec::new();
            for (param, ty) in closure.params.iter().zip(&closure.decl.inputs) {
                if ty.kind != hir::TyKind::Infer {
                    edits.push(Edit::suffix(ty.id, param.id, ""));
                }
            }
            return (!edits.is_empty()).then(|| help::infer_parameters(edits));
        }

        let TyKind::Tuple(given) = asked.args.type_at(1).kind() else { return None };
        let ([taken], [given]) = (&sig.inputs[..], &given[..]) else { return None };
        let passed = if self.can_coerce(*given, *taken, value.id) {
            "value"
        } else if self.can_coerce(given.reference(Mutability::Not), *taken, value.id) {
            "&value"
        } else if self.can_coerce(given.pointee()?, *taken, value.id) {
            if self.surely_has(*taken, LangItem::Copy) { "*value" } else { "value.clone()" }
        } else {
            return None;
        };
        written.wrap(value, "|value| ", &format!("({passed})")).map(help::call_from_closure)
    }

    /// `function` to `function()`, with a gap for each argument.
    pub(super) fn call_it(&self, function: &Expr, sig: FnSig) -> Option<Suggestion> {
        let values: Vec<&str> = sig.inputs.iter().map(placeholder).collect();
        let edits = self.written().postfix(function, &format!("({})", values.join(", ")))?;
        Some(if values.is_empty() { help::call(edits) } else { help::call_with_arguments(edits) })
    }

    /// `call` calls a destructor by its name.
    pub fn drop_early(&self, call: HirId) -> Option<Suggestion> {
        let written = self.written();
        let call = written.expression(call)?;
        let ExprKind::MethodCall { receiver, .. } = &call.kind else { return None };
        Some(help::drop_early(Edit::replace(
            written.span(call)?,
            format!("drop({})", written.text(receiver)?),
        )))
    }
}

/// What stands for a value of this type, until the programmer has written one.
pub(super) fn placeholder(ty: Ty) -> &'static str {
    if ty.is_unit() { "()" } else { "todo!()" }
}
