//! Checks items apart from their bodies: that each type in a signature meets its own bounds, and
//! that impls, structs and enums keep the rules.

mod adts;
mod coherence;
mod dyn_compatibility;
mod functions;
mod impls;
mod parameters;
mod representation;
mod special_traits;
mod well_formed;

use base::{DefId, HirId};
use hir::{HirLookups, ItemKind, LangItem};
use query::{Cx, Providers};
use traits::{InferCx, require_marker, require_well_formed};
use types::*;

pub fn provide(providers: &mut Providers) {
    providers.set::<queries::check_item>(check_item);
    providers.set::<queries::why_not_dyn_compatible>(dyn_compatibility::why_not_dyn_compatible);
}

fn check_item(cx: &Cx, def: DefId) {
    let item = cx.item(def);
    if matches!(item.kind, ItemKind::Module(_) | ItemKind::Opaque(_) | ItemKind::AnonConst(_)) {
        return;
    }
    let mut infer = InferCx::new(cx, cx.typing_env(def));
    let at = HirId::of_owner(def);
    well_formed::check_bounds(&mut infer, &item);
    parameters::check_parameters(&mut infer, &item);
    match &item.kind {
        ItemKind::Fn(function) => functions::check_function(&mut infer, &item, function),
        ItemKind::Const(written) => require_well_formed(&mut infer, cx.type_of(def), written.id),
        ItemKind::Static { ty: written, mutability, foreign, .. } => {
            require_well_formed(&mut infer, cx.type_of(def), written.id);
            if *mutability == Mutability::Not && !foreign {
                require_marker(&mut infer, cx.type_of(def), LangItem::Sync, written.id);
            }
        }
        ItemKind::Type { ty: Some(written), .. } if cx.container_of(def).is_some() => {
            require_well_formed(&mut infer, cx.type_of(def), written.id);
        }
        // Asking is enough: it reports a cycle, or a mistake in what is written.
        ItemKind::Type { .. } => _ = cx.type_of(def),
        ItemKind::Trait(_) => _ = cx.supertrait_defs(def),
        ItemKind::Adt(adt) => adts::check_adt(&mut infer, def, adt),
        ItemKind::Impl(block) => {
            require_well_formed(&mut infer, cx.type_of(def), block.self_ty.id);
            coherence::check_coherence(cx, def, at);
            impls::check_impl(&mut infer, &item, block);
        }
        ItemKind::Module(_) | ItemKind::Opaque(_) | ItemKind::AnonConst(_) => {}
    }
    for unsolved in infer.solve_pending() {
        traits::report_unsolved(&mut infer, &unsolved);
    }
}
