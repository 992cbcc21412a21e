//! The rules about a program's allocator and its panic handler: it has one of each that it needs.
//!
//! Two of either are an error in the first crate that sees both. One that is missing is an error
//! only in the last crate, since until then another may bring it.

use base::{DefId, HirId};
use hir::{HirLookups, HirQueries, Hook, LangItem, Runtime};
use query::{Cx, InputQueries};
use types::*;

use crate::errors::runtime as errors;

pub(super) fn check_crate(cx: &Cx) {
    let runtime = cx.runtime();
    if let [second, first, ..] = latest_first(cx, &runtime, Hook::Alloc)[..] {
        cx.emit(errors::second_allocator(cx, second, first));
    }
    match latest_first(cx, &runtime, Hook::PanicHandler)[..] {
        [second, first, ..] => cx.emit(errors::second_panic_handler(cx, second, first.krate())),
        [only] if runtime.has_std => {
            cx.emit(errors::second_panic_handler(cx, only, DefId::library()));
        }
        [] | [_] => {}
    }

    if cx.options().is_last_crate() && !runtime.has_std {
        check_nothing_is_missing(cx, &runtime);
    }
}

/// The local crate's come first, and of those the one that is written last.
fn latest_first(cx: &Cx, runtime: &Runtime, hook: Hook) -> Vec<DefId> {
    let (mut local, foreign): (Vec<_>, Vec<_>) =
        runtime.replacements(hook).partition(|&def| cx.is_local(def));
    local.reverse();
    [local, foreign].concat()
}

/// With no `std`, the program itself must bring what that would.
fn check_nothing_is_missing(cx: &Cx, runtime: &Runtime) {
    let lacks = |hook| runtime.replacements(hook).next().is_none();
    if runtime.has_alloc && lacks(Hook::Alloc) {
        cx.emit(errors::no_allocator());
    }
    if lacks(Hook::PanicHandler) {
        cx.emit(errors::no_panic_handler());
    }
    if !cx.options().panic_aborts {
        cx.emit(errors::cannot_unwind());
    }
}

/// The library calls it as a `fn(&PanicInfo<'_>) -> !`, with borrows of its own variables.
pub(super) fn check_panic_handler(cx: &Cx, def: DefId, sig: FnSig) {
    let at = HirId::of_owner(def);
    if cx.generics_of(def).needs_monomorphization() {
        cx.emit(errors::generic_panic_handler(at));
        return;
    }
    let normal = cx.normalize(cx.typing_env(def), sig);
    let takes_info = match normal.inputs[..] {
        [only] => is_borrowed_info(cx, only) && !sig.free_regions().contains(&Region::Static),
        _ => false,
    };
    if sig.abi != Abi::Rust || !takes_info || normal.output.kind() != TyKind::Never {
        cx.emit(errors::wrong_panic_handler(at));
    }
}

fn is_borrowed_info(cx: &Cx, ty: Ty) -> bool {
    let TyKind::Ref(_, Mutability::Not, info) = ty.kind() else { return false };
    matches!(info.kind(), TyKind::Adt(def, _) if cx.is_lang_item(def, LangItem::PanicInfo))
}
