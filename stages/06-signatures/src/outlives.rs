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
    let written = cx.predicates_of(adt).iter().filter(|it| it.as_outlives().is_some());
    let mut found: IndexSet<Predicate> = written.collect();
    if open.contains(&adt) || !cx.generics_of(adt).params.iter().any(GenericParam::is_lifetime) {
        return found;
    }
    open.push(adt);
    for field in cx.adt_def(adt).variants.iter().flat_map(|variant| &variant.fields) {
        field.ty.walk(|part| {
            let needed = match part.kind() {
                TyKind::Ref(region, _, pointee) => {
                    vec![PredicateKind::TypeOutlives(pointee, region)]
                }
                TyKind::Adt(inner, args) if part.has_regions() => {
                    let needed = match cx.is_local(inner) {
                        true => List::new(outlives_within(cx, inner, open)),
                        false => cx.outlives_of(inner),
                    };
                    needed.iter().map(|it| it.erased().substitute(args)).collect()
                }
                _ => Vec::new(),
            };
            // `T: 'static` is never inferred, and nothing is about a lifetime that `for<..>` binds.
            let is_inferred = |it: &Predicate| {
                matches!(it.as_outlives(), Some((_, Region::Param(_)))) && it.erased() == it.0
            };
            found.extend(needed.into_iter().map(Binder).filter(is_inferred));
        });
    }
    open.pop();
    found
}
