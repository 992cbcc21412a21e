//! The types of a body's arguments and result, with their lifetimes as the caller sees them.

use base::DefId;
use hir::HirLookups;
use mir::{Body, BodyKind, Local};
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
    let receiver = constraints.renumber(body.locals[Local::new(1)].ty);
    let closure = receiver.pointee().unwrap_or(receiver);
    let TyKind::Closure(_, args) = closure.kind() else { base::bug!("`{closure}` is no closure") };
    constraints.free.outer = nested::shared_regions(constraints, closure);

    // Its other lifetimes are new in each call, and nothing outside it may depend on them.
    let as_called = constraints.infer.instantiate(ClosureArgs(args).sig(), RegionKind::Inferred);
    let sig = FnSig::new([receiver, Ty::tuple(as_called.inputs)], as_called.output);
    let mut per_call = sig.free_regions();
    per_call.retain(|region| !constraints.free.outer.contains(region));
    constraints.free.per_call = per_call;
    constraints.assume_signature(sig);

    // `|text: &'a str| ..` ties them to what is written.
    if let Some(&Annotation::Signature(written)) = results.annotations.get(body.origin.node) {
        let written = constraints.because(Category::Annotation).renumber(written);
        let written = constraints.normalize(written);
        let [written, actual] = [written, as_called].map(|sig| Ty::new(TyKind::FnPtr(Binder(sig))));
        constraints.relate(written, actual, Variance::Invariant);
    }
    constraints.normalize(sig)
}
