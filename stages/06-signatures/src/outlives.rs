//! What must outlive what for a struct or an enum to make sense. Nobody has to write it.
//!
//! ```text
//! struct Parser<'a, T> { tokens: &'a [T] }        =>        [T]: 'a
//! ```

use base::{DefId, IndexSet};
use query::Cx;
use types::*;

pub fn outlives_of(cx: &Cx, adt: DefId) -> List<Predicate> {
    List::new(outlives_within(cx, adt, &mut Vec::new()))
}

/// `open` holds the types whose fields are being read, since a type may contain itself.
fn outlives_within(cx: &Cx, adt: DefId, open: &mut Vec<DefId>) -> IndexSet<Predicate> {
    let mut found: IndexSet<Predicate> = written_outlives(cx, adt).collect();
    if open.contains(&adt) || !cx.generics_of(adt).params.iter().any(GenericParam::is_lifetime) {
        return found;
    }

    open.push(adt);
    for field in cx.adt_def(adt).variants.iter().flat_map(|variant| &variant.fields) {
        field
            .ty
            .walk(|part| found.extend(needed_by(cx, part, open).into_iter().filter(is_inferred)));
    }
    open.pop();
    found
}

fn written_outlives(cx: &Cx, def: DefId) -> impl Iterator<Item = Predicate> {
    cx.predicates_of(def).iter().filter(|predicate| predicate.as_outlives().is_some())
}

/// What the outermost part of a type needs.
fn needed_by(cx: &Cx, ty: Ty, open: &mut Vec<DefId>) -> Vec<Predicate> {
    let (needed, args): (Vec<Predicate>, _) = match ty.kind() {
        _ if !ty.has_regions() => return Vec::new(),
        TyKind::Ref(region, _, pointee) => {
            return vec![Binder(PredicateKind::TypeOutlives(pointee, region).shifted_in(1))];
        }
        TyKind::Adt(inner, args) if cx.is_local(inner) => {
            (Vec::from_iter(outlives_within(cx, inner, open)), args)
        }
        TyKind::Adt(inner, args) => (cx.outlives_of(inner).to_vec(), args),
        TyKind::Projection(assoc, args) => {
            let of_trait = assoc.parent().expect("an associated type belongs to a trait");
            (written_outlives(cx, of_trait).collect(), args)
        }
        _ => return Vec::new(),
    };
    needed.into_iter().map(|predicate| predicate.substitute(args)).collect()
}

/// `T: 'static` is never inferred, and nothing is about a lifetime that `for<..>` binds.
fn is_inferred(predicate: &Predicate) -> bool {
    matches!(predicate.as_outlives(), Some((_, Region::Param(_))))
        && !predicate.0.has_escaping_regions()
}
