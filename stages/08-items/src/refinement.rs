//! What an impl's method returns, where its trait says `impl Trait`.
//!
//! ```text
//! trait Name      { fn name(&self) -> Option<impl Display>; }
//! impl Name for X { fn name(&self) -> Option<&str> { .. } }          &'_ str, with the trait's '_
//! ```
//!
//! The two signatures are unified, with a variable for each `impl Trait`. Whether the impl's type
//! is good enough is for [`members`](crate::members) to say.

use base::DefId;
use hir::HirLookups;
use query::Cx;
use traits::{Cause, RegionKind};
use types::*;

use crate::members::{MemberPair, same_parameters};

/// It is an error type if the method does not fit the trait, which the check of its impl reports.
/// A caller then gets no errors of its own from the misfit.
pub(crate) fn refined_type(cx: &Cx, (method, opaque): (DefId, DefId)) -> Ty {
    let pair = pair_with_declaration(cx, method, opaque, RegionKind::Inferred);
    let fits = pair.is_some_and(|mut pair| pair.refinement_fits());
    if fits { find(cx, method, opaque).unwrap_or(Ty::error()) } else { Ty::error() }
}

/// `None` if the two do not even have the same parameters.
fn pair_with_declaration(
    cx: &Cx,
    method: DefId,
    opaque: DefId,
    kind: RegionKind,
) -> Option<MemberPair<'_>> {
    let declared = cx.function_returning(opaque);
    let header = cx.impl_trait_ref(method.parent()?)?;
    let as_member = |def: DefId| cx.container_of(def)?.member(def.name(), false);
    cx.item(method).as_fn()?;
    same_parameters(cx, as_member(method)?, as_member(declared)?).ok()?;
    Some(MemberPair::new(cx, method, declared, header, kind))
}

/// `None` if the signatures differ in more than lifetimes.
pub(crate) fn find(cx: &Cx, method: DefId, opaque: DefId) -> Option<Ty> {
    let declared = cx.function_returning(opaque);
    let mut pair = pair_with_declaration(cx, method, opaque, RegionKind::Open)?;
    let constraints = pair.constraints_on_opaque_types();

    // Unifying the signatures binds the variable for each `impl Trait`.
    let infer = &mut pair.check.constraints.infer;
    let mut types_of = |def: DefId, args| {
        let sig = infer.normalize(cx.fn_sig(def).substitute(args), &Cause::default());
        Ty::tuple(sig.types())
    };
    let expected = types_of(declared, pair.declared_args);
    let found = types_of(method, pair.member_args);
    infer.unify(expected, found).ok()?;

    // One that is nested, as in `impl Iterator<Item = impl Display>`, is found from that bound.
    for bound in constraints {
        infer.require_predicate(bound, &Cause::default());
    }
    infer.solve_pending();

    let refined = infer.resolve(infer.opened.get(&opaque)?.hidden);
    if refined.has_infer() {
        return None;
    }
    // A lifetime that nothing in the trait's signature decides can be any.
    let decided =
        |region, _| if matches!(region, Region::Var(_)) { Region::Static } else { region };
    Some(refined.map_free_regions(decided))
}
