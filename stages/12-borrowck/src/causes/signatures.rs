//! What the signature of a function says about a borrow that is passed to it. A caller is checked
//! against that alone, so the cause of its error may be a signature that asks more than the body needs.

use base::DefId;
use hir::{HirLookups, HirQueries};
use mir::*;
use query::Cx;
use types::*;

use crate::check::Subject;
use crate::flow::Action;
use crate::loans::{Conflict, Loan, Loans, PassedTo, Passing};
use crate::names::{is_fn_trait, parameter_name};

impl Loans<'_> {
    /// `impl<'a> Parser<'a> { fn next(&'a mut self) {} }`, called twice.
    pub(super) fn borrowed_for_its_own_lifetime(&self, passing: Passing, parameter: Ty) -> String {
        let cx = self.subject.cx;
        let TyKind::Ref(lifetime, mutability, pointee) = parameter.kind() else {
            base::bug!("`{parameter}` should be a reference")
        };
        let is_self = is_receiver(cx, passing.function, passing.position);
        let borrowed = if is_self { "self".to_owned() } else { pointee.to_string() };
        let mutability = if mutability == Mutability::Mut { "mut " } else { "" };
        format!(
            "`{}` takes `&{lifetime} {mutability}{borrowed}`, and `{lifetime}` is also in `{pointee}` \
             itself, so the value stays borrowed for as long as it is used. With \
             `&{mutability}{borrowed}` it would not",
            short_path(cx, passing.function)
        )
    }

    /// The lifetime by which a function of this crate ties its result to the argument.
    pub(super) fn tie_to_result(&self, passing: Passing, conflict: Conflict) -> Option<String> {
        let cx = self.subject.cx;
        let Passing { function, position, to: PassedTo::Result, .. } = passing else { return None };
        if !cx.is_local(function) || cx.owned_item(function)?.as_fn().is_none() {
            return None;
        }
        let sig = cx.fn_sig(function);
        let input = *sig.inputs.get(position)?;
        let in_result = sig.output.free_regions();
        let [shared] = shared_lifetimes(input, &in_result)[..] else { return None };

        let name = short_path(cx, function);
        // `&self` does not show a lifetime that is inside `Self`.
        let is_outermost = matches!(input.kind(), TyKind::Ref(region, ..) if region == shared);
        let parameter = if is_receiver(cx, function, position) && !is_outermost {
            format!("self: {input}")
        } else {
            parameter_as_written(cx, function, position)
        };

        if is_only_captured(sig.output, shared) {
            return Some(format!(
                "`{name}` returns an `impl Trait` that captures the lifetime in `{parameter}`, so the \
                 result counts as holding that borrow. From edition 2024 it captures them all, unless \
                 `+ use<..>` lists fewer"
            ));
        }

        let mut cause = if shared.has_name() {
            format!("`{name}` has `{shared}` both in `{parameter}` and in its result")
        } else {
            format!(
                "`{name}` leaves out the lifetime of its result, which then takes that of `{parameter}`"
            )
        };
        cause += ". So the result counts as holding that borrow, whatever the body does";

        if is_outermost && let TyKind::Ref(_, mutability, pointee) = input.kind() {
            let is_a_read = matches!(
                conflict.action,
                Action::Access(Access::Copy | Access::Inspect | Access::Borrow(BorrowKind::Shared))
            );
            if mutability == Mutability::Mut && is_a_read && !has_mutable_reference(sig.output) {
                cause += ". It stays a mutable borrow, even though the result cannot write";
            }
            if let Some(inner) = pointee.free_regions().into_iter().find(|it| it.has_name()) {
                cause += &format!(
                    ". If the result only points into what `{inner}` stands for, give it that lifetime"
                );
            }
        }
        Some(cause)
    }

    /// `for item in &self.items { self.note(item) }`
    pub(super) fn borrow_of_the_whole(&self, loan: &Loan, conflict: Conflict) -> Option<String> {
        let Subject { cx, flow, names, .. } = self.subject;
        let further = loan.place.projection.get(conflict.place.projection.len()..)?;
        if !matches!(further.first()?, Projection::Field(..)) {
            return None;
        }
        let (reference, Rvalue::Ref(..)) = flow.assignment(conflict.written_at())? else {
            return None;
        };
        let call = flow.calls().find(|call| call.position_of(reference.local) == Some(0))?;
        if !is_receiver(cx, call.function, 0) {
            return None;
        }

        Some(format!(
            "`{}` takes `{}`, and so counts as borrowing {} with all the rest, whichever fields its \
             body uses",
            short_path(cx, call.function),
            parameter_as_written(cx, call.function, 0),
            names.quoted(loan.place)
        ))
    }
}

/// The function that `closure` is passed to, and its bound, if that leaves the closure's result to
/// a type parameter: `F: FnMut(&T) -> K`.
pub(super) fn bound_on_closure(cx: &Cx, closure: DefId) -> Option<(String, String)> {
    let results = cx.typeck(cx.owner_of(closure));
    let is_it = |ty: Ty| matches!(ty.kind(), TyKind::Closure(def, _) if def == closure);
    for &(function, generics) in results.resolutions.values() {
        if cx.owned_item(function).is_none_or(|item| item.as_fn().is_none()) {
            continue;
        }
        for bound in cx.predicates_of(function).iter() {
            if let PredicateKind::Projection { args, ty: output, .. } = bound.0
                && let TyKind::Param(_) = output.kind()
                && is_it(args.type_at(0).substitute(generics))
            {
                let bound = fn_bound_of(cx, function, args.type_at(0))?;
                return Some((short_path(cx, function), format!("{bound} -> {output}")));
            }
        }
    }
    None
}

fn fn_bound_of(cx: &Cx, function: DefId, callable: Ty) -> Option<TraitRef> {
    cx.predicates_of(function).iter().find_map(|bound| {
        let PredicateKind::Trait(bound) = bound.0 else { return None };
        (is_fn_trait(cx, bound.def) && bound.self_ty() == callable).then_some(bound)
    })
}

/// Each once. `'static` ties nothing to anything.
fn shared_lifetimes(input: Ty, in_result: &[Region]) -> Vec<Region> {
    let mut shared = input.free_regions();
    shared.retain(|lifetime| *lifetime != Region::Static && in_result.contains(lifetime));
    shared.dedup();
    shared
}

/// Whether `lifetime` is in `output` only by way of an `impl Trait`.
fn is_only_captured(output: Ty, lifetime: Region) -> bool {
    let count = |ty: Ty| ty.free_regions().into_iter().filter(|&it| it == lifetime).count();
    let mut captured = 0;
    output.walk(|part| {
        if let TyKind::Opaque(..) = part.kind() {
            captured += count(part);
        }
    });
    captured >= count(output)
}

/// Whether `ty` may be able to write: it has a `&mut`, or hides a lifetime in some other type.
fn has_mutable_reference(ty: Ty) -> bool {
    ty.any_part(|part| match part.kind() {
        TyKind::Ref(_, mutability, _) => mutability == Mutability::Mut,
        TyKind::Adt(_, args) => args.iter().any(|arg| matches!(arg, GenericArg::Lifetime(_))),
        kind => part.has_aliases() || matches!(kind, TyKind::Dyn(..)),
    })
}

fn is_receiver(cx: &Cx, function: DefId, position: usize) -> bool {
    position == 0
        && cx.owned_item(function).is_some_and(|it| it.as_fn().is_some_and(|it| it.has_self))
}

/// As in `&mut self`, or `text: &'a str`.
pub(super) fn parameter_as_written(cx: &Cx, function: DefId, position: usize) -> String {
    let ty = cx.fn_sig(function).inputs[position];
    if !is_receiver(cx, function, position) {
        return match parameter_name(cx, function, position) {
            Some(name) => format!("{name}: {ty}"),
            None => ty.to_string(),
        };
    }
    let TyKind::Ref(lifetime, mutability, _) = ty.kind() else { return "self".to_owned() };
    let lifetime = if lifetime.has_name() { format!("{lifetime} ") } else { String::new() };
    let mutability = if mutability == Mutability::Mut { "mut " } else { "" };
    format!("&{lifetime}{mutability}self")
}
