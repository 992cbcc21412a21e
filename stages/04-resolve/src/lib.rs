//! Name resolution: from each name in the AST to the definition that it means.
//!
//! ```text
//! use shapes::*;                    shapes   module   tour::shapes
//! let c = Circle::new(radius);      Circle   struct   tour::shapes::Circle   (`new` needs types)
//!                                   radius   variable bound on line 3
//! ```
//!
//! It happens in two phases. The *early* one runs in step with expansion: it collects items into
//! a graph of modules, and resolves imports and macro calls, which can depend on each other in
//! any order. The *late* one starts when the graph is complete, and resolves every other name in
//! one walk over the finished tree.
//!
//! **Invariant:** afterwards every path has a meaning. It is `Res::Error` only if an error has
//! been reported.
//!
//! rustc's version is `rustc_resolve`. It copies the names of a glob into the importing module as
//! they appear; we follow the glob at each lookup. It also resolves elided lifetimes, which we
//! leave to lowering.

mod ambiguity;
mod attributes;
mod collect;
mod derives;
mod errors;
mod exports;
mod extern_crates;
mod globs;
mod import_checks;
mod imports;
mod late;
mod listing;
mod lookup;
mod lost_names;
mod macros;
mod modules;
mod native_libraries;
mod old_editions;
mod paths;
mod public_paths;
mod stability;
mod standard_crates;

use std::sync::Arc;

use base::StageId;
use hir::{HirQueries, queries};
use query::{Cx, Providers};
use syntax::SyntaxQueries;

pub use hir::Resolved;
pub use listing::listing;

use crate::modules::Resolver;
use crate::public_paths::public_paths;

pub fn provide(providers: &mut Providers) {
    providers.set::<queries::resolved>(|cx, ()| Arc::new(resolve_crate(cx)));
    providers
        .set::<queries::exporters>(|cx, ()| cx.resolved().names.exports.keys().copied().collect());
    providers.set::<queries::exports>(|cx, module| cx.resolved().names.exports[&module].clone());
    providers.set::<queries::public_paths>(|cx, krate| Arc::new(public_paths(cx, krate)));
    providers.set::<queries::macros>(|cx, ()| cx.resolved().names.macros.keys().copied().collect());
    providers.set::<queries::macro_definition>(|cx, def| cx.resolved().names.macros[&def].clone());
    providers.set::<queries::declared_macros>(|cx, ()| cx.resolved().names.declared_macros.clone());
    providers.set::<queries::entry_point>(|cx, ()| cx.resolved().names.entry_point);
    providers.set::<queries::recursion_limit>(|cx, ()| {
        syntax::ast::Attribute::recursion_limit(&cx.resolved().krate.attributes)
    });
    providers
        .set::<queries::native_libraries>(|cx, ()| cx.resolved().names.native_libraries.clone());
}

fn resolve_crate(cx: &Cx) -> Resolved {
    let _turn = cx.journal().turn_of(StageId::Resolve);
    let mut resolver = Resolver::new(cx);
    let krate = cx.expander().expand_crate(cx, &mut resolver);
    resolver.lost_names = lost_names::lost_names(cx);

    // The graph is complete, so the answers that were given while it grew can be checked.
    resolver.finish_imports();
    resolver.check_macro_calls();

    late::resolve_crate(&mut resolver, &krate);
    resolver.record_unnamed_imports();
    resolver.record_exports();
    resolver.record_traits_in_scope();
    resolver.record_runtime(&krate);
    resolver.record_entry_point();
    resolver.out.declared_macros = krate.items.iter().filter_map(syntax::Procedural::of).collect();
    Resolved { krate, names: resolver.out }
}
