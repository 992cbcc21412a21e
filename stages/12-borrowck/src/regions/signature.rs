//! The types of a body's arguments and result, with their lifetimes as the caller sees them.

use base::DefId;
use hir::{Asyncness, HirLookups};
use mir::{Body, BodyKind, SELF_ARG, TASK_CONTEXT};
use traits::RegionKind;
use traits::regions::{Category, Constraints};
use types::*;

use super::{nested, opaque};

pub(super) struct Entered {
    pub sig: FnSig,
    /// What the function's `impl Trait`s promise. A closure in it has no part in proving that.
    pub opaque_bounds: Option<Vec<(DefId, Predicate)>>,
}

/// Declares the free regions of a body, and assumes what its signature says and implies.
pub(super) fn enter_body(
    constraints: &mut Constraints,
    body: &Body,
    results: &TypeckResults,
) -> Entered {
    let cx = constraints.cx;
    let owner = cx.owner_of(body.def);
    let is_function = cx.item(owner).as_fn().is_some();
    let declared = if is_function { cx.fn_sig(owner) } else { FnSig::new([], cx.type_of(owner)) };
    constraints.assume_surroundings(owner);
    constraints.assume_signature(declared);

    // The caller does not know the type behind an `impl Trait`, so nothing is assumed of it.
    let bounds = opaque::open(constraints, owner, declared.output, results);
    let declared = constraints.normalize(declared);
    constraints.infer.opens_opaque_types = false;

    if body.def == owner {
        return Entered { sig: declared, opaque_bounds: Some(bounds) };
    }
    let sig = if body.kind == BodyKind::Constant {
        enter_const_block(constraints, body)
    } else if body.kind == BodyKind::Coroutine {
        enter_coroutine(constraints, body, results)
    } else {
        enter_closure(constraints, body, results)
    };
    Entered { sig, opaque_bounds: None }
}

fn enter_const_block(constraints: &mut Constraints, body: &Body) -> FnSig {
    let ty = constraints.renumber(body.return_ty());
    constraints.free.outer = nested::shared_regions(constraints, ty);
    FnSig::new([], ty)
}

fn enter_closure(constraints: &mut Constraints, body: &Body, results: &TypeckResults) -> FnSig {
    let receiver = constraints.renumber(body.locals[SELF_ARG].ty);
    let closure = receiver.pointee().unwrap_or(receiver);
    let as_called = one_call_of(constraints, closure);

    let sig = FnSig::new([receiver, Ty::tuple(as_called.inputs)], as_called.output);
    enter_call(constraints, sig);
    relate_to_written(constraints, body, results, as_called);
    constraints.normalize(sig)
}

/// An `async` block shares every lifetime of its type with its parent. The future of an `async`
/// closure is made by a call, so only those of the closure are shared.
fn enter_coroutine(constraints: &mut Constraints, body: &Body, results: &TypeckResults) -> FnSig {
    let erased = body.locals[SELF_ARG].ty;
    let TyKind::Coroutine(_, args) = erased.kind() else { base::bug!("`{erased}` is no future") };
    let context = constraints.renumber(body.locals[TASK_CONTEXT].ty);

    if Asyncness::of(body.def) != Some(Asyncness::Closure) {
        let future = constraints.renumber(erased);
        let TyKind::Coroutine(_, args) = future.kind() else { base::bug!("it was a future") };
        constraints.free.outer = nested::shared_regions(constraints, future);
        let sig = FnSig::new([future, context], CoroutineArgs(args).output());
        enter_call(constraints, sig);
        return constraints.normalize(sig);
    }

    let held = constraints.renumber(CoroutineArgs(args).captures()[1]);
    let closure = AsyncClosure::of(held.pointee().unwrap_or(held)).expect("it holds its closure");
    let as_called = one_call_of(constraints, closure.ty());

    let sig = FnSig::new([closure.future(as_called, held), context], as_called.output);
    enter_call(constraints, sig);
    relate_to_written(constraints, body, results, as_called);
    constraints.normalize(sig)
}

/// Notes the lifetimes that `closure` shares with its parent, and gives its signature with new ones
/// for the rest.
fn one_call_of(constraints: &mut Constraints, closure: Ty) -> FnSig {
    let TyKind::Closure(_, args) = closure.kind() else { base::bug!("`{closure}` is no closure") };
    constraints.free.outer = nested::shared_regions(constraints, closure);
    constraints.infer.instantiate(ClosureArgs(args).sig(), RegionKind::Inferred)
}

/// The lifetimes that are not shared are new in each call, and nothing outside may depend on them.
fn enter_call(constraints: &mut Constraints, sig: FnSig) {
    let mut per_call = sig.free_regions();
    per_call.retain(|region| !constraints.free.outer.contains(region));
    constraints.free.per_call = per_call;
    constraints.assume_signature(sig);
}

/// `|text: &'a str| ..` ties the lifetimes of a call to what is written.
fn relate_to_written(
    constraints: &mut Constraints,
    body: &Body,
    results: &TypeckResults,
    as_called: FnSig,
) {
    if let Some(&Annotation::Signature(written)) = results.annotations.get(body.origin.node) {
        let written = constraints.because(Category::Annotation).renumber(written);
        let written = constraints.normalize(written);
        let [written, actual] = [written, as_called].map(|sig| Ty::new(TyKind::FnPtr(Binder(sig))));
        constraints.relate(written, actual, Variance::Invariant);
    }
}
