//! What must outlive what for a struct or an enum to make sense. Nobody has to write it.
//!
//! ```text
//! struct Parser<'a, T> { tokens: &'a [T] }        =>        T: 'a
//! ```
//!
//! Types refer to each other in cycles, so as for variance, the fields are read again and again
//! until no answer changes.

use std::sync::Arc;

use base::{DefId, IndexMap, IndexSet};
use hir::{HirLookups, HirQueries, ItemKind};
use query::Cx;
use types::*;

/// `struct Chain<'a, T: Link>(&'a T, Box<Chain<'a, T::Next>>)` needs more in each round.
const ROUND_LIMIT: usize = 64;

type Inferred = IndexMap<DefId, IndexSet<Predicate>>;

pub fn outlives_of(cx: &Cx, adt: DefId) -> List<Predicate> {
    if !has_lifetimes(cx, adt) {
        return written_outlives(cx, adt).collect();
    }
    cx.crate_outlives()[&adt].iter().copied().collect()
}

pub fn crate_outlives(cx: &Cx, (): ()) -> Arc<Inferred> {
    let owners = cx.owners(cx.local_crate());
    let is_adt = |def: &DefId| matches!(cx.item(*def).kind, ItemKind::Adt(_));
    let adts: Vec<DefId> =
        owners.iter().copied().filter(is_adt).filter(|&def| has_lifetimes(cx, def)).collect();
    let mut known: Inferred =
        adts.iter().map(|&adt| (adt, written_outlives(cx, adt).collect())).collect();

    for _ in 0..ROUND_LIMIT {
        let mut has_changed = false;
        for adt in &adts {
            for needed in needed_by_fields(cx, *adt, &known) {
                has_changed |= known[adt].insert(needed);
            }
        }
        if !has_changed {
            break;
        }
    }
    Arc::new(known)
}

/// Nothing is inferred for a type that has none, since `T: 'static` never is.
fn has_lifetimes(cx: &Cx, adt: DefId) -> bool {
    cx.generics_of(adt).params.iter().any(GenericParam::is_lifetime)
}

fn written_outlives(cx: &Cx, def: DefId) -> impl Iterator<Item = Predicate> {
    cx.predicates_of(def).iter().filter(|predicate| predicate.as_outlives().is_some())
}

fn needed_by_fields(cx: &Cx, adt: DefId, known: &Inferred) -> Vec<Predicate> {
    let mut needed = Vec::new();
    for field in cx.adt_def(adt).variants.iter().flat_map(|variant| &variant.fields) {
        field.ty.walk(|part| needed.extend(needed_by(cx, part, known)));
    }
    needed.into_iter().flat_map(|(longer, shorter)| about_parameters(longer, shorter)).collect()
}

/// What the outermost part of a type needs.
fn needed_by(cx: &Cx, ty: Ty, known: &Inferred) -> Vec<(GenericArg, Region)> {
    if !ty.has_regions() {
        return Vec::new();
    }
    use TyKind::*;
    let (needed, args): (Vec<Predicate>, _) = match ty.kind() {
        Ref(region, _, pointee) => return vec![(pointee.into(), region)],
        // To ask the query about a type that is being worked on would be a cycle.
        Adt(inner, args) => match known.get(&inner) {
            Some(so_far) => (so_far.iter().copied().collect(), args),
            None => (cx.outlives_of(inner).to_vec(), args),
        },
        Projection(assoc, args) => {
            let of_trait = assoc.parent().expect("an associated type belongs to a trait");
            (written_outlives(cx, of_trait).collect(), args)
        }
        Bool | Char | Int(_) | Float(_) | Str | Never | Tuple(_) | Array(..) | Slice(_)
        | RawPtr(..) | FnDef(..) | FnPtr(_) | Closure(..) | Coroutine(..) | Dyn(..)
        | Opaque(..) | Param(_) | Infer(_) | Error => return Vec::new(),
    };
    needed.into_iter().filter_map(|bound| bound.substitute(args).as_outlives()).collect()
}

/// `longer: shorter`, taken apart. Nothing is inferred of a lifetime that a `for<..>` binds.
fn about_parameters(longer: GenericArg, shorter: Region) -> Vec<Predicate> {
    if !matches!(shorter, Region::Param(_)) {
        return Vec::new();
    }
    let inferred = components(longer).into_iter().filter_map(|part| match part {
        GenericArg::Lifetime(region @ Region::Param(_)) if region != shorter => {
            Some(PredicateKind::RegionOutlives(region, shorter))
        }
        GenericArg::Type(ty) if !ty.has_escaping_regions() => {
            Some(PredicateKind::TypeOutlives(ty, shorter))
        }
        GenericArg::Lifetime(_) | GenericArg::Type(_) | GenericArg::Const(_) => None,
    });
    inferred.map(Binder).collect()
}
