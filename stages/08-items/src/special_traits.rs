//! The traits that the compiler itself relies on, and so does not let just any impl have.

use base::{DefId, Diagnostic, HashSet, HirId};
use hir::{HirLookups, HirQueries, LangItem};
use query::Cx;
use types::*;

use crate::check::Check;

pub(super) fn check_special_trait(cx: &Cx, block: DefId, header: TraitRef) {
    let (at, name, ty) = (HirId::of_owner(block), header.def.name(), header.self_ty());
    let error = |code, message: String| cx.emit(Diagnostic::coded(code, at, message));
    let is_library = block.krate() == DefId::library();
    let is_auto = cx.is_auto_trait(header.def);
    match (cx.lang_items().item_of(header.def), ty.kind()) {
        (Some(LangItem::Copy), TyKind::Adt(def, _)) => check_copy(cx, block, def, ty),
        (Some(LangItem::Drop), TyKind::Adt(def, args)) if cx.is_local(def) => {
            check_drop(cx, block, def, args)
        }
        _ if is_library => {}
        (Some(LangItem::Copy), _) => {
            error("E0206", "only a struct, an enum or a union can be made `Copy`".to_owned())
        }
        (Some(LangItem::Drop), _) => error(
            "E0120",
            "only a struct, an enum or a union of this crate can have a destructor".to_owned(),
        ),
        (Some(LangItem::Fn | LangItem::FnMut | LangItem::FnOnce), _) => {
            error(
                "E0183",
                format!("in stable Rust only functions and closures implement `{name}`"),
            );
        }
        (Some(LangItem::Sized | LangItem::Unsize | LangItem::CoerceUnsized), _)
        | (Some(LangItem::Freeze | LangItem::Tuple | LangItem::FnPtr), _) => {
            error("E0322", format!("the compiler decides which types implement `{name}`"));
        }
        (_, kind) if is_auto && !matches!(kind, TyKind::Adt(..) | TyKind::Error) => {
            error(
                "E0321",
                format!("`{name}` can be promised only of a struct, an enum or a union"),
            );
        }
        (_, TyKind::Dyn(bounds, _))
            if bounds
                .0
                .principal
                .is_some_and(|it| cx.supertrait_defs(it).contains(&header.def)) =>
        {
            error("E0371", format!("`{ty}` implements `{name}` already, by its nature"));
        }
        _ => {}
    }
}

fn check_copy(cx: &Cx, block: DefId, adt: DefId, ty: Ty) {
    let (TyKind::Adt(_, args), adt_def) = (ty.kind(), cx.adt_def(adt)) else { return };
    let fields = adt_def.variants.iter().flat_map(|variant| &variant.fields);
    let fields = fields.map(|field| field.ty.substitute(args));
    let is_copy = |field| TraitRef::new(cx.lang_item(LangItem::Copy), [field]).into();

    let (code, why) = match Check::inside(cx, block).first_unproven(fields, is_copy) {
        Some(field) => ("E0204", format!("it holds a `{field}`")),
        None if cx.destructor(adt).is_some() => ("E0184", "it has a destructor".to_owned()),
        None => return,
    };
    let written = cx.item(block).as_impl().map(|it| it.self_ty.id).filter(|_| code == "E0204");
    let at = written.unwrap_or(HirId::of_owner(block));
    cx.emit(Diagnostic::coded(code, at, format!("`{ty}` cannot be `Copy`, since {why}")));
}

/// Whether a type has a destructor must not depend on its arguments, or generic code could not know.
fn check_drop(cx: &Cx, block: DefId, adt: DefId, args: GenericArgs) {
    let (at, params) = (HirId::of_owner(block), cx.generics_of(block).identity());
    let mut seen = HashSet::default();
    if !args.iter().all(|arg| params.contains(&arg) && seen.insert(arg)) {
        let message =
            format!("a destructor must be for every `{}`, whatever its arguments", adt.name());
        return cx.emit(Diagnostic::coded("E0366", at, message));
    }
    let declared = cx.predicates_of(adt).iter().chain(cx.outlives_of(adt));
    let mut check = Check::new(cx, block);
    check.constraints.assume(declared.map(|bound| bound.substitute(args)));
    if let Some(extra) = check.first_unproven(cx.predicates_of(block), |bound| bound) {
        let message =
            format!("this destructor requires `{extra}`, and `{}` itself does not", adt.name());
        cx.emit(Diagnostic::coded("E0367", at, message));
    }
}
