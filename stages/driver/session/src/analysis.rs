//! Checks a whole crate.
//!
//! A query runs only when something asks for it, and nothing would ask about a function that is
//! never called. But a mistake there is still a mistake, so this file asks about everything.

use base::{CrateType, DefId, Span, bug};
use hir::{Asyncness, HirLookups, HirQueries, ItemKind};
use lint::LintQueries;
use mir::{Mention, MirQueries};
use query::{Cx, InputQueries};
use types::{
    ConstId, ConstQueries, CoroutineQueries, Foldable, ItemQueries, SignatureQueries, ThirQueries,
    TypeckQueries,
};

use crate::{Fallible, Session, errors};

/// Asks for each check in turn, for as long as the ones before leave something to stand on.
pub(crate) fn analyse(session: &Session) -> Fallible<()> {
    let owners = session.with_queries(|cx| cx.owners(cx.local_crate()))?;
    let ask_of_each_owner = |ask: &dyn Fn(&Cx, DefId)| {
        for &owner in owners.iter() {
            session.attempt(|cx| ask(cx, owner));
        }
    };

    // After a syntax error part of the program is missing, as are the methods of a trait that is
    // not known. Type checking would report that over and over.
    let has_lost_a_trait = session.with_queries(|cx| cx.resolved().names.has_lost_a_trait)?;
    if has_lost_a_trait || session.cx.diagnostics().iter().any(|found| found.leaves_a_gap) {
        return Ok(());
    }
    if session.is_sound() {
        session.attempt(require_main);
    }
    session.attempt(finish_with_syntax);
    ask_of_each_owner(&check_types);

    ask_of_each_owner(&|cx, owner| cx.check_goals_on_futures(owner));

    // A body with an error is skipped from here on. The others may have errors of their own.
    let types_are_sound = session.is_sound();
    if !types_are_sound {
        // Constants cannot wait for their turn below, as nothing is kept for running them.
        ask_of_each_owner(&evaluate);
    }
    ask_of_each_owner(&|cx, owner| check_mir(session, cx, owner, types_are_sound));
    if !session.is_sound() {
        return Ok(());
    }

    ask_of_each_owner(&evaluate);
    // Otherwise this waits for `Session::collect`, since rustc's `check` leaves these alone too.
    if session.will_make_code.get() {
        ask_of_each_owner(&evaluate_const_blocks);
    }
    if lint::applies(&session.cx) && session.is_sound() {
        session.attempt(|cx| cx.lint_crate());
    }
    Ok(())
}

fn require_main(cx: &Cx) {
    let options = cx.options();
    let runtime = cx.runtime();
    if options.crate_type != CrateType::Executable || runtime.has_own_start {
        return;
    }
    if let Some(main) = cx.entry_point() {
        if !runtime.has_std {
            cx.emit(errors::main_without_std(main));
        }
    } else {
        let root = cx.source_file(options.root_file);
        let end = root.map_or(0, |file| file.text.trim_end().len() as u32);
        cx.emit(errors::no_main(options.krate, Span::new(options.root_file, end, end)));
    }
}

/// The last check that reads the syntax tree.
fn finish_with_syntax(cx: &Cx) {
    cx.lint_levels();
    if lint::applies(cx) {
        cx.lint_syntax();
    }
    cx.done_with_syntax();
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
    if bodies.is_empty() {
        return;
    }
    for &body in bodies.iter() {
        cx.built_mir(body);
    }
    if session.checks_borrows {
        for &body in bodies.iter() {
            check_borrows(cx, body, types_are_sound);
        }
    }

    if types_are_sound && !cx.thir_body(owner).has_errors {
        for &body in bodies.iter().filter(|&&body| Asyncness::of(body).is_some()) {
            cx.check_future_is_finite(body);
        }
        thir::check_transmutes_beside_futures(cx, owner);
        if lint::applies(cx) {
            cx.findings(owner);
        }
        if session.will_make_code.get() || may_be_evaluated(cx, owner) {
            for &body in bodies.iter() {
                mir::runnable_mir(cx, body);
            }
        }
    }
    for &body in bodies.iter() {
        cx.done_checking(body);
    }
}

/// The borrow checker fails closed: only an error elsewhere excuses a constraint that it left out.
fn check_borrows(cx: &Cx, body: DefId, types_are_sound: bool) {
    if let Some(gap) = &cx.borrowck(body).gap
        && types_are_sound
    {
        bug!("the borrow checker should account for all of `{body}`, but {gap}");
    }
}

/// Everything with a body may run at compile time, but for a function that is not `const`.
fn may_be_evaluated(cx: &Cx, owner: DefId) -> bool {
    cx.item(owner).as_fn().is_none_or(|function| function.is_const)
}

/// A constant that panics is an error even if nothing uses it.
fn evaluate(cx: &Cx, def: DefId) {
    let item = cx.item(def);
    if let ItemKind::Static { foreign: false, .. } = item.kind {
        cx.eval_static(def);
    } else if let ItemKind::Const(_) = item.kind
        && !cx.generics_of(def).needs_monomorphization()
    {
        let args = cx.generics_of(def).identity().erase_regions();
        cx.eval_const(ConstId { def, args, promoted: None });
    }
}

/// So is a `const` block in a function that nothing calls, unless it needs generic arguments.
pub(crate) fn evaluate_const_blocks(cx: &Cx, owner: DefId) {
    let bodies = cx.mir_bodies_of(owner);
    // The first body is the owner's own. A `const` block would be a second.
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
