//! What a vtable holds, and in which order.
//!
//! ```text
//! trait Pet: Animal      | drop | size | align | Pet's methods | Animal's methods | as Animal |
//! ```
//!
//! A caller knows only the `dyn` type, so the order is worked out from that alone. The last words
//! point to the same type's vtables for the supertraits, which is how upcasting finds them.

use std::sync::Arc;

use base::{DefId, bug};
use hir::{DefKind, HirLookups};
use query::{Cx, Providers};
use types::layout::{VTableEntry, vtable_entries, vtable_method_slot, vtable_upcast_slot};
use types::*;

/// Drop glue, size and alignment.
const HEADER_WORDS: u64 = 3;

/// What a word after the header is for. `Self` is the `dyn` type.
#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Method(DefId, TraitRef),
    Supertrait(TraitRef),
}

pub(crate) fn provide(providers: &mut Providers) {
    providers.set::<vtable_entries>(|cx, (ty, bounds)| entries(cx, ty, bounds));
    providers.set::<vtable_method_slot>(|cx, (method, args)| {
        let def = method.parent().expect("a method is in a trait");
        let args = args.prefix(cx.generics_of(method).parent_count);
        position(cx, args.type_at(0), Slot::Method(method, TraitRef { def, args }.erase_regions()))
    });
    providers.set::<vtable_upcast_slot>(|cx, (from, to)| {
        let wanted = bounds_of(to).principal_for(from)?;
        let is_upcast = bounds_of(from).0.principal != Some(wanted.def);
        is_upcast.then(|| position(cx, from, Slot::Supertrait(wanted.erase_regions())))
    });
}

fn bounds_of(object: Ty) -> Binder<DynTy> {
    match object.kind() {
        TyKind::Dyn(bounds, _) => bounds,
        _ => bug!("`{object}` should be a `dyn` type"),
    }
}

fn slots(cx: &Cx, object: Ty) -> Vec<Slot> {
    let Some(principal) = bounds_of(object).principal_for(object) else { return Vec::new() };
    let traits = cx.supertraits(principal);
    let traits = traits.iter().map(|&bound| cx.normalize(TypingEnv::monomorphic(), bound));
    let mut slots = Vec::new();
    for bound in traits.clone() {
        let declaration = cx.item(bound.def);
        let methods = declaration.members().iter().filter(|member| {
            member.kind == DefKind::AssocFn && member.has_self && cx.is_dispatchable(member.def)
        });
        slots.extend(methods.map(|method| Slot::Method(method.def, bound)));
    }
    slots.extend(traits.skip(1).filter(|bound| !cx.is_auto_trait(bound.def)).map(Slot::Supertrait));
    slots
}

fn position(cx: &Cx, object: Ty, wanted: Slot) -> u64 {
    let index = slots(cx, object).iter().position(|&slot| slot == wanted);
    HEADER_WORDS + index.unwrap_or_else(|| bug!("the vtable of `{object}` lacks a slot")) as u64
}

fn entries(cx: &Cx, ty: Ty, bounds: Binder<DynTy>) -> Arc<[VTableEntry]> {
    let env = TypingEnv::monomorphic();
    // Whoever made a value of this type has reported that it has no layout.
    let (size, align) = cx.layout_of(env, ty).map_or((0, 1), |layout| (layout.size, layout.align));
    let drop = match cx.needs_drop(env, ty) {
        true => VTableEntry::Function(Instance::Shim(Shim::DropGlue(ty))),
        false => VTableEntry::Vacant,
    };
    let object = Ty::new(TyKind::Dyn(bounds, Region::Erased));
    let rest = slots(cx, object).into_iter().map(|slot| match slot {
        Slot::Method(method, bound) => method_entry(cx, ty, method, bound),
        Slot::Supertrait(bound) => VTableEntry::Supertrait(supertrait_bounds(cx, bounds, bound)),
    });
    [drop, VTableEntry::Number(size), VTableEntry::Number(align)].into_iter().chain(rest).collect()
}

fn method_entry(cx: &Cx, ty: Ty, method: DefId, bound: TraitRef) -> VTableEntry {
    let env = TypingEnv::monomorphic();
    let trait_args = [GenericArg::Type(ty)].into_iter().chain(bound.args.iter().skip(1));
    let args = cx.with_erased_lifetimes(method, trait_args.collect());
    let holds = |predicate: Predicate| {
        predicate.as_trait().is_none() || cx.holds(env, cx.monomorphize(args, predicate))
    };
    if !cx.predicates_of(method).iter().all(holds) {
        return VTableEntry::Vacant;
    }
    let takes_self_by_value = matches!(cx.fn_sig(method).inputs[0].kind(), TyKind::Param(_));
    VTableEntry::Function(if takes_self_by_value {
        Instance::Shim(Shim::MethodInPlace(method, args))
    } else if cx.tracks_caller(Instance::Virtual(method, args)) {
        // Its callers pass their location, as they would not to a function pointer.
        cx.resolve_instance(env, method, args).expect("a monomorphic method resolves")
    } else {
        cx.function_pointer_to(Ty::new(TyKind::FnDef(method, args)))
    })
}

fn supertrait_bounds(cx: &Cx, bounds: Binder<DynTy>, supertrait: TraitRef) -> Binder<DynTy> {
    let traits = cx.supertrait_defs(supertrait.def);
    let belongs =
        |fixed: &DynProjection| traits.iter().any(|def| fixed.assoc.parent() == Some(def));
    Binder(DynTy {
        principal: Some(supertrait.def),
        args: supertrait.args.iter().skip(1).collect(),
        projections: bounds.0.projections.iter().filter(belongs).collect(),
        auto_traits: List::empty(),
    })
}
