//! The rules for a function's signature: its receiver, and what is special about `main`.

use base::{DefId, Diagnostic, HirId};
use hir::{HirLookups, HirQueries, LangItem};
use types::*;

use crate::check::Check;

pub(super) fn check_function(check: &mut Check, item: &hir::Item, function: &hir::Fn) {
    let (cx, decl) = (check.cx, &function.decl);
    let (sig, at) = (cx.fn_sig(item.def), HirId::of_owner(item.def));
    for (ty, written) in sig.types().zip(decl.inputs.iter().chain([&decl.output])) {
        check.require_well_formed(ty, written.id);
    }
    if function.has_self {
        check_receiver(check, item.def, sig.inputs[0], decl.inputs[0].id);
    }
    if sig.variadic && sig.abi == Abi::Rust {
        cx.emit(Diagnostic::coded("E0045", at, "only a C function can take `...`"));
    }
    if item.attributes.track_caller && sig.abi != Abi::Rust {
        cx.emit(Diagnostic::coded("E0737", at, "a C function has no way to be told its caller"));
    }
    if cx.entry_point() == Some(item.def) {
        let problem = if !item.generics.params.iter().all(|param| param.synthetic) {
            Some(("E0131", "`main` cannot be generic"))
        } else if !item.generics.predicates.is_empty() {
            Some(("E0646", "`main` cannot have a `where` clause"))
        } else if !sig.inputs.is_empty() {
            Some(("E0580", "`main` cannot have parameters"))
        } else {
            (sig.is_unsafe || sig.abi != Abi::Rust)
                .then_some(("E0308", "`main` must be a safe Rust function"))
        };
        problem
            .into_iter()
            .for_each(|(code, message)| cx.emit(Diagnostic::coded(code, at, message)));
        check.require_marker(sig.output, LangItem::Termination, decl.output.id);
    }
}

/// Method lookup finds a method by dereferencing, so `self` must dereference to `Self`.
fn check_receiver(check: &mut Check, method: DefId, receiver: Ty, at: HirId) {
    let cx = check.cx;
    let Some(container) = cx.container_of(method) else { return };
    let self_ty = match container.as_trait() {
        Some(_) => cx.generics_of(container.def).identity().type_at(0),
        None => cx.type_of(container.def),
    };
    let [self_ty, receiver] = [self_ty, receiver].map(|ty| check.constraints.at(at).normalize(ty));
    let mut reached = receiver;
    while check.constraints.try_relate(reached, self_ty, Variance::Invariant).is_err() {
        let Some(pointee) = behind_library_pointer(check, reached) else {
            let code = if matches!(reached.kind(), TyKind::Param(_)) { "E0801" } else { "E0307" };
            let error = Diagnostic::coded(code, at, format!("`self` cannot be a `{receiver}`"));
            return cx.emit(
                error.note("it is `Self`, or a reference, `Box`, `Rc`, `Arc` or `Pin` of that"),
            );
        };
        reached = pointee;
    }
}

fn behind_library_pointer(check: &mut Check, pointer: Ty) -> Option<Ty> {
    let cx = check.cx;
    match pointer.kind() {
        TyKind::Ref(_, _, pointee) => Some(pointee),
        TyKind::Adt(def, _) if def.krate() == DefId::library() => {
            let deref = TraitRef::new(cx.lang_item(LangItem::Deref), [pointer]);
            if check.constraints.infer.evaluate_trait(deref) != traits::Certainty::Yes {
                return None;
            }
            let target = TyKind::Projection(cx.lang_member(LangItem::Deref, "Target"), deref.args);
            Some(check.constraints.normalize(Ty::new(target)))
        }
        _ => None,
    }
}
