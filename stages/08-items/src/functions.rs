//! The rules for a function's signature: its receiver, and what is special about `main`.

use base::{DefId, HirId};
use hir::{HirLookups, HirQueries, Hook, LangItem};
use types::*;

use crate::check::Check;
use crate::errors;

/// How `main` can differ from the `fn()` that the runtime calls.
pub(crate) enum BadMain {
    Generic,
    WhereClause,
    Parameters,
    NotSafeRust,
    Async,
}

pub(super) fn check_function(check: &mut Check, item: &hir::Item, function: &hir::Fn) {
    let cx = check.cx;
    let decl = &function.decl;
    let sig = cx.fn_sig(item.def);
    for (ty, written) in sig.types().zip(decl.inputs.iter().chain([&decl.output])) {
        check.require_well_formed(ty, written.id);
    }
    if function.has_self {
        check_receiver(check, item.def, sig.inputs[0], decl.inputs[0].id);
    }

    if sig.variadic && sig.abi == Abi::Rust {
        cx.emit(errors::variadic_rust_function(item.def));
    }
    if item.attributes.track_caller && sig.abi != Abi::Rust {
        cx.emit(errors::c_function_tracks_caller(item.def));
    }
    if item.hook() == Some(Hook::PanicHandler) {
        crate::runtime::check_panic_handler(cx, item.def, sig);
    }

    if cx.entry_point() == Some(item.def) {
        if let Some(problem) = problem_with_main(&item.generics, function, sig) {
            cx.emit(errors::bad_main(problem, item.def));
        }
        if !function.is_async {
            check.require_marker(sig.output, LangItem::Termination, decl.output.id);
        }
    }
}

fn problem_with_main(generics: &hir::Generics, function: &hir::Fn, sig: FnSig) -> Option<BadMain> {
    if generics.params.iter().any(|param| !param.synthetic) {
        Some(BadMain::Generic)
    } else if !generics.predicates.is_empty() {
        Some(BadMain::WhereClause)
    } else if function.is_async {
        Some(BadMain::Async)
    } else if !sig.inputs.is_empty() {
        Some(BadMain::Parameters)
    } else if sig.is_unsafe || sig.abi != Abi::Rust {
        Some(BadMain::NotSafeRust)
    } else {
        None
    }
}

/// Method lookup finds a method by dereferencing, so `self` must dereference to `Self`.
fn check_receiver(check: &mut Check, method: DefId, receiver: Ty, at: HirId) {
    let cx = check.cx;
    let Some(container) = cx.container_of(method) else { return };
    let self_ty = if container.as_trait().is_some() {
        cx.generics_of(container.def).identity().type_at(0)
    } else {
        cx.type_of(container.def)
    };
    let self_ty = check.constraints.at(at).normalize(self_ty);
    let receiver = check.constraints.normalize(receiver);

    let mut reached = receiver;
    while check.constraints.try_relate(reached, self_ty, Variance::Invariant).is_err() {
        let Some(pointee) = behind_library_pointer(check, reached) else {
            cx.emit(errors::bad_receiver(receiver, reached, at));
            return;
        };
        reached = pointee;
    }
}

/// In stable Rust, a pointer type of one's own cannot be a receiver.
fn behind_library_pointer(check: &mut Check, pointer: Ty) -> Option<Ty> {
    if let TyKind::Ref(_, _, pointee) = pointer.kind() {
        return Some(pointee);
    }
    if !matches!(pointer.kind(), TyKind::Adt(def, _) if def.krate() == DefId::library()) {
        return None;
    }

    let cx = check.cx;
    let deref = TraitRef::new(cx.lang_item(LangItem::Deref), [pointer]);
    if check.constraints.infer.evaluate_trait(deref) != traits::Certainty::Yes {
        return None;
    }
    let target = TyKind::Projection(cx.lang_member(LangItem::Deref, "Target"), deref.args);
    Some(check.constraints.normalize(Ty::new(target)))
}
