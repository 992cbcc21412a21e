//! Finds the hooks that a crate defines, and adds up what all the crates of a program bring.

use base::DefId;
use hir::{HirQueries, LoweredCrate, Resolutions, Runtime};
use query::Cx;

pub(crate) fn of_crate(names: &Resolutions, lowered: &LoweredCrate) -> Runtime {
    let mut runtime = names.runtime.clone();
    // The library's own are what the others replace.
    for item in lowered.items.values().filter(|item| item.def.krate() != DefId::library()) {
        runtime.hooks.extend(item.hook().map(|hook| (hook, item.def)));
    }
    runtime
}

pub(crate) fn of_program(cx: &Cx) -> Runtime {
    let mut whole = Runtime::clone(&cx.runtime_of(cx.local_crate()));

    // The list of crates grows while it is read.
    let mut position = 0;
    while let Some(&krate) = whole.crates.get(position) {
        let part = cx.runtime_of(krate);
        whole.has_std |= part.has_std;
        whole.has_alloc |= part.has_alloc;
        whole.has_proc_macro |= part.has_proc_macro;
        whole.hooks.extend(&part.hooks);
        for named in &part.crates {
            if !whole.crates.contains(named) {
                whole.crates.push(*named);
            }
        }
        position += 1;
    }
    whole
}
