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
use query::Cx;
use types::layout::VTableEntry;
use types::*;

/// Drop glue, size and alignment.
const HEADER_WORDS: u64 = 3;

/// What a word after the header is for. `Self` is the `dyn` type.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Slot {
    Method(DefId, TraitRef),
    Supertrait(TraitRef),
}

/// The word that a virtual call of `method` jumps through. The first of `args` is the `dyn` type.
pub(crate) fn method_slot(cx: &Cx, method: DefId, args: GenericArgs) -> u64 {
    let def = method.parent().expect("a method is in a trait");
    let trait_args = args.prefix(cx.generics_of(method).parent_count);
    let bound = TraitRef { def, args: trait_args }.erase_regions();
    position(cx, args.type_at(0), Slot::Method(method, bound))
}

/// The word of `from`'s vtable that points to `to`'s. A cast that only drops auto traits, such as
/// from `dyn Pet + Send` to `dyn Pet` or to `dyn Send`, keeps its vtable.
pub(crate) fn upcast_slot(cx: &Cx, from: Ty, to: Ty) -> Option<u64> {
    let wanted = bounds_of(to).principal_for(from)?;
    if bounds_of(from).0.principal == Some(wanted.def) {
        return None;
    }
    Some(position(cx, from, Slot::Supertrait(wanted.erase_regions())))
}

/// The words of the vtable that makes `ty` a `dyn` with these bounds.
pub(crate) fn entries(cx: &Cx, ty: Ty, bounds: Binder<DynTy>) -> Arc<[VTableEntry]> {
    let object = Ty::new(TyKind::Dyn(bounds, Region::Erased));
    let header = header(cx, ty);
    let rest = slots(cx, object).into_iter().map(|slot| match slot {
        Slot::Method(method, bound) => method_entry(cx, ty, method, bound),
        Slot::Supertrait(bound) => VTableEntry::Supertrait(supertrait_bounds(cx, bounds, bound)),
    });
    header.into_iter().chain(rest).collect()
}

fn bounds_of(object: Ty) -> Binder<DynTy> {
    let TyKind::Dyn(bounds, _) = object.kind() else { bug!("`{object}` should be a `dyn` type") };
    bounds
}

pub(crate) fn slots(cx: &Cx, object: Ty) -> Vec<Slot> {
    let Some(principal) = bounds_of(object).principal_for(object) else { return Vec::new() };
    // The first of these is the principal trait itself.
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

/// What a `Box<dyn Trait>` must know to drop its contents and free them.
fn header(cx: &Cx, ty: Ty) -> [VTableEntry; HEADER_WORDS as usize] {
    let env = TypingEnv::monomorphic();
    // Whoever made a value of this type has reported that it has no layout.
    let (size, align) = cx.layout_of(env, ty).map_or((0, 1), |layout| (layout.size, layout.align));
    let drop = if cx.needs_drop(env, ty) {
        VTableEntry::Function(Instance::Shim(Shim::DropGlue(ty)))
    } else {
        VTableEntry::Vacant
    };
    [drop, VTableEntry::Number(size), VTableEntry::Number(align)]
}

/// The function that runs `method` for a `ty`, given only the value's address.
fn method_entry(cx: &Cx, ty: Ty, method: DefId, bound: TraitRef) -> VTableEntry {
    // The trait's arguments, with `ty` in place of the `dyn` type as `Self`.
    let trait_args = [GenericArg::Type(ty)].into_iter().chain(bound.args.iter().skip(1));
    let args = cx.with_erased_lifetimes(method, trait_args.collect());
    if !where_clause_holds(cx, method, args) {
        return VTableEntry::Vacant;
    }

    let takes_self_by_value = matches!(cx.fn_sig(method).inputs[0].kind(), TyKind::Param(_));
    VTableEntry::Function(if takes_self_by_value {
        Instance::Shim(Shim::MethodInPlace(method, args))
    } else if cx.tracks_caller(Instance::Virtual(method, args)) {
        // Its callers pass their location, as they would not to a function pointer.
        let instance = cx.resolve_instance(TypingEnv::monomorphic(), method, args);
        instance.expect("a monomorphic method resolves")
    } else {
        cx.function_pointer_to(Ty::new(TyKind::FnDef(method, args)))
    })
}

/// A method such as `fn share(&self) where Self: Sync` does not exist for every type.
fn where_clause_holds(cx: &Cx, method: DefId, args: GenericArgs) -> bool {
    let holds = |predicate: Predicate| {
        predicate.as_trait().is_none()
            || cx.holds(TypingEnv::monomorphic(), cx.monomorphize(args, predicate))
    };
    cx.predicates_of(method).iter().all(holds)
}

/// The bounds after an upcast. They keep the `Name = T` of those traits that are left.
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
