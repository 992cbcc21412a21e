//! Checks a whole crate.
//!
//! A query runs only when something asks for it, and nothing would ask about a function that is
//! never called. But a mistake there is still a mistake, so this file asks about everything.

use base::{CrateType, DefId, Diagnostic, Span};
use hir::{AdtKind, HirLookups, HirQueries, ItemKind};
use lint::LintQueries;
use mir::{Mention, MirQueries};
use query::{Cx, InputQueries};
use types::{
    ConstId, ConstQueries, Foldable, ItemQueries, SignatureQueries, ThirQueries, TypeckQueries,
};

use crate::failure::Fallible;
use crate::session::Session;

/// Finds every error that does not depend on generic arguments.
pub(crate) fn analyse(session: &Session) -> Fallible<()> {
    if session.is_analysed.replace(true) {
        return session.stop_on_errors();
    }
    let owners = session.guarded(|cx| Ok(cx.owners(cx.local_crate())))?;
    // After a syntax error or a failed import, part of the program is missing, and type checking
    // would report that over and over.
    let leaves_a_gap =
        |it: &Diagnostic| it.is_error() && matches!(it.code.as_deref(), None | Some("E0432"));
    if session.cx.diagnostics().iter().any(leaves_a_gap) {
        return session.stop_on_errors();
    }
    let names_are_sound = session.is_sound();
    if names_are_sound {
        require_main(&session.cx);
    }
    session.for_each(&[()], |cx, ()| finish_with_ast(cx));
    session.for_each(&owners, check_types);
    if !names_are_sound {
        return session.stop_on_errors();
    }
    // A body with an error is skipped from here on. The others may have errors of their own.
    let is_sound = session.is_sound();
    session.for_each(&owners, |cx, owner| check_mir(session, cx, owner, is_sound));
    if !session.is_sound() {
        return session.stop_on_errors();
    }
    session.for_each(&owners, evaluate);
    if session.will_make_code.get() {
        session.for_each(&owners, evaluate_const_blocks);
    }
    if is_linted(&session.cx) && session.is_sound() {
        session.for_each(&[()], |cx, ()| cx.lint_crate());
    }
    session.stop_on_errors()
}

/// Asks all that is still read from the AST, so that the later stages can have its memory.
fn finish_with_ast(cx: &Cx) {
    cx.lint_levels();
    cx.recursion_limit();
    if is_linted(cx) {
        cx.mentions();
        cx.lint_syntax();
    }
    if cx.is_one_shot || cx.options().crate_type == CrateType::Library {
        cx.entry_point();
        cx.native_libraries();
        resolve::store(cx);
    }
    cx.release::<hir::queries::resolved>(());
}

fn check_types(cx: &Cx, owner: DefId) {
    cx.check_item(owner);
    if cx.hir_body(owner).is_some() {
        cx.typeck(owner);
    }
}

/// Does all that needs an item's THIR and first MIR in one go. They are the largest things that
/// the compiler makes, and this way it holds those of one item at a time.
fn check_mir(session: &Session, cx: &Cx, owner: DefId, types_are_sound: bool) {
    let bodies = cx.mir_bodies_of(owner);
    bodies.iter().for_each(|&body| drop(cx.built_mir(body)));
    if session.checks_borrows {
        for &body in bodies.iter() {
            if let Some(gap) = cx.borrowck(body).gap.as_ref().filter(|_| types_are_sound) {
                base::bug!("the borrow checker should account for all of `{body}`, but {gap}");
            }
        }
    }
    let goes_on = types_are_sound && !bodies.is_empty() && !cx.thir_body(owner).has_errors;
    if goes_on && is_linted(cx) {
        cx.findings(owner);
    }
    for &body in bodies.iter() {
        if goes_on && (session.will_make_code.get() || may_be_evaluated(cx, owner)) {
            cx.elaborated_mir(body);
        }
        cx.release::<mir::queries::built_mir>(body);
    }
    cx.release::<types::thir::thir_body>(owner);
    // Other bodies may yet ask what is behind an `impl Trait`.
    if goes_on && cx.typeck(owner).hidden_types.is_empty() {
        cx.release::<types::queries::typeck>(owner);
    }
}

fn may_be_evaluated(cx: &Cx, owner: DefId) -> bool {
    cx.item(owner).as_fn().is_none_or(|function| function.is_const)
}

fn is_linted(cx: &Cx) -> bool {
    cx.local_crate() != DefId::library()
}

fn require_main(cx: &Cx) {
    let options = cx.options();
    if options.crate_type == CrateType::Executable && cx.entry_point().is_none() {
        let text = cx.source_file(options.root_file);
        let end = text.map_or(0, |file| file.text.trim_end().len() as u32);
        let message = format!("the crate `{}` has no `main` function", options.krate);
        let error = Diagnostic::coded("E0601", Span::new(options.root_file, end, end), message);
        cx.emit(error.here("a program starts at `fn main() { .. }`"));
    }
}

/// A constant that panics is an error even if nothing uses it.
fn evaluate(cx: &Cx, def: DefId) {
    match cx.item(def).kind {
        ItemKind::Static { foreign: false, .. } => _ = cx.eval_static(def),
        ItemKind::Const(_) if !cx.generics_of(def).needs_monomorphization() => {
            let args = cx.generics_of(def).identity().erase_regions();
            cx.eval_const(ConstId { def, args, promoted: None });
        }
        _ => {}
    }
}

/// So is a `const` block in a function that nothing calls, unless it needs generic arguments.
fn evaluate_const_blocks(cx: &Cx, owner: DefId) {
    let bodies = cx.mir_bodies_of(owner);
    if bodies.len() < 2 || cx.generics_of(owner).needs_monomorphization() {
        return;
    }
    for &body in bodies.iter() {
        for mention in cx.elaborated_mir(body).mentions().into_keys() {
            if let Mention::Const(id) = mention {
                cx.eval_const(ConstId { args: id.args.erase_regions(), ..id });
            }
        }
    }
}

/// Checks the crate, and encodes the answers that a crate which depends on it may want.
pub(crate) fn metadata(session: &Session) -> Fallible<Vec<u8>> {
    session.will_make_code.set(true);
    analyse(session)?;
    let (cx, krate) = (&session.cx, session.cx.local_crate());
    session.for_each(&[()], |cx, ()| lower::store(cx));
    session.for_each(&cx.owners(krate), ask_for_signature);
    session.for_each(&cx.mir_bodies(), |cx, body| {
        cx.elaborated_mir(body);
        cx.optimized_mir(body);
    });
    session.stop_on_errors()?;
    session.guarded(|cx| {
        for &of_trait in cx.impls_by_trait(krate).by_trait.keys() {
            cx.impls_in(krate, of_trait);
        }
        Ok(cx.encode_metadata())
    })
}

fn ask_for_signature(cx: &Cx, def: DefId) {
    cx.generics_of(def);
    let item = cx.item(def);
    match &item.kind {
        ItemKind::Module(_) => {}
        ItemKind::Opaque(_) => _ = (cx.item_bounds(def), cx.hidden_type(def)),
        ItemKind::Fn(_) => _ = cx.fn_sig(def),
        ItemKind::Const(_) | ItemKind::AnonConst(_) | ItemKind::Static { .. } => {
            _ = cx.type_of(def)
        }
        ItemKind::Type { .. } => _ = (cx.type_of(def), cx.item_bounds(def)),
        ItemKind::Trait(_) => _ = (cx.super_predicates_of(def), cx.supertrait_defs(def)),
        ItemKind::Impl(_) => _ = (cx.type_of(def), cx.impl_trait_ref(def)),
        ItemKind::Adt(adt) => {
            _ = (cx.adt_def(def), cx.variances_of(def), cx.outlives_of(def));
            if adt.kind == AdtKind::Enum {
                cx.discriminants(def);
            }
        }
    }
    if !matches!(item.kind, ItemKind::Module(_) | ItemKind::Opaque(_) | ItemKind::AnonConst(_)) {
        cx.predicates_of(def);
    }
}
