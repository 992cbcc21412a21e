//! Finds every function and static that the crate needs machine code for.
//!
//! It is a walk over a graph that is built as we go. Start from the *roots*, read each item's
//! [needs](crate::needs), and visit the items among them. A generic function that nothing uses is
//! never reached, and so costs nothing.
//!
//! The graph can be infinite: `fn f<T>() { f::<Box<T>>() }` needs a new instance at every step.
//! No algorithm can spot every such case, so there are two limits, as in rustc.

use std::sync::Arc;

use base::limits::DEFAULT_RECURSION_LIMIT;
use base::{CrateType, DefId, Diagnostic, HashMap, HirId, Level, Origin, with_stack};
use hir::{HirLookups, HirQueries, Inline, ItemKind, LangItem};
use mir::unit::{Collected, MonoItem, MonoItems, MonoQueries};
use query::{Cx, InputQueries};
use types::layout::Shape;
use types::*;

use crate::needs::{Need, needs_of, signature, sole_instance};

/// How many parts the arguments of a recursive instance may have, as a message would show them.
const TYPE_LENGTH_LIMIT: u32 = 1 << 20;

pub(crate) fn mono_items(cx: &Cx) -> Arc<MonoItems> {
    let found = MonoItems { entry: entry(cx), ..MonoItems::default() };
    let entry = found.entry.into_iter().flat_map(|(start, main)| [main, start]);
    let entry = entry.map(|instance| (MonoItem::Function(instance), "the program starts with it"));
    let exports = cx.owners(cx.local_crate());
    let exports = exports.iter().filter_map(|&def| exported_item(cx, def));
    let roots: Vec<_> =
        entry.chain(exports.map(|item| (item, "other objects can use it"))).collect();

    let mut collector = Collector { cx, found, path: Vec::new(), gave_up: false };
    for (root, why) in roots {
        if let Some(def) = def_of(root).filter(|_| is_compiled_here(cx, root)) {
            let sentence = || format!("`{}` is a root: {why}", name_of(cx, root));
            cx.journal().applied(HirId::of_owner(def), sentence);
            collector.visit(root, None);
        }
    }
    collector.visit_removed_mentions();
    check_symbols_differ(cx, &collector.found);
    Arc::new(collector.found)
}

/// The library's `start`, for the return type of this program's `main`, and that `main`.
fn entry(cx: &Cx) -> Option<(Instance, Instance)> {
    let main = (cx.options().crate_type == CrateType::Executable).then(|| cx.entry_point())??;
    let main = sole_instance(cx, main);
    let args = GenericArgs::of_types([signature(cx, main).output]);
    Some((Instance::Item(cx.lang_item(LangItem::Start), args), main))
}

/// The item that the local definition `def` offers to other objects, if it offers one.
pub(crate) fn exported_item(cx: &Cx, def: DefId) -> Option<MonoItem> {
    let item = cx.owned_item(def)?;
    if cx.options().crate_type == CrateType::Executable && item.attributes.symbol.is_none() {
        return None;
    }
    match item.kind {
        ItemKind::Static { foreign: false, .. } => Some(MonoItem::Static(def)),
        ItemKind::Fn(_)
            if is_shared(cx, def) && !item.attributes.intrinsic && !is_foreign(cx, def) =>
        {
            Some(MonoItem::Function(sole_instance(cx, def)))
        }
        _ => None,
    }
}

/// Whether a function is compiled once, by its own crate. Any other is copied into each crate
/// that uses it, because it is generic or so that it can be inlined.
pub(crate) fn is_shared(cx: &Cx, def: DefId) -> bool {
    cx.owned_item(def).is_some_and(|item| {
        let wants_inlining = matches!(item.attributes.inline, Some(Inline::Hint | Inline::Always));
        (!wants_inlining || item.attributes.symbol.is_some())
            && !cx.generics_of(def).needs_monomorphization()
    })
}

/// Whether `def` is declared in an `extern` block.
pub(crate) fn is_foreign(cx: &Cx, def: DefId) -> bool {
    cx.owned_item(def).is_some_and(|item| match &item.kind {
        ItemKind::Fn(function) => function.foreign,
        kind => matches!(kind, ItemKind::Static { foreign: true, .. }),
    })
}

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

pub(crate) struct Collector<'cx> {
    pub cx: &'cx Cx,
    pub found: MonoItems,
    /// The items being visited, each asked for by the one before.
    pub path: Vec<MonoItem>,
    gave_up: bool,
}

impl Collector<'_> {
    fn visit(&mut self, item: MonoItem, asked_by: Option<(MonoItem, Origin)>) {
        if self.gave_up || self.found.items.contains_key(&item) {
            return;
        }
        let cx = self.cx;
        self.found
            .items
            .insert(item, Collected { asked_by, uses: Vec::new(), size: size(cx, item) });
        self.path.push(item);
        for (need, (origin, how)) in needs_of(cx, item) {
            match need {
                Need::Item(used) if is_compiled_here(cx, used) => {
                    self.found.items[&item].uses.push(used);
                    if !self.found.items.contains_key(&used) && self.is_within_limits(used, origin)
                    {
                        cx.journal().applied(origin, || {
                            let (used, user) = (name_of(cx, used), name_of(cx, item));
                            format!("`{used}` is needed: `{user}` {how} it")
                        });
                        with_stack(|| self.visit(used, Some((item, origin))));
                    }
                }
                Need::Layout(ty) => check_layout(cx, ty, origin),
                Need::CSignature(sig) => check_c_signature(cx, sig, origin),
                _ => {}
            }
        }
        self.path.pop();
    }

    pub(crate) fn is_within_limits(&mut self, item: MonoItem, origin: Origin) -> bool {
        let (def, length) = match item {
            _ if self.gave_up => return false,
            MonoItem::Function(Instance::Item(def, args)) => (def, args.shown_size()),
            MonoItem::Function(Instance::Shim(Shim::DropGlue(ty))) => {
                (def_of(item).unwrap_or(self.cx.lang_item(LangItem::DropInPlace)), ty.shown_size())
            }
            _ => return true,
        };
        let same_function = |other: &&MonoItem| def_of(**other) == Some(def);
        let (depth, most) =
            (self.path.iter().filter(same_function).count(), self.cx.recursion_limit());
        let limit = if depth >= most.max(DEFAULT_RECURSION_LIMIT) {
            format!("the recursion limit of {depth}")
        } else if depth > 0 && length > TYPE_LENGTH_LIMIT {
            format!("the limit of {TYPE_LENGTH_LIMIT} parts in its type arguments")
        } else {
            return true;
        };
        let first = self.path.iter().position(|other| same_function(&other)).unwrap_or(0);
        let chain = self.path.iter().skip(first.saturating_sub(1)).take(5);
        let chain: Vec<_> = chain.map(|&step| format!("`{}`", name_of(self.cx, step))).collect();
        let error = Diagnostic::error(origin, format!("instantiating `{def}` reached {limit}"));
        self.cx.emit(error.note(format!("{}, and so on", chain.join("\nasks for "))));
        self.gave_up = true;
        false
    }
}

fn size(cx: &Cx, item: MonoItem) -> usize {
    let MonoItem::Function(instance) = item else { return 1 };
    cx.codegen_mir(instance).blocks.iter().map(|block| block.statements.len() + 1).sum()
}

fn check_layout(cx: &Cx, ty: Ty, origin: Origin) {
    match cx.layout_of(TypingEnv::monomorphic(), ty) {
        // Checking found no error in the generic type, so it was normalizing that gave up.
        Err(LayoutError::Reported) if ty.has_error() => {
            let message = "working out a type in this instance goes on for ever";
            cx.emit(Diagnostic::coded("E0275", origin, message));
        }
        Ok(_) | Err(LayoutError::Reported) => {}
        Err(error) => cx.emit(Diagnostic::error(origin, error.to_string())),
    }
}

/// C has intricate rules for splitting a struct among registers. We know only those for scalars.
fn check_c_signature(cx: &Cx, sig: FnSig, origin: Origin) {
    for ty in sig.inputs.iter().chain([sig.output]) {
        if let Ok(layout) = cx.layout_of(TypingEnv::monomorphic(), ty)
            && !matches!(layout.shape, Shape::Scalar(_))
            && !layout.is_zero_sized()
        {
            let what = format!("passing `{ty}` by value to or from an `extern \"C\"` function");
            cx.emit(Diagnostic::unsupported(origin, what).help("pass a pointer to it"));
        }
    }
}

/// Mangled names differ by their hashes, but `#[no_mangle]` lets the programmer choose.
fn check_symbols_differ(cx: &Cx, found: &MonoItems) {
    let mut owners = HashMap::default();
    for &item in found.items.keys() {
        let symbol = cx.symbol_name(item);
        let is_c_main = symbol == "main" && found.entry.is_some();
        if owners.insert(symbol, item).is_some() || is_c_main {
            let error =
                Diagnostic::new(Level::Error, format!("the symbol `{symbol}` is defined twice"));
            let places = def_of(item).map(HirId::of_owner).into_iter();
            cx.emit(places.fold(error, |error, at| error.label(at, "")));
        }
    }
}
