//! Checks every rule about a declaration, apart from its body.
//!
//! ```text
//! struct Set<T: Ord>(Vec<T>);
//! fn empty<T>() -> Set<T>                       error: there is no `Set<T>` without `T: Ord`
//! impl<'a> Named for &'a str { .. }             error, if the trait says `Named: 'static`
//! ```
//!
//! A body is checked against the *declarations* of what it uses, and trusts them: that their types
//! can exist, that an impl does what its trait says, and that no second impl does it differently.
//! This crate earns that trust.
//!
//! **Invariant:** each rule is checked once, with lifetimes in place. What an item assumes here of
//! its own signature, the borrow checker proves wherever a body names the item.
//!
//! rustc's is `rustc_hir_analysis::check`, with `coherence` beside it.

mod adts;
mod bounds;
mod check;
mod coherence;
mod dyn_compatibility;
mod endless_bounds;
mod errors;
mod functions;
mod impls;
mod lending;
mod members;
mod opaque_cycles;
mod parameters;
mod private_types;
mod refinement;
mod representation;
mod runtime;
mod special_traits;
mod stability;
mod suggestions;
mod unused_parameters;

use base::DefId;
use hir::{HirLookups, ItemKind, LangItem};
use query::{Cx, Providers};
use types::*;

use check::Check;

pub fn provide(providers: &mut Providers) {
    providers.set::<queries::check_item>(check_item);
    providers.set::<queries::is_coherent>(coherence::is_coherent);
    providers.set::<queries::why_not_dyn_compatible>(dyn_compatibility::why_not_dyn_compatible);
    providers.set::<queries::refined_type>(refinement::refined_type);
}

fn check_item(cx: &Cx, def: DefId) {
    let item = cx.item(def);
    if def == cx.local_crate() {
        runtime::check_crate(cx);
    }
    // These two declare nothing of their own.
    if let ItemKind::Module(_) | ItemKind::AnonConst(_) = item.kind {
        return;
    }
    // Its parameters are its function's, and are checked there.
    if let ItemKind::Opaque(..) = item.kind {
        opaque_cycles::check_opaque_ends(cx, def);
        bounds::check_opaque(cx, def);
        return;
    }

    let mut check = Check::inside(cx, def);
    bounds::check_bounds(&mut check, &item);
    parameters::check_parameters(&mut check, &item);
    check_kind(&mut check, &item);
    check.report();
}

/// The rules that depend on what kind of item it is.
fn check_kind(check: &mut Check, item: &hir::Item) {
    let cx = check.cx;
    let def = item.def;
    match &item.kind {
        ItemKind::Fn(function) => functions::check_function(check, item, function),
        ItemKind::Const(written) => check.require_well_formed(cx.type_of(def), written.id),
        ItemKind::Static { ty: written, mutability, foreign, .. } => {
            check.require_well_formed(cx.type_of(def), written.id);
            // Any other static has a value, whose type is checked with its body.
            if *foreign {
                check.require_marker(cx.type_of(def), LangItem::Sized, written.id);
            } else if *mutability == Mutability::Not {
                check.require_marker(cx.type_of(def), LangItem::Sync, written.id);
            }
        }
        ItemKind::Type { ty: Some(written), .. } if cx.container_of(def).is_some() => {
            check.require_well_formed(cx.type_of(def), written.id);
            check.blame_lifetimes_on(def);
        }
        // Asking is enough: it reports a cycle, or a mistake in what is written.
        ItemKind::Type { .. } => {
            cx.type_of(def);
        }
        ItemKind::Trait(_) => {
            // This reports a cycle of supertraits.
            cx.supertrait_defs(def);
            lending::check_trait(cx, item);
        }
        ItemKind::Adt(adt) => adts::check_adt(check, item, adt),
        ItemKind::Impl(block) => {
            check.require_well_formed(cx.type_of(def), block.self_ty.id);
            coherence::check_coherence(cx, def, block);
            impls::check_impl(check, item, block);
            private_types::check_associated_types_are_visible(cx, item);
            endless_bounds::check_bounds_end(cx, item);
        }
        ItemKind::Module(_) | ItemKind::Opaque(..) | ItemKind::AnonConst(_) => {}
    }
}
