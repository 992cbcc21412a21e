//! `show asm -O --fn F`, for an `F` that the program has no code for: it is compiled on its own.
//!
//! An `async fn` is two functions, and either may be missing: the one that makes the future, and
//! that future's `poll`, which has the code that the programmer wrote.

use std::sync::Arc;

use base::{DefId, HirId, IndexSet, Listing, Printer};
use hir::{HirLookups, HirQueries};
use mir::MirQueries;
use mir::unit::{CodegenUnit, MonoItem, MonoQueries};
use query::Cx;
use session::{Fallible, Session};
use types::{Foldable, Instance, SignatureQueries, TyKind, TypeckQueries, generic_path};

use crate::Wanted;
use crate::back_end::{Code, MirRemovals, ShowQueries};

/// A unit for each instance of `function` that `is_missing`, with the body that it is made for.
pub(crate) fn units(
    session: &Session,
    function: DefId,
    is_missing: Wanted,
) -> Fallible<Vec<(DefId, Arc<CodegenUnit>)>> {
    let cx = session.cx();
    let mut units = Vec::new();
    for instance in instances(cx, function) {
        for part in [instance].into_iter().chain(poll_of(cx, function, instance)) {
            if let Some(def) = part.def().filter(|&def| is_missing(def)) {
                units.push((def, cx.unit_alone(part)));
            }
        }
    }
    session.stop_on_errors()?;
    Ok(units)
}

/// The code of each of those, under a line that says why the program has none.
pub(crate) fn listing(
    session: &Session,
    function: DefId,
    is_missing: Wanted,
    code: Code,
    explain: Option<MirRemovals>,
) -> Fallible<Listing> {
    let cx = session.cx();
    let mut listing = Listing::default();
    for (body, unit) in units(session, function, is_missing)? {
        let sign = code.comment_sign(unit.target.arch);
        let mut out = Printer::default();
        out.at(HirId::of_owner(function), |out| {
            out.comment(format_args!("{sign} compiled on its own, since {}", fate(cx, body)));
        });
        let mut part = out.finish();
        let wanted = &|def: DefId| def.is_within(body);
        part.lines.extend(cx.back_end_views().listing(cx, &unit, code, wanted, explain)?.lines);
        listing.append(part);
    }
    Ok(listing)
}

/// For a generic function, those that the crate names without the help of any type parameter.
fn instances(cx: &Cx, function: DefId) -> IndexSet<Instance> {
    if cx.item(function).as_fn().is_none() {
        return IndexSet::default();
    }
    let generics = cx.generics_of(function);
    if !generics.needs_monomorphization() {
        return IndexSet::from_iter([Instance::Item(
            function,
            generics.identity().erase_regions(),
        )]);
    }

    let mut found = IndexSet::default();
    for &item in cx.mono_items().items.keys() {
        if let MonoItem::Function(instance @ Instance::Item(def, _)) = item
            && def == function
        {
            found.insert(instance);
        }
    }
    for &owner in cx.owners(cx.local_crate()).iter().filter(|&&it| cx.hir_body(it).is_some()) {
        for &(def, args) in cx.typeck(owner).resolutions.values() {
            if def == function && !args.has_params() && !args.has_aliases() {
                found.insert(Instance::Item(def, args));
            }
        }
    }
    found
}

/// The `poll` of the future that `instance` returns, if `function` is an `async fn`.
fn poll_of(cx: &Cx, function: DefId, instance: Instance) -> Option<Instance> {
    if !cx.item(function).as_fn()?.is_async {
        return None;
    }
    let TyKind::Coroutine(body, args) = cx.codegen_mir(instance).return_ty().kind() else {
        return None;
    };
    Some(Instance::Item(body, args))
}

/// Why the program has no code for `function` itself.
fn fate(cx: &Cx, function: DefId) -> String {
    let start = cx.built_mir(function).origin;
    let mut callers = IndexSet::default();
    for (&item, collected) in &cx.mono_items().items {
        let MonoItem::Function(caller) = item else { continue };
        let is_it =
            |used: &MonoItem| matches!(used, MonoItem::Function(it) if it.def() == Some(function));
        let scopes = &cx.codegen_mir(caller).scopes;
        let has_its_body = scopes.iter().any(|it| it.inlined_at.is_some() && it.origin == start);

        if let Some(def) = caller.def().filter(|&def| def != function)
            && (has_its_body || collected.uses.iter().any(is_it))
        {
            callers.insert(format!("`{}`", generic_path(cx, def)));
        }
    }

    if callers.is_empty() {
        return "nothing that the program runs calls it".to_owned();
    }
    format!("it is inlined, or optimised away, in {}", Vec::from_iter(callers).join(", "))
}
