//! Checks items apart from their bodies: that each type in a signature meets its own bounds, and
//! that impls, structs and enums keep the rules.

mod adts;
mod coherence;
mod impls;

use base::{DefId, Diagnostic, HirId};
use hir::{HirLookups, HirQueries, ItemKind, LangItem};
use query::Cx;
use traits::InferCx;
use types::*;

pub fn check_item(cx: &Cx, def: DefId) {
    let item = cx.item(def);
    if matches!(item.kind, ItemKind::Module(_) | ItemKind::Opaque(_) | ItemKind::AnonConst(_)) {
        return;
    }
    let mut infer = InferCx::new(cx, cx.typing_env(def));
    let at = HirId::of_owner(def);
    match &item.kind {
        ItemKind::Fn(function) => check_signature(&mut infer, def, &function.decl),
        ItemKind::Const(written) => require_well_formed(&mut infer, cx.type_of(def), written.id),
        ItemKind::Static { ty: written, mutability, foreign } => {
            require_well_formed(&mut infer, cx.type_of(def), written.id);
            if *mutability == Mutability::Not && !foreign {
                require_marker(&mut infer, cx.type_of(def), LangItem::Sync, written.id);
            }
        }
        ItemKind::Type { .. } => drop((cx.type_of(def), cx.item_bounds(def))),
        ItemKind::Trait(_) => drop(cx.supertrait_defs(def)),
        ItemKind::Adt(adt) => adts::check_adt(&mut infer, def, adt),
        ItemKind::Impl(block) => {
            require_well_formed(&mut infer, cx.type_of(def), block.self_ty.id);
            coherence::check_coherence(cx, def, at);
            impls::check_impl(&mut infer, &item, block);
        }
        ItemKind::Module(_) | ItemKind::Opaque(_) | ItemKind::AnonConst(_) => {}
    }
    for unsolved in infer.solve_pending() {
        crate::errors::report_unsolved(&mut infer, &unsolved);
    }
}

fn check_signature(infer: &mut InferCx, def: DefId, decl: &hir::FnDecl) {
    let sig = infer.cx.fn_sig(def);
    for (ty, written) in
        sig.inputs.iter().chain([sig.output]).zip(decl.inputs.iter().chain([&decl.output]))
    {
        require_well_formed(infer, ty, written.id);
    }
    if infer.cx.entry_point() == Some(def) {
        let at = HirId::of_owner(def);
        if infer.cx.generics_of(def).needs_monomorphization() {
            infer.cx.emit(Diagnostic::coded("E0131", at, "`main` cannot be generic"));
        } else if !sig.inputs.is_empty() || sig.is_unsafe {
            infer.cx.emit(Diagnostic::coded(
                "E0308",
                at,
                "`main` must be a safe function with no parameters",
            ));
        }
        require_marker(infer, sig.output, LangItem::Termination, decl.output.id);
    }
}

fn require_marker(infer: &mut InferCx, ty: Ty, marker: LangItem, at: HirId) {
    infer.require_predicate(TraitRef::new(infer.cx.lang_item(marker), [ty]).into(), &at.into());
}

/// Requires that every part of a type is one that can exist: `Vec<str>` cannot.
pub(crate) fn require_well_formed(infer: &mut InferCx, ty: Ty, at: HirId) {
    ty.walk(|part| match part.erase_regions().kind() {
        TyKind::Adt(def, args) | TyKind::Projection(def, args) if !args.is_empty() => {
            infer.require_bounds(def, args, &at.into());
        }
        TyKind::Array(element, _) | TyKind::Slice(element) => {
            require_marker(infer, element, LangItem::Sized, at)
        }
        TyKind::Dyn(bounds, _) => {
            if let Some(principal) = bounds.0.principal
                && let Some(why) = why_not_dyn_compatible(infer.cx, principal)
            {
                let error = Diagnostic::coded(
                    "E0038",
                    at,
                    format!("`{}` cannot be used with `dyn`", principal.name()),
                );
                infer.cx.emit(error.note(why));
            }
        }
        _ => {}
    });
}

/// A trait object needs a vtable: one entry for each method, that works for any `Self`.
fn why_not_dyn_compatible(cx: &Cx, principal: DefId) -> Option<String> {
    if traits::requires_sized_self(cx, principal) {
        return Some("it requires `Self: Sized`".to_owned());
    }
    let members =
        cx.supertrait_defs(principal).iter().flat_map(|def| cx.item(def).members().to_vec());
    members.filter(|member| cx.is_dispatchable(member.def)).find_map(|member| {
        let generics = cx.generics_of(member.def);
        let is_generic = generics.own_params().iter().any(|param| !param.is_lifetime());
        let why = match member.kind {
            hir::DefKind::AssocConst => "is a constant",
            hir::DefKind::AssocTy if generics.own_params().is_empty() => return None,
            _ if is_generic || member.kind == hir::DefKind::AssocTy => "is generic",
            _ if !member.has_self => "has no `self`",
            _ => {
                let sig = cx.fn_sig(member.def);
                sig.inputs
                    .iter()
                    .skip(1)
                    .chain([sig.output])
                    .any(mentions_self)
                    .then_some("uses the type `Self`")?
            }
        };
        Some(format!("`{}` {why}", member.def.name()))
    })
}

/// `Self::Item` does not count: the object's type says what that is.
fn mentions_self(ty: Ty) -> bool {
    struct Search(bool);
    impl Folder for Search {
        fn fold_ty(&mut self, ty: Ty) -> Ty {
            self.0 |=
                matches!(ty.kind(), TyKind::Param(Param { index: 0, .. }) | TyKind::Opaque(..));
            if matches!(ty.kind(), TyKind::Projection(..)) { ty } else { ty.fold_parts(self) }
        }
    }
    let mut search = Search(false);
    ty.fold(&mut search);
    search.0
}
