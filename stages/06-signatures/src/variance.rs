//! Works out, from its fields, how a struct or an enum passes subtyping on from each parameter.
//!
//! ```text
//! struct Reader<'a, T>(&'a T);          covariant in both: a longer 'a can stand in for a shorter
//! struct Writer<'a, T>(&'a mut T);      invariant in T: a short-lived value could be written back
//! ```
//!
//! Types refer to each other in cycles. So every parameter of the crate starts as unused, and the
//! fields are read again and again until no answer changes:
//!
//! ```text
//!                                             at first   round 1          round 2
//! struct Chain<T>(Option<Box<Sink<T>>>);      unused     unused           contravariant
//! struct Sink<T>(fn(T), Chain<T>);            unused     contravariant    contravariant
//! ```
//!
//! An answer only ever moves from unused towards invariant, so this ends.

use std::sync::Arc;

use base::{DefId, IndexMap};
use hir::{HirLookups, HirQueries, ItemKind, LangItem};
use query::Cx;
use types::*;

type Variances = IndexMap<DefId, Vec<Variance>>;

pub fn variances_of(cx: &Cx, adt: DefId) -> Arc<[Variance]> {
    cx.crate_variances()[&adt].as_slice().into()
}

pub fn crate_variances(cx: &Cx, (): ()) -> Arc<Variances> {
    let mut known = Variances::default();
    for &def in cx.owners(cx.local_crate()).iter() {
        if matches!(cx.item(def).kind, ItemKind::Adt(_)) {
            known.insert(def, at_first(cx, def));
        }
    }
    let generic: Vec<DefId> = known.keys().copied().filter(|def| !known[def].is_empty()).collect();

    loop {
        let mut has_changed = false;
        for &adt in &generic {
            let found = read_fields(cx, adt, &known);
            has_changed |= found != known[&adt];
            known[&adt] = found;
        }
        if !has_changed {
            return Arc::new(known);
        }
    }
}

/// The variances of one type, given what is known so far of all the others.
fn read_fields(cx: &Cx, adt: DefId, known: &Variances) -> Vec<Variance> {
    let mut uses = Uses { cx, known, found: known[&adt].clone() };
    for field in cx.adt_def(adt).variants.iter().flat_map(|variant| &variant.fields) {
        uses.in_ty(field.ty, Variance::Covariant);
    }
    uses.found
}

/// `PhantomData` and `UnsafeCell` have their variance by decree, and not from a field.
fn at_first(cx: &Cx, adt: DefId) -> Vec<Variance> {
    let variance = |param: &GenericParam| match cx.lang_items().item_of(adt) {
        Some(LangItem::PhantomData) => Variance::Covariant,
        Some(LangItem::UnsafeCell) => Variance::Invariant,
        _ if param.kind == GenericParamKind::Const => Variance::Invariant,
        _ => Variance::Bivariant,
    };
    cx.generics_of(adt).params.iter().map(variance).collect()
}

/// The positions in which each parameter of one type has been found.
struct Uses<'a> {
    cx: &'a Cx,
    known: &'a Variances,
    found: Vec<Variance>,
}

impl Uses<'_> {
    /// Notes each parameter inside `ty`, which stands in a position of this variance.
    fn in_ty(&mut self, ty: Ty, position: Variance) {
        use TyKind::*;
        match ty.kind() {
            Param(param) => self.note(param, position),
            Array(element, _) | Slice(element) => self.in_ty(element, position),
            Tuple(elements) => {
                for element in elements {
                    self.in_ty(element, position);
                }
            }
            RawPtr(mutability, pointee) => self.in_ty(pointee, position.behind(mutability)),
            Ref(region, mutability, pointee) => {
                self.in_arg(GenericArg::Lifetime(region), position);
                self.in_ty(pointee, position.behind(mutability));
            }
            // To ask the query about a type of this crate would be a cycle.
            Adt(def, args) => {
                let so_far = self.known.get(&def).cloned();
                let variances = so_far.unwrap_or_else(|| self.cx.variances_of(def).to_vec());
                for (arg, inner) in args.iter().zip(variances) {
                    self.in_arg(arg, position.then(inner));
                }
            }
            FnPtr(Binder(sig)) => {
                for input in sig.inputs {
                    self.in_ty(input, position.then(Variance::Contravariant));
                }
                self.in_ty(sig.output, position);
            }
            // An impl may use the arguments of a trait in any way at all.
            Dyn(Binder(bounds), region) => {
                self.in_arg(GenericArg::Lifetime(region), position);
                let given_types = bounds.projections.iter().map(|given| given.ty.into());
                for arg in bounds.args.iter().chain(given_types) {
                    self.in_arg(arg, Variance::Invariant);
                }
            }
            Projection(_, args) => {
                for arg in args {
                    self.in_arg(arg, Variance::Invariant);
                }
            }
            // Whatever was meant here may have used any of them.
            Error => self.found.fill(Variance::Invariant),
            Bool | Char | Int(_) | Float(_) | Str | Never => {}
            // These cannot be written in a field.
            FnDef(..) | Closure(..) | Coroutine(..) | Opaque(..) | Infer(_) => {}
        }
    }

    fn in_arg(&mut self, arg: GenericArg, position: Variance) {
        match arg {
            GenericArg::Type(ty) => self.in_ty(ty, position),
            GenericArg::Lifetime(Region::Param(param)) => self.note(param, position),
            GenericArg::Lifetime(_) | GenericArg::Const(_) => {}
        }
    }

    fn note(&mut self, param: Param, position: Variance) {
        let found = &mut self.found[param.index as usize];
        *found = found.and(position);
    }
}
