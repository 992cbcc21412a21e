//! The definitions of the local crate, by kind. A query's declaration names one of these lists to
//! say which of its results other crates may ask for.

use base::DefId;
use query::Cx;

use crate::{Asyncness, GenericParamKind, HirLookups, HirQueries, Item, ItemKind};

pub fn the_crate(cx: &Cx) -> Vec<DefId> {
    vec![cx.local_crate()]
}

pub fn owners(cx: &Cx) -> Vec<DefId> {
    cx.owners(cx.local_crate()).to_vec()
}

/// The owners, and the variants, closures and `const` blocks in them.
pub fn definitions(cx: &Cx) -> Vec<DefId> {
    cx.lowered().source_maps.keys().copied().collect()
}

/// The `async` blocks, functions and closures, each of the last with its twin.
pub fn async_bodies(cx: &Cx) -> Vec<DefId> {
    let mut bodies = Vec::new();
    for def in definitions(cx) {
        match Asyncness::of(def) {
            None => {}
            Some(Asyncness::Block | Asyncness::Function) => bodies.push(def),
            Some(Asyncness::Closure) => bodies.extend([def, crate::by_value_twin(def)]),
        }
    }
    bodies
}

pub fn adts(cx: &Cx) -> Vec<DefId> {
    owners_that_are(cx, |kind| matches!(kind, ItemKind::Adt(_)))
}

pub fn traits(cx: &Cx) -> Vec<DefId> {
    owners_that_are(cx, |kind| matches!(kind, ItemKind::Trait(_)))
}

pub fn impls(cx: &Cx) -> Vec<DefId> {
    owners_that_are(cx, |kind| matches!(kind, ItemKind::Impl(_)))
}

pub fn opaque_types(cx: &Cx) -> Vec<DefId> {
    owners_that_are(cx, |kind| matches!(kind, ItemKind::Opaque(..)))
}

/// The types that may be known only by their bounds.
pub fn aliases(cx: &Cx) -> Vec<DefId> {
    owners_that_are(cx, |kind| matches!(kind, ItemKind::Type { .. } | ItemKind::Opaque(..)))
}

/// The functions, and the constructors of structs and variants.
pub fn callables(cx: &Cx) -> Vec<DefId> {
    let mut callables = owners_that_are(cx, |kind| matches!(kind, ItemKind::Fn(_)));
    for adt in adts(cx) {
        callables.extend(variants(&cx.item(adt)));
    }
    callables
}

/// Everything that has a type, or stands for one.
pub fn typed(cx: &Cx) -> Vec<DefId> {
    let mut typed = Vec::new();
    for owner in owners(cx) {
        let item = cx.item(owner);
        if !matches!(item.kind, ItemKind::Module(_) | ItemKind::Trait(_)) {
            typed.push(owner);
        }
        // A struct is its own variant.
        typed.extend(variants(&item).into_iter().filter(|&variant| variant != owner));
        for param in &item.generics.params {
            match param.kind {
                GenericParamKind::Const { .. } | GenericParamKind::Type { default: Some(_) } => {
                    typed.push(param.def);
                }
                GenericParamKind::Lifetime | GenericParamKind::Type { default: None } => {}
            }
        }
    }
    typed
}

pub fn owners_that_are(cx: &Cx, is_wanted: impl Fn(&ItemKind) -> bool) -> Vec<DefId> {
    owners(cx).into_iter().filter(|&owner| is_wanted(&cx.item(owner).kind)).collect()
}

fn variants(item: &Item) -> Vec<DefId> {
    let ItemKind::Adt(adt) = &item.kind else { return Vec::new() };
    adt.variants.iter().map(|variant| variant.def).collect()
}

pub fn constants(cx: &Cx) -> Vec<DefId> {
    owners_that_are(cx, |kind| matches!(kind, ItemKind::Const { .. }))
}
