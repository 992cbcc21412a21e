//! Sorts the mono items into codegen units, each of which becomes one object file.
//!
//! Each module has two. The *stable* one holds its plain functions and statics, and changes only
//! when the module does. The *volatile* one holds the instances of its generic functions, which
//! come and go with their users. Small units are then merged, since each has a fixed cost.
//!
//! LLVM sees one unit at a time, and can inline only what it sees. So an `#[inline]` function has
//! no home: each unit that uses it gets a private copy.

use std::sync::Arc;

use base::{DefId, HashMap, HashSet, HirId, IndexMap, IndexSet, Symbol};
use hir::{HirQueries, Inline, ItemKind};
use mir::unit::{Linkage, MonoItem, MonoItems, MonoQueries, UnitPlan};
use query::{Cx, InputQueries};
use types::Instance;

use crate::items::{def_of, default_hook, exported_item, is_shared, name_of};

/// In statements.
const SMALLEST_UNIT: usize = 1800;
const USUAL_MOST_UNITS: usize = 16;

struct Unit {
    name: String,
    items: IndexSet<MonoItem>,
    size: usize,
}

pub(crate) fn partition(cx: &Cx) -> Arc<[UnitPlan]> {
    let found = cx.mono_items();
    let copied = copied_items(cx, &found);

    let mut units = first_homes(cx, &found, &copied);
    merge(cx, &mut units);
    for unit in &mut units {
        add_copies(&found, &copied, unit);
    }

    let shared = used_across_units(&found, &units);
    units.into_iter().map(|unit| plan(cx, &found, &shared, unit)).collect()
}

/// The items that get no home. A root needs one, since it may have no user to be copied to.
fn copied_items(cx: &Cx, found: &MonoItems) -> HashSet<MonoItem> {
    let is_entry = |item| {
        found
            .entry
            .is_some_and(|(start, main)| [start, main].map(MonoItem::Function).contains(&item))
    };
    let is_root = |item| found.items[&item].asked_by.is_none() || is_entry(item);
    found.items.keys().copied().filter(|&item| !is_root(item) && is_copied(cx, item)).collect()
}

fn first_homes(cx: &Cx, found: &MonoItems, copied: &HashSet<MonoItem>) -> Vec<Unit> {
    let mut units: IndexMap<String, Unit> = IndexMap::default();
    for (&item, collected) in found.items.iter().filter(|(item, _)| !copied.contains(item)) {
        let name = home_of(cx, item);
        let unit =
            units.entry(name.clone()).or_insert(Unit { name, items: IndexSet::default(), size: 0 });
        unit.items.insert(item);
        unit.size += collected.size;
    }
    units.into_values().collect()
}

/// Puts a unit's items in their final order, and says which of them other objects can see.
fn plan(cx: &Cx, found: &MonoItems, shared: &HashSet<MonoItem>, unit: Unit) -> UnitPlan {
    let mut items: Vec<MonoItem> = unit.items.into_iter().collect();
    if cx.options().codegen_units.is_some_and(|most| most > 1) {
        // An edit elsewhere can change the order of discovery, and must not change this unit.
        items.sort_by_cached_key(|&item| cx.symbol_name(item).as_str());
    } else {
        items.sort_by_key(|item| found.items.get_index_of(item));
    }
    let items = items.into_iter().map(|item| (item, linkage(cx, item, shared))).collect();
    UnitPlan { name: Symbol::new(&unit.name), items }
}

/// Writes a reason about an item. `show units` finds its line by the name that it starts with.
#[track_caller]
fn explain(cx: &Cx, item: MonoItem, rest: impl FnOnce() -> String) {
    let sentence = || format!("`{}` {}", name_of(cx, item), rest());
    cx.journal().applied(HirId::of_owner(cx.local_crate()), sentence);
}

fn is_copied(cx: &Cx, item: MonoItem) -> bool {
    let MonoItem::Function(instance) = item else { return false };
    let declared = if let Instance::Item(def, _) = instance { cx.owned_item(def) } else { None };
    let is_optimizing = cx.options().opt_level > 0;
    let why = match declared {
        Some(function) => match function.attributes.inline {
            Some(Inline::Always) => "it is `#[inline(always)]`",
            // The library has many `#[inline]` functions, and a debug build would inline none.
            Some(Inline::Hint) if is_optimizing || cx.is_local(function.def) => "it is `#[inline]`",
            Some(Inline::Hint | Inline::Never) | None => return false,
        },
        None if is_optimizing => "a closure or a shim is likely to be inlined",
        None => return false,
    };
    explain(cx, item, || format!("is copied into each unit that uses it: {why}"));
    true
}

fn home_of(cx: &Cx, item: MonoItem) -> String {
    let is_module = |&def: &DefId| {
        cx.owned_item(def).is_some_and(|item| matches!(item.kind, ItemKind::Module(_)))
    };
    let module = def_of(item).and_then(|def| def.ancestors().find(is_module));
    let is_stable = match item {
        MonoItem::Static(_) => true,
        MonoItem::Function(Instance::Item(def, _)) => is_shared(cx, def),
        MonoItem::Function(_) => false,
    };
    let (home, rule) = match module.map(|module| module.to_string().replace("::", ".")) {
        Some(path) if is_stable => (path, "is compiled the same whoever uses it"),
        Some(path) => (format!("{path}-volatile"), "is compiled only on demand"),
        None => (format!("{}-fallback", cx.local_crate()), "is made by the compiler"),
    };
    explain(cx, item, || match module.map(|module| (module, public_around(cx, module))) {
        None => format!("starts in the unit `{home}`: it belongs to no module, and {rule}"),
        Some((module, public)) if module == public => {
            format!("starts in the unit `{home}`: it belongs to `{module}`, and {rule}")
        }
        Some((_, public)) => {
            format!("starts in the unit of a private part of `{public}`, and {rule}")
        }
    });
    home
}

/// The nearest module, from `module` outwards, that this crate can name.
fn public_around(cx: &Cx, module: DefId) -> DefId {
    let can_name =
        |&def: &DefId| cx.is_local(def) || cx.public_paths(def.krate()).contains_key(&def);
    module.ancestors().find(can_name).unwrap_or(module.krate())
}

/// Pours the smallest unit into the next smallest, for as long as there is a reason to.
fn merge(cx: &Cx, units: &mut Vec<Unit>) {
    let first_home: HashMap<String, usize> =
        units.iter().enumerate().map(|(order, unit)| (unit.name.clone(), order)).collect();
    while units.len() > 1 {
        units.sort_by_key(|unit| std::cmp::Reverse(unit.size));
        let Some(why) = reason_to_merge(cx, units) else { break };

        let mut smallest = units.pop().expect("there are two units");
        let next = units.last_mut().expect("there are two units");
        // The earlier name survives, so the unit that holds `main` is named after its module.
        if first_home[&smallest.name] < first_home[&next.name] {
            std::mem::swap(&mut smallest.name, &mut next.name);
        }
        explain_merge(cx, next, &smallest, why);
        next.items.extend(smallest.items);
        next.size += smallest.size;
    }
    units.sort_by_key(|unit| first_home[&unit.name]);
}

/// How the library is divided into modules is its own affair, and says nothing about the program.
#[track_caller]
fn explain_merge(cx: &Cx, taker: &Unit, taken: &Unit, why: &str) {
    if is_librarys(&taker.name) && is_librarys(&taken.name) {
        return;
    }
    cx.journal().applied(HirId::of_owner(cx.local_crate()), || {
        let size = base::counted(taken.size, "statement");
        let taken = if is_librarys(&taken.name) {
            "a unit of the library's own code".to_owned()
        } else {
            format!("`{}`", taken.name)
        };
        format!("`{}` takes in {taken}: {why}, and the smaller has {size}", taker.name)
    });
}

/// Whether a unit is named after a module of the standard library.
pub(crate) fn is_librarys(unit: &str) -> bool {
    unit.split(['.', '-']).next() == Some(DefId::library().name().as_str())
}

/// `units` are sorted, the largest first. A number of units that was asked for is the only rule.
fn reason_to_merge(cx: &Cx, units: &[Unit]) -> Option<&'static str> {
    let asked = cx.options().codegen_units;
    if asked.is_none() && cx.options().opt_level > 0 {
        Some("LLVM can inline only within one unit")
    } else if units.len() > asked.unwrap_or(USUAL_MOST_UNITS) {
        Some("there are too many units")
    } else if asked.is_none() && units.last()?.size < SMALLEST_UNIT {
        Some("a small unit is not worth an object file")
    } else {
        None
    }
}

/// A copy may use other copied items, so the list grows while it is read.
fn add_copies(found: &MonoItems, copied: &HashSet<MonoItem>, unit: &mut Unit) {
    let mut position = 0;
    while let Some(user) = unit.items.get_index(position) {
        let uses = &found.items[user].uses;
        unit.items.extend(uses.iter().filter(|used| copied.contains(used)));
        position += 1;
    }
}

fn used_across_units(found: &MonoItems, units: &[Unit]) -> HashSet<MonoItem> {
    let mut shared = HashSet::default();
    for Unit { items, .. } in units {
        let uses = items.iter().flat_map(|user| found.items[user].uses.iter().copied());
        shared.extend(uses.filter(|used| !items.contains(used)));

        // The C `main` lives with `start`, and hands it the program's `main`.
        if let Some((start, main)) = found.entry
            && items.contains(&MonoItem::Function(start))
            && !items.contains(&MonoItem::Function(main))
        {
            shared.insert(MonoItem::Function(main));
        }
    }
    shared
}

fn linkage(cx: &Cx, item: MonoItem, shared: &HashSet<MonoItem>) -> Linkage {
    let is_exported = |def| cx.is_local(def) && exported_item(cx, def) == Some(item);
    let why = match def_of(item) {
        Some(def) if is_exported(def) && default_hook(cx, def).is_some() => return Linkage::Weak,
        Some(def) if is_exported(def) => "the code of another crate may need its symbol",
        _ if shared.contains(&item) => "another unit uses it",
        _ => return Linkage::Internal,
    };
    explain(cx, item, || format!("is external: {why}"));
    Linkage::External
}
