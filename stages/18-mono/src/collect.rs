//! Finds every function and static that the crate needs machine code for.
//!
//! It is a walk over a graph that is built as we go. Start from the *roots*, read each item's
//! [needs](crate::needs), and visit the items among them. A generic function that nothing uses is
//! never reached, and so costs nothing.
//!
//! ```text
//! fn main() { four(1_u8) }                              main
//! fn four<T>(x: T) { twice(twice(x)); }         =>      └── four::<u8>
//! fn twice<T>(x: T) -> (T, T) { .. }                        ├── twice::<u8>
//! fn unused() { twice('c'); }                               └── twice::<(u8, u8)>
//! ```
//!
//! The graph can be infinite: `fn f<T>() { f::<Box<T>>() }` needs a new instance at every step.
//! No algorithm can spot every such case, so there are two limits, as in rustc.

use std::sync::Arc;

use base::limits::DEFAULT_RECURSION_LIMIT;
use base::{CrateType, DefId, HashSet, HirId, Origin, with_stack};
use hir::{HirLookups, HirQueries, LangItem};
use mir::unit::{Collected, MonoItem, MonoItems, MonoQueries};
use query::{Cx, InputQueries};
use types::*;

use crate::errors::{self, Limit};
use crate::items::{def_of, exported_item, is_compiled_here, name_of, signature, sole_instance};
use crate::needs::{Need, Use, needs_of};
use crate::reasons;

/// How many parts the arguments of a recursive instance may have, as a message would show them.
const TYPE_LENGTH_LIMIT: u32 = 1 << 20;

pub(crate) fn mono_items(cx: &Cx) -> Arc<MonoItems> {
    let entry = entry(cx);
    let found = MonoItems { entry, ..MonoItems::default() };
    let mut collector = Collector { cx, found, path: Vec::new(), gave_up: false };

    if let Some((start, main)) = entry {
        for instance in [main, start] {
            collector.visit_root(MonoItem::Function(instance));
        }
    }
    for &def in cx.owners(cx.local_crate()).iter() {
        if let Some(item) = exported_item(cx, def) {
            cx.journal().applied(HirId::of_owner(def), || reasons::root(cx, def, item));
            collector.visit_root(item);
        }
    }

    collector.visit_removed_mentions();
    check_symbols_differ(cx, &collector.found);
    Arc::new(collector.found)
}

/// `root`, and every item that it leads to.
pub(crate) fn needed_by(cx: &Cx, root: MonoItem) -> impl Iterator<Item = MonoItem> {
    let found = MonoItems::default();
    let mut collector = Collector { cx, found, path: Vec::new(), gave_up: false };
    collector.visit(root, None);
    collector.found.items.into_keys()
}

/// The library's `start`, for the return type of this program's `main`, and that `main`.
fn entry(cx: &Cx) -> Option<(Instance, Instance)> {
    if cx.options().crate_type != CrateType::Executable {
        return None;
    }
    let main = sole_instance(cx, cx.entry_point()?);
    let args = GenericArgs::of_types([signature(cx, main).output]);
    Some((Instance::Item(cx.lang_item(LangItem::Start), args), main))
}

pub(crate) struct Collector<'cx> {
    pub cx: &'cx Cx,
    pub found: MonoItems,
    /// The items being visited, each asked for by the one before.
    pub path: Vec<MonoItem>,
    /// A limit was reached. One error is enough, so nothing more is visited.
    gave_up: bool,
}

impl Collector<'_> {
    fn visit_root(&mut self, root: MonoItem) {
        // A `main` that is imported from another crate is compiled there.
        if is_compiled_here(self.cx, root) {
            self.visit(root, None);
        }
    }

    fn visit(&mut self, item: MonoItem, asked_by: Option<(MonoItem, Origin)>) {
        if self.gave_up || self.found.items.contains_key(&item) {
            return;
        }
        let cx = self.cx;
        let collected = Collected { asked_by, uses: Vec::new(), size: size(cx, item) };
        self.found.items.insert(item, collected);

        self.path.push(item);
        for (need, usage) in needs_of(cx, item) {
            check_can_be_met(cx, need, usage.origin);
            if let Need::Item(used) = need
                && is_compiled_here(cx, used)
            {
                self.found.items[&item].uses.push(used);
                self.visit_use(item, used, usage);
            }
        }
        self.path.pop();
    }

    fn visit_use(&mut self, user: MonoItem, used: MonoItem, usage: Use) {
        let origin = usage.origin;
        if self.found.items.contains_key(&used) || !self.is_within_limits(used, origin) {
            return;
        }
        self.cx.journal().applied(origin, || reasons::first_use(self.cx, user, used, usage));
        with_stack(|| self.visit(used, Some((user, origin))));
    }

    /// Whether `item` may be visited from the end of the path. If not, the search is given up.
    pub(crate) fn is_within_limits(&mut self, item: MonoItem, origin: Origin) -> bool {
        if self.gave_up {
            return false;
        }
        let Some((def, type_length)) = what_can_grow(self.cx, item) else { return true };
        let depth = self.path.iter().filter(|&&outer| def_of(outer) == Some(def)).count();

        let limit = if depth >= self.cx.recursion_limit().max(DEFAULT_RECURSION_LIMIT) {
            Limit::Depth(depth)
        } else if depth > 0 && type_length > TYPE_LENGTH_LIMIT {
            // `f::<(T, T)>` doubles at each step, and would fill the memory long before that depth.
            Limit::TypeLength(TYPE_LENGTH_LIMIT)
        } else {
            return true;
        };
        let name = types::short_path(self.cx, def);
        self.cx.emit(errors::endless_instances(origin, &name, limit, &self.way_into(def)));
        self.gave_up = true;
        false
    }

    /// The names of a few items on the path, from the one that first asked for `def`.
    fn way_into(&self, def: DefId) -> Vec<String> {
        let first = self.path.iter().position(|&item| def_of(item) == Some(def)).unwrap_or(0);
        let chain = self.path.iter().skip(first.saturating_sub(1)).take(5);
        chain.map(|&item| name_of(self.cx, item)).collect()
    }
}

/// The definition that an endless chain through `item` would repeat, and the size of its arguments.
fn what_can_grow(cx: &Cx, item: MonoItem) -> Option<(DefId, u32)> {
    match item {
        MonoItem::Function(Instance::Item(def, args)) => Some((def, args.shown_size())),
        MonoItem::Function(Instance::Shim(Shim::DropGlue(ty))) => {
            let def = def_of(item).unwrap_or(cx.lang_item(LangItem::DropInPlace));
            Some((def, ty.shown_size()))
        }
        MonoItem::Function(_) | MonoItem::Static(_) => None,
    }
}

/// In statements and terminators.
fn size(cx: &Cx, item: MonoItem) -> usize {
    let MonoItem::Function(instance) = item else { return 1 };
    cx.codegen_mir(instance).blocks.iter().map(|block| block.statements.len() + 1).sum()
}

/// Reports a need that no unit could answer.
fn check_can_be_met(cx: &Cx, need: Need, origin: Origin) {
    if let Need::Layout(ty) = need {
        check_layout(cx, ty, origin);
    } else if let Need::CSignature(sig) = need {
        check_c_signature(cx, sig, origin);
    }
}

fn check_layout(cx: &Cx, ty: Ty, origin: Origin) {
    match cx.layout_of(TypingEnv::monomorphic(), ty) {
        // Checking found no error in the generic type, so it was normalizing that gave up.
        Err(LayoutError::Reported) if ty.has_error() => cx.emit(errors::endless_type(origin)),
        Ok(_) | Err(LayoutError::Reported) => {}
        Err(why) => cx.emit(errors::no_layout(origin, why)),
    }
}

/// Which registers a wide vector travels in depends on the features that both sides were built with.
fn check_c_signature(cx: &Cx, sig: FnSig, origin: Origin) {
    for ty in sig.types().filter(|&ty| is_wide_vector(cx, ty)) {
        cx.emit(errors::wide_vector_passed_to_c(origin, ty));
    }
}

/// Such as `__m256i`, or a struct with that in it and nothing else.
fn is_wide_vector(cx: &Cx, ty: Ty) -> bool {
    let size = |ty| cx.layout_of(TypingEnv::monomorphic(), ty).map_or(0, |layout| layout.size);
    let Ok(layout) = cx.layout_of(TypingEnv::monomorphic(), ty) else { return false };
    if layout.align <= 16 {
        return false;
    }
    let fields = layout.variants.iter().flat_map(|variant| &variant.fields).map(|field| field.ty);
    let mut parts = fields.chain(ty.element()).filter(|&part| size(part) == layout.size);
    matches!(ty.kind(), TyKind::Adt(def, _) if cx.adt_def(def).repr.vector)
        || parts.any(|part| is_wide_vector(cx, part))
}

/// Mangled names differ by their hashes, but `#[no_mangle]` lets the programmer choose.
fn check_symbols_differ(cx: &Cx, found: &MonoItems) {
    let mut taken = HashSet::default();
    for &item in found.items.keys() {
        let symbol = cx.symbol_name(item);
        // An executable gets a C function called `main`, which starts the program.
        let is_c_main = symbol == "main" && found.entry.is_some();
        if !taken.insert(symbol) || is_c_main {
            cx.emit(errors::symbol_defined_twice(symbol, def_of(item)));
        }
    }
}
