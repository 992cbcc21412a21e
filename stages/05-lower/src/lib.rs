//! Lowering: from the AST and its resolved names to HIR.
//!
//! ```text
//! while n > 0 { n -= 1 }        =>     loop { if n > 0 { n -= 1 } else { break } }
//! fn first(s: &str) -> &str     =>     fn first<'_1>(s: &'_1 str) -> &'_1 str
//! ```
//!
//! Rust has many ways to say some things. Lowering keeps one of each, and writes out what the
//! programmer may leave out, so that every later stage has fewer cases. It also cuts the tree into
//! *owners*, numbers the nodes of each, and moves their spans into a source map.
//!
//! **Invariant:** lowering uses no types, and afterwards no new `DefId` is made.
//!
//! rustc's version is `rustc_ast_lowering`. It also lowers `format_args!`, and gets
//! its elided lifetimes from name resolution.

mod attributes;
mod bare_objects;
mod constants;
mod destructuring;
mod elision;
mod errors;
mod expressions;
mod futures;
mod generics;
mod items;
mod jumps;
mod listing;
mod owners;
mod paths;
mod patterns;
mod repr;
mod returned_values;
mod runtime;
mod sugar;
mod suggestions;
mod types;

use std::sync::Arc;

use base::DefId;
use hir::{HirQueries, LangItems, SourceMap, queries};
use query::{Cx, Providers};

pub use hir::LoweredCrate;
pub use listing::listing;

pub fn provide(providers: &mut Providers) {
    providers.set::<queries::lowered>(|cx, ()| Arc::new(lowered(cx)));
    providers.set::<queries::owners>(|cx, _| cx.lowered().owners.as_slice().into());
    providers.set::<queries::owned_item>(|cx, def| cx.lowered().items.get(&def).cloned());
    providers.set::<queries::hir_body>(|cx, def| cx.lowered().bodies.get(&def).cloned());
    providers.set::<queries::source_map>(source_map);
    providers.set::<queries::lang_items_in>(|cx, _| Arc::new(cx.lowered().lang_items.clone()));
    providers.set::<queries::runtime_of>(|cx, _| Arc::new(cx.lowered().runtime.clone()));
    providers.set::<queries::runtime>(|cx, ()| Arc::new(runtime::of_program(cx)));
    providers.set::<queries::lang_items>(|cx, ()| {
        let of_crate = |krate| cx.lang_items_in(krate).defs.clone();
        Arc::new(LangItems { defs: cx.all_crates().into_iter().flat_map(of_crate).collect() })
    });
}

fn lowered(cx: &Cx) -> LoweredCrate {
    let resolved = cx.resolved();
    let lowered = items::lower_crate(cx, &resolved);
    LoweredCrate { runtime: runtime::of_crate(&resolved.names, &lowered), ..lowered }
}

fn source_map(cx: &Cx, def: DefId) -> Arc<SourceMap> {
    let own = cx.lowered().source_maps.get(&def).cloned();
    own.unwrap_or_else(|| queries::source_map_of_parent(cx, def))
}
