//! The rules for a function's signature: its receiver, and what is special about `main`.

use base::{DefId, Diagnostic, HirId};
use hir::{HirLookups, HirQueries, LangItem};
use traits::InferCx;
use types::*;

use super::{require_marker, require_well_formed};

pub(super) fn check_function(infer: &mut InferCx, item: &hir::Item, function: &hir::Fn) {
    let (cx, decl) = (infer.cx, &function.decl);
    let (sig, at) = (cx.fn_sig(item.def), HirId::of_owner(item.def));
    for (ty, written) in
        sig.inputs.iter().chain([sig.output]).zip(decl.inputs.iter().chain([&decl.output]))
    {
        require_well_formed(infer, ty, written.id);
    }
    if function.has_self {
        check_receiver(infer, item.def, sig.inputs[0], decl.inputs[0].id);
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
        require_marker(infer, sig.output, LangItem::Termination, decl.output.id);
    }
}

/// Method lookup finds a method by dereferencing, so `self` must dereference to `Self`.
fn check_receiver(infer: &mut InferCx, method: DefId, receiver: Ty, at: HirId) {
    let cx = infer.cx;
    let Some(container) = cx.container_of(method) else { return };
    let self_ty = match container.as_trait() {
        Some(_) => cx.generics_of(container.def).identity().type_at(0),
        None => cx.type_of(container.def),
    };
    let [self_ty, receiver] = [self_ty, receiver].map(|ty| infer.normalize(ty, &at.into()));
    let mut reached = receiver;
    while !infer.can_unify(reached, self_ty) {
        let Some(pointee) = behind_library_pointer(infer, reached) else {
            let code = if matches!(reached.kind(), TyKind::Param(_)) { "E0801" } else { "E0307" };
            let error = Diagnostic::coded(code, at, format!("`self` cannot be a `{receiver}`"));
            return cx.emit(
                error.note("it is `Self`, or a reference, `Box`, `Rc`, `Arc` or `Pin` of that"),
            );
        };
        reached = pointee;
    }
}

fn behind_library_pointer(infer: &InferCx, pointer: Ty) -> Option<Ty> {
    let cx = infer.cx;
    match pointer.kind() {
        TyKind::Ref(_, _, pointee) => Some(pointee),
        TyKind::Adt(def, _) if def.krate() == DefId::library() => {
            let target = cx.lang_member(LangItem::Deref, "Target");
            let target = Ty::new(TyKind::Projection(target, GenericArgs::of_types([pointer])));
            Some(cx.normalize(infer.env, target)).filter(|it| !it.has_error())
        }
        _ => None,
    }
}
