//! Sorts the mono items into codegen units, each of which becomes one object file.
//!
//! Each module has two. The *stable* one holds its plain functions and statics, and changes only
//! when the module does. The *volatile* one holds the instances of its generic functions, which
//! come and go with their users. Small units are then merged, since each has a fixed cost.

use std::sync::Arc;

use base::{DefId, HashMap, HashSet, HirId, IndexMap, Symbol};
use hir::{HirQueries, ItemKind};
use mir::unit::{Linkage, MonoItem, MonoItems, MonoQueries, UnitPlan};
use query::{Cx, InputQueries};
use types::Instance;

use crate::collect::{def_of, exported_item, is_shared, name_of};

/// In statements.
const SMALLEST_UNIT: usize = 1800;

struct Unit {
    name: String,
    items: Vec<MonoItem>,
    size: usize,
}

pub(crate) fn partition(cx: &Cx) -> Arc<[UnitPlan]> {
    let found = cx.mono_items();
    let mut units: IndexMap<String, Unit> = IndexMap::default();
    for (&item, collected) in &found.items {
        let name = home_of(cx, item);
        let unit = units.entry(name.clone()).or_insert(Unit { name, items: Vec::new(), size: 0 });
        unit.items.push(item);
        unit.size += collected.size;
    }
    let mut units: Vec<Unit> = units.into_values().collect();
    merge(cx, &mut units);

    let shared = used_across_units(&found, &units);
    let plan = |unit: Unit| {
        let mut items = unit.items;
        items.sort_by_key(|item| found.items.get_index_of(item));
        let linkage = |item| {
            if shared.contains(&item) || is_exported(cx, item) {
                Linkage::External
            } else {
                Linkage::Internal
            }
        };
        let items = items.into_iter().map(|item| (item, linkage(item))).collect();
        UnitPlan { name: Symbol::new(&unit.name), items }
    };
    units.into_iter().map(plan).collect()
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
        Some(path) if is_stable => (path, "it is compiled the same whoever uses it"),
        Some(path) => (format!("{path}-volatile"), "it exists only because something uses it"),
        None => (format!("{}-fallback", cx.local_crate()), "it belongs to no module"),
    };
    cx.journal().applied(HirId::of_owner(cx.local_crate()), || {
        format!("`{}` starts in the unit `{home}`: {rule}", name_of(cx, item))
    });
    home
}

/// Pours the smallest unit into the next smallest, for as long as there is a reason to.
fn merge(cx: &Cx, units: &mut Vec<Unit>) {
    let first_home: HashMap<String, usize> =
        units.iter().enumerate().map(|(order, unit)| (unit.name.clone(), order)).collect();
    while units.len() > 1 {
        units.sort_by_key(|unit| std::cmp::Reverse(unit.size));
        let why = if cx.options().opt_level > 0 {
            "LLVM can inline only within one unit"
        } else if units.len() > cx.options().codegen_units {
            "there are too many units"
        } else if units[units.len() - 1].size < SMALLEST_UNIT {
            "one of them is too small to be worth an object file"
        } else {
            break;
        };
        let mut smallest = units.pop().expect("there are two units");
        let next = units.last_mut().expect("there are two units");
        // The earlier name survives, so the unit that holds `main` is named after its module.
        if first_home[&smallest.name] < first_home[&next.name] {
            std::mem::swap(&mut smallest.name, &mut next.name);
        }
        cx.journal().applied(HirId::of_owner(cx.local_crate()), || {
            format!("`{}` takes in `{}`: {why}", next.name, smallest.name)
        });
        next.items.extend(smallest.items);
        next.size += smallest.size;
    }
    units.sort_by_key(|unit| first_home[&unit.name]);
}

fn used_across_units(found: &MonoItems, units: &[Unit]) -> HashSet<MonoItem> {
    let homes = units.iter().flat_map(|unit| unit.items.iter().map(|&item| (item, &unit.name)));
    let home: HashMap<MonoItem, &String> = homes.collect();
    let uses =
        found.items.iter().flat_map(|(&user, it)| it.uses.iter().map(move |&used| (user, used)));
    // The C `main` lives with `start`, and hands it the program's `main`.
    let entry =
        found.entry.map(|(start, main)| (MonoItem::Function(start), MonoItem::Function(main)));
    let crossing = uses.chain(entry).filter(|(user, used)| home.get(user) != home.get(used));
    crossing.map(|(_, used)| used).collect()
}

fn is_exported(cx: &Cx, item: MonoItem) -> bool {
    def_of(item).is_some_and(|def| cx.is_local(def) && exported_item(cx, def) == Some(item))
}
