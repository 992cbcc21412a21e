//! Small questions about one mono item: what it is called, and which crate compiles it.

use base::{CrateType, DefId};
use hir::{HirQueries, Hook, Inline, ItemKind};
use mir::unit::{MonoItem, MonoQueries};
use query::{Cx, InputQueries};
use types::*;

/// The one instance of a function whose only parameters are lifetimes.
pub(crate) fn sole_instance(cx: &Cx, def: DefId) -> Instance {
    Instance::Item(def, cx.generics_of(def).identity().erase_regions())
}

/// The types that an instance takes and gives. Only its body knows those of a closure or a shim.
pub(crate) fn signature(cx: &Cx, instance: Instance) -> FnSig {
    if let Instance::Item(def, args) = instance
        && cx.owned_item(def).is_some()
    {
        return cx.monomorphize(args, cx.fn_sig(def));
    }
    let body = cx.codegen_mir(instance);
    FnSig::new(body.args().map(|argument| body.locals[argument].ty), body.return_ty())
}

/// The item that the local definition `def` offers to other objects, if it offers one.
pub(crate) fn exported_item(cx: &Cx, def: DefId) -> Option<MonoItem> {
    let item = cx.owned_item(def)?;
    let is_asked_for = item.attributes.symbol.is_some() || item.attributes.used;
    if cx.options().crate_type == CrateType::Executable && !is_asked_for {
        return None;
    }
    if is_foreign(cx, def) {
        return None;
    }
    if let ItemKind::Static { .. } = item.kind {
        return Some(MonoItem::Static(def));
    }
    let has_code = item.as_fn().is_some() && item.attributes.intrinsic.is_none();
    (has_code && is_shared(cx, def)).then(|| MonoItem::Function(sole_instance(cx, def)))
}

/// Whether a function is compiled once, by its own crate. Any other is copied into each crate
/// that uses it, because it is generic or so that it can be inlined.
pub(crate) fn is_shared(cx: &Cx, def: DefId) -> bool {
    cx.owned_item(def).is_some_and(|item| {
        let wants_inlining = matches!(item.attributes.inline, Some(Inline::Hint | Inline::Always));
        let keeps_symbol = item.attributes.symbol.is_some() && !is_settled_hook(cx, &item);
        (!wants_inlining || keeps_symbol) && !cx.generics_of(def).needs_monomorphization()
    })
}

/// The hook that `def` is the library's own definition of.
pub(crate) fn default_hook(cx: &Cx, def: DefId) -> Option<Hook> {
    cx.owned_item(def)?.hook().filter(|_| def.krate() == DefId::library())
}

/// An executable knows whether any crate has replaced a hook. If none has, an optimised one can
/// inline the library's definition, and so call `malloc` directly.
fn is_settled_hook(cx: &Cx, item: &hir::Item) -> bool {
    let options = cx.options();
    options.crate_type == CrateType::Executable
        && options.opt_level > 0
        && default_hook(cx, item.def)
            .is_some_and(|hook| cx.runtime().replacements(hook).next().is_none())
}

/// Whether `def` is declared in an `extern` block.
pub(crate) fn is_foreign(cx: &Cx, def: DefId) -> bool {
    cx.owned_item(def).is_some_and(|item| {
        item.as_fn().is_some_and(|function| function.foreign)
            || matches!(item.kind, ItemKind::Static { foreign: true, .. })
    })
}

/// Whether this crate must make its machine code. If not, the linker finds it in another object.
pub(crate) fn is_compiled_here(cx: &Cx, item: MonoItem) -> bool {
    match item {
        MonoItem::Static(def) => cx.is_local(def) && !is_foreign(cx, def),
        MonoItem::Function(Instance::Item(def, _)) => {
            (cx.is_local(def) || !is_shared(cx, def)) && !is_foreign(cx, def)
        }
        MonoItem::Function(_) => true,
    }
}

/// The definition that an item is closest to: for drop glue, say, the type that is dropped.
pub(crate) fn def_of(item: MonoItem) -> Option<DefId> {
    use Shim::{CallClosureOnce, CallFunction, Clone, ClosureAsFunction, DropGlue};
    match item {
        MonoItem::Static(def) => Some(def),
        MonoItem::Function(Instance::Shim(
            DropGlue(ty)
            | Clone(ty)
            | CallFunction(ty, _)
            | CallClosureOnce(ty)
            | ClosureAsFunction(ty),
        )) => match ty.head() {
            Some(TypeHead::Def(def)) => Some(def),
            _ => None,
        },
        MonoItem::Function(instance) => instance.def(),
    }
}

pub(crate) fn name_of(cx: &Cx, item: MonoItem) -> String {
    match item {
        MonoItem::Function(instance) => instance.describe(cx),
        MonoItem::Static(def) => item_path(cx, def, List::empty()),
    }
}
