//! Works out, from its fields, how a struct or an enum passes subtyping on from each parameter.
//!
//! ```text
//! struct Reader<'a, T>(&'a T);          covariant in both: a longer 'a can stand in for a shorter
//! struct Writer<'a, T>(&'a mut T);      invariant in T: a short-lived value could be written back
//! ```
//!
//! Types refer to each other in cycles. So every parameter of the crate starts as unused, and the
//! fields are read again and again until no answer changes.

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
        for adt in &generic {
            let mut uses = Uses { cx, known: &known, found: known[adt].clone() };
            for field in cx.adt_def(*adt).variants.iter().flat_map(|variant| &variant.fields) {
                uses.in_ty(field.ty, Variance::Covariant);
            }
            let found = uses.found;
            has_changed |= found != known[adt];
            known[adt] = found;
        }
        if !has_changed {
            return Arc::new(known);
        }
    }
}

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
    fn in_ty(&mut self, ty: Ty, position: Variance) {
        match ty.kind() {
            TyKind::Param(param) => self.note(param, position),
            TyKind::Array(element, _) | TyKind::Slice(element) => self.in_ty(element, position),
            TyKind::Tuple(elements) => elements.iter().for_each(|it| self.in_ty(it, position)),
            TyKind::RawPtr(mutability, pointee) => self.in_ty(pointee, position.behind(mutability)),
            TyKind::Ref(region, mutability, pointee) => {
                self.in_arg(GenericArg::Lifetime(region), position);
                self.in_ty(pointee, position.behind(mutability));
            }
            TyKind::Adt(def, args) => {
                let inner = self.known.get(&def).cloned();
                let inner = inner.unwrap_or_else(|| self.cx.variances_of(def).to_vec());
                args.iter().zip(inner).for_each(|(arg, it)| self.in_arg(arg, position.then(it)));
            }
            TyKind::FnPtr(Binder(sig)) => {
                let input = position.then(Variance::Contravariant);
                sig.inputs.iter().for_each(|ty| self.in_ty(ty, input));
                self.in_ty(sig.output, position);
            }
            TyKind::Dyn(Binder(bounds), region) => {
                self.in_arg(GenericArg::Lifetime(region), position);
                let projections = bounds.projections.iter().map(|it| it.ty.into());
                let args = bounds.args.iter().chain(projections);
                args.for_each(|arg| self.in_arg(arg, Variance::Invariant));
            }
            TyKind::Projection(_, args) => {
                args.iter().for_each(|arg| self.in_arg(arg, Variance::Invariant));
            }
            // Whatever was meant here may have used any of them.
            TyKind::Error => self.found.fill(Variance::Invariant),
            _ => {}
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
