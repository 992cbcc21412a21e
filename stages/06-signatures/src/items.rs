//! The types, signatures and fields of items, and the index of impls.

use std::sync::Arc;

use base::{DefId, HirId, Symbol, bug};
use hir::{AnonConstRole, HirLookups, HirQueries, ItemKind};
use query::Cx;
use types::*;

use crate::TypeLowering;
use crate::errors;

pub fn type_of(cx: &Cx, def: DefId) -> Ty {
    let item = cx.item(cx.owner_of(def));
    let mut lowering = TypeLowering::for_signature(cx, item.def);
    if let Some(param) = item.generics.params.iter().find(|param| param.def == def) {
        return match &param.kind {
            hir::GenericParamKind::Type { default: Some(ty) } => lowering.lower_ty(ty),
            hir::GenericParamKind::Const { ty, .. } => lowering.lower_ty(ty),
            hir::GenericParamKind::Type { default: None } | hir::GenericParamKind::Lifetime => {
                bug!("the parameter `{def}` has no type")
            }
        };
    }

    let identity = || cx.generics_of(def).identity();
    match &item.kind {
        ItemKind::Adt(_) => Ty::new(TyKind::Adt(item.def, identity())),
        ItemKind::Fn(_) => Ty::new(TyKind::FnDef(def, identity())),
        ItemKind::Opaque(..) => crate::opaque_types::opaque_ty(cx, def),
        ItemKind::Const(ty) | ItemKind::Static { ty, .. } => lowering.lower_ty(ty),
        ItemKind::Type { ty: Some(ty), .. } => lowering.lower_ty(ty),
        ItemKind::Type { ty: None, .. } => Ty::new(TyKind::Projection(def, identity())),
        ItemKind::Impl(block) => lowering.lower_ty(&block.self_ty),
        ItemKind::AnonConst(role) => anon_const_ty(cx, *role),
        ItemKind::Module(_) | ItemKind::Trait(_) => bug!("`{def}` has no type"),
    }
}

/// A constant inside a type or an enum has the type that its place asks for.
fn anon_const_ty(cx: &Cx, role: AnonConstRole) -> Ty {
    match role {
        AnonConstRole::ArrayLength => Ty::usize(),
        AnonConstRole::Discriminant(of) => {
            Ty::int(cx.item(of).attributes.repr.int.unwrap_or(IntTy::Isize))
        }
        AnonConstRole::Argument { of, position } => {
            const_parameter_ty(cx, of, position).unwrap_or(Ty::error())
        }
        // Which member it is depends on the type of the body, and that may depend on this value. So
        // the name must do. If members of that name disagree, typeck finds the mismatch.
        AnonConstRole::MemberArgument { name, position } => members_named(cx, name)
            .into_iter()
            .find_map(|member| const_parameter_ty(cx, member, position))
            .unwrap_or(Ty::usize()),
    }
}

/// `None` unless the parameter of `def` that is written at `position` is a constant.
fn const_parameter_ty(cx: &Cx, def: DefId, position: u32) -> Option<Ty> {
    let generics = cx.generics_of(def);
    let own = generics.own_params().iter();
    let param = own.filter(|it| !it.is_lifetime() && !it.implicit).nth(position as usize)?;
    (param.kind == GenericParamKind::Const).then(|| cx.type_of(param.def))
}

/// Those of every inherent impl and every trait with an impl, this crate's first.
fn members_named(cx: &Cx, name: base::Symbol) -> Vec<DefId> {
    let mut containers = Vec::new();
    for krate in cx.all_crates().into_iter().rev() {
        let impls = cx.impls_by_trait(krate);
        containers.extend(impls.of(None).iter().chain(impls.by_trait.keys().flatten()));
    }
    containers.into_iter().filter_map(|it| Some(cx.item(it).member(name, false)?.def)).collect()
}

pub fn fn_sig(cx: &Cx, def: DefId) -> FnSig {
    let item = cx.item(cx.owner_of(def));
    if let Some(function) = item.as_fn() {
        let sig = TypeLowering::for_signature(cx, def).lower_sig(&function.decl);
        // Whoever calls a function with `#[target_feature]` vouches for the processor.
        return FnSig { is_unsafe: sig.is_unsafe || !item.attributes.features.is_empty(), ..sig };
    }

    // The constructor of a tuple struct or variant takes its fields.
    let adt = cx.adt_def(item.def);
    let fields = &adt.variants[adt.variant_index(def)].fields;
    FnSig::new(fields.iter().map(|field| field.ty), cx.type_of(adt.def))
}

pub fn adt_def(cx: &Cx, def: DefId) -> Arc<AdtDef> {
    let item = cx.item(def);
    let ItemKind::Adt(adt) = &item.kind else { bug!("`{def}` should be an ADT") };
    let lower_field = |field: &hir::Field| FieldDef {
        name: field.name,
        visibility: field.visibility,
        ty: TypeLowering::for_signature(cx, def).lower_ty(&field.ty),
    };
    let variants = adt.variants.iter().map(|variant| VariantDef {
        def: variant.def,
        shape: variant.shape,
        fields: variant.fields.iter().map(lower_field).collect(),
        non_exhaustive: variant.non_exhaustive,
    });
    Arc::new(AdtDef {
        def,
        kind: adt.kind,
        repr: item.attributes.repr,
        variants: variants.collect(),
        non_exhaustive: item.attributes.non_exhaustive,
    })
}

/// A variant with no `= value` takes the discriminant after that of the variant before it.
pub fn discriminants(cx: &Cx, def: DefId) -> Arc<[u128]> {
    let item = cx.item(def);
    let ItemKind::Adt(adt) = &item.kind else { bug!("`{def}` should be an enum") };
    let int = item.attributes.repr.int.unwrap_or(IntTy::Isize);
    let largest = int.truncate(u128::MAX) >> u32::from(int.is_signed());

    let mut values: Vec<u128> = Vec::new();
    for variant in &adt.variants {
        let previous = values.last().copied();
        if variant.discriminant.is_none() && previous == Some(largest) {
            cx.emit(errors::discriminant_overflows(int, variant.def));
        }
        let next = previous.map_or(0, |previous| int.truncate(previous.wrapping_add(1)));
        values.push(variant.discriminant.and_then(|value| cx.eval_to_bits(value)).unwrap_or(next));
    }
    values.into()
}

pub fn impl_trait_ref(cx: &Cx, def: DefId) -> Option<TraitRef> {
    let item = cx.item(def);
    let path = item.as_impl()?.of_trait.as_ref()?;
    let mut lowering = TypeLowering::for_signature(cx, def);
    lowering.lower_trait_ref(path, cx.type_of(def), HirId::of_owner(def))
}

pub fn impls_in(cx: &Cx, (krate, of_trait): (DefId, Option<DefId>)) -> Arc<ImplIndex> {
    let mut index = ImplIndex::default();
    for &def in cx.impls_by_trait(krate).of(of_trait) {
        let self_ty = cx.type_of(def);
        if !self_ty.has_error() {
            let head =
                self_ty.head().or_else(|| is_for_fn_pointers(cx, def).then_some(TypeHead::FnPtr));
            index.by_head.entry(head).or_default().push(def);
        }
    }
    Arc::new(index)
}

/// The library's `impl<F: FnPtr> Debug for F` looks like an impl for any type, and is not.
fn is_for_fn_pointers(cx: &Cx, block: DefId) -> bool {
    let bound = || TraitRef::new(cx.lang_item(hir::LangItem::FnPtr), [cx.type_of(block)]);
    block.krate() == DefId::library() && cx.predicates_of(block).contains(&bound().into())
}

pub fn impls_of(cx: &Cx, of_trait: Option<DefId>) -> Arc<ImplIndex> {
    let mut index = ImplIndex::default();
    for krate in cx.all_crates() {
        for (head, impls) in &cx.impls_in(krate, of_trait).by_head {
            let present = impls.iter().filter(|&&def| !is_of_absent_crate(cx, def, *head));
            index.by_head.entry(*head).or_default().extend(present);
        }
    }
    Arc::new(index)
}

/// `proc_macro` is a part of the library, and has `impl PartialEq<Punct> for char`. In a program
/// that does not use it, that must not make `['a'] == []` ambiguous.
fn is_of_absent_crate(cx: &Cx, block: DefId, head: Option<TypeHead>) -> bool {
    !matches!(head, Some(TypeHead::Def(_)))
        && !cx.is_local(block)
        && block.is_within(DefId::library().child(Symbol::new("proc_macro"), 0))
        && !cx.runtime().has_proc_macro
}

pub fn impls_by_trait(cx: &Cx, krate: DefId) -> Arc<ImplsByTrait> {
    let mut impls = ImplsByTrait::default();
    for &def in cx.owners(krate).iter() {
        let item = cx.item(def);
        let Some(block) = item.as_impl() else { continue };
        let of_trait = block.of_trait.as_ref().and_then(|path| path.res.as_trait());
        let is_unresolved = block.of_trait.is_some() && of_trait.is_none();
        if !is_unresolved {
            impls.by_trait.entry(of_trait).or_default().push(def);
        }
    }
    Arc::new(impls)
}
