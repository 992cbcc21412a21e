//! The traits that the compiler itself relies on, and so does not let just any impl have.

use base::{DefId, HashSet, HirId};
use hir::{HirLookups, HirQueries, LangItem};
use query::Cx;
use types::*;

use crate::check::Check;
use crate::errors;

/// `written_ty` is where the impl's type is written.
pub(super) fn check_special_trait(cx: &Cx, block: DefId, header: TraitRef, written_ty: HirId) {
    match (cx.lang_items().item_of(header.def), header.self_ty().kind()) {
        (Some(LangItem::Copy), TyKind::Adt(adt, args)) => {
            check_copy(cx, block, adt, args, written_ty)
        }
        (Some(LangItem::Drop), TyKind::Adt(adt, args)) if cx.is_local(adt) => {
            check_drop(cx, block, adt, args)
        }
        // It is the library that says `impl Copy for u8`, and `impl<T: Sync> Send for &T`.
        _ if block.krate() == DefId::library() => {}
        _ => refuse_reserved_impl(cx, block, header),
    }
}

/// The impls that only the library, or only the compiler, may give.
fn refuse_reserved_impl(cx: &Cx, block: DefId, header: TraitRef) {
    use LangItem::{CoerceUnsized, FnPtr, Freeze, Sized, Tuple, Unsize};
    let is_for_adt = matches!(header.self_ty().kind(), TyKind::Adt(..) | TyKind::Error);
    let error = match cx.lang_items().item_of(header.def) {
        Some(LangItem::Copy) => errors::copy_for_non_adt(block),
        Some(LangItem::Drop) => errors::drop_for_foreign_type(block),
        Some(item) if CallTrait::marked(item).is_some() => {
            errors::manual_fn_impl(header.def, block)
        }
        Some(Sized | Unsize | CoerceUnsized | Freeze | Tuple | FnPtr) => {
            errors::impl_of_builtin_trait(header.def, block)
        }
        _ if cx.is_auto_trait(header.def) && !is_for_adt => {
            errors::auto_trait_for_non_adt(header.def, block)
        }
        _ if is_promised_by_object(cx, header) => errors::object_has_trait_already(header, block),
        _ => return,
    };
    cx.emit(error);
}

/// Whether the type is a `dyn` of this very trait, or of one that has it as a supertrait.
fn is_promised_by_object(cx: &Cx, header: TraitRef) -> bool {
    let TyKind::Dyn(Binder(bounds), _) = header.self_ty().kind() else { return false };
    bounds.principal.is_some_and(|principal| cx.supertrait_defs(principal).contains(&header.def))
}

/// A copy of the bytes must be a second value that is as good as the first. It is not if both would
/// free the same thing.
fn check_copy(cx: &Cx, block: DefId, adt: DefId, args: GenericArgs, written_ty: HirId) {
    let ty = Ty::new(TyKind::Adt(adt, args));
    let definition = cx.adt_def(adt);
    let fields = definition.variants.iter().flat_map(|variant| &variant.fields);
    let field_types = fields.map(|field| field.ty.substitute(args));
    let is_copy = |field| TraitRef::new(cx.lang_item(LangItem::Copy), [field]).into();

    if let Some(field) = Check::inside(cx, block).first_unproven(field_types, is_copy) {
        cx.emit(errors::copy_with_owning_field(ty, field, written_ty));
    } else if cx.destructor(adt).is_some() {
        cx.emit(errors::copy_with_destructor(ty, block));
    }
}

/// Whether a type has a destructor must not depend on its arguments, or generic code could not know.
fn check_drop(cx: &Cx, block: DefId, adt: DefId, args: GenericArgs) {
    // Neither `Pair<u8, T>` nor `Pair<T, T>` is every `Pair`.
    let params = cx.generics_of(block).identity();
    let mut seen = HashSet::default();
    if !args.iter().all(|arg| params.contains(&arg) && seen.insert(arg)) {
        cx.emit(errors::drop_for_some_arguments(adt, block));
        return;
    }

    // The impl's bounds must follow from those that every value of the type meets.
    let declared = cx.predicates_of(adt).iter().chain(cx.outlives_of(adt));
    let mut check = Check::new(cx, block);
    check.constraints.assume(declared.map(|bound| bound.substitute(args)));
    if let Some(extra) = check.first_unproven(cx.predicates_of(block), |bound| bound) {
        cx.emit(errors::drop_with_extra_bound(adt, extra, block));
    }
}
