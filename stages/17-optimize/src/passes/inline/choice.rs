//! Decides whether one call is inlined: whether it can be, and whether it should be.
//!
//! The first is a matter of fact. The second is a guess, as it is in every compiler: a copy makes
//! the program bigger, so only a callee that is cheap by a rough count is taken.

use std::fmt;
use std::sync::Arc;

use base::DefId;
use hir::intrinsic::{ControlOp, Intrinsic};
use hir::{Attributes, Features, HirLookups, HirQueries, Inline, ItemKind};
use mir::*;
use query::InputQueries;
use types::*;

use super::Call;
use crate::manager::PassContext;

/// How many inlined functions may lie one inside another.
const DEPTH_LIMIT: usize = 4;

/// What a callee may cost in one of the [library's instances](crate::library_instances). No LLVM
/// pass comes after, so it is enough for a slice's `index` and its iterator's `next`.
const LIBRARY_LIMIT: usize = 50;

/// A function that is to be inlined.
pub(super) struct Callee {
    /// With the caller's types in place of its generic parameters.
    pub body: Body,
    pub tracks_caller: bool,
    pub cost: usize,
    pub limit: usize,
}

pub(super) enum Objection {
    Because(&'static str),
    Costly { limit: usize },
    Intrinsic,
}

use Objection::Because;

pub(super) fn choose(
    cx: &PassContext,
    caller: &Body,
    call: &Call,
    inside: &[DefId],
    room: usize,
) -> Result<Callee, Objection> {
    let (def, args) = resolve(cx, call)?;
    let is_library_instance = !cx.queries.is_local(caller.def);
    require(
        !is_library_instance || def.krate() == caller.def.krate(),
        "the library's code takes in only the library's code",
    )?;
    require(call.target.is_some(), "it never returns, so a copy would gain little")?;
    require(
        !inside.contains(&def),
        "the call is inside that function, so copying might never end",
    )?;
    require(inside.len() <= DEPTH_LIMIT, "the call is inside too many inlined functions")?;
    let limit = cost_limit(cx, def)?.max(if is_library_instance { LIBRARY_LIMIT } else { 0 });
    require(
        has_features_of(cx, caller.def, def),
        "it may use features of the processor that this function may not",
    )?;

    let generic: Arc<Body> = if cx.queries.is_local(def) {
        cx.queries.mir_before_inlining(def)
    } else {
        cx.queries.optimized_mir(def)
    };
    require(!generic.has_errors, "it has errors")?;
    let cost = cost_within(limit, &generic).ok_or(Objection::Costly { limit })?;
    require(cost <= room, "this function has grown as much as it may")?;

    // In a `#[track_caller]` function every panic blames the caller, and so would the copied ones.
    let [tracks_caller, caller_tracks] =
        [def, caller.def].map(|def| cx.queries.tracks_caller(Instance::Item(def, List::empty())));
    let body = generic.instantiated(cx.queries, cx.env, args);
    let misplaces_blame = caller_tracks && !tracks_caller && may_tell_a_location(cx, &body);
    require(!misplaces_blame, "inside a `#[track_caller]` function, its panics would change line")?;

    // A `where` clause of the caller can hide what an associated type is, though the callee knew.
    let is_well_typed = !args.has_params() || check_body(cx.queries, cx.env, &body).is_ok();
    require(is_well_typed, "its types cannot be worked out here")?;
    require(signature_fits(cx, caller, call, &body), "its types are not quite the call's")?;
    Ok(Callee { body, tracks_caller, cost, limit })
}

fn require(holds: bool, objection: &'static str) -> Result<(), Objection> {
    if holds { Ok(()) } else { Err(Because(objection)) }
}

/// The function that the call really runs, which for a trait's method is in some impl.
fn resolve(cx: &PassContext, call: &Call) -> Result<(DefId, types::GenericArgs), Objection> {
    let TyKind::FnDef(def, args) = cx.revealed(call.function).kind() else {
        return Err(Because("only the running program knows which function it points to"));
    };
    match cx.queries.resolve_instance(cx.env, def, args) {
        Some(Instance::Item(def, args)) => Ok((def, args)),
        Some(Instance::Virtual(..)) => Err(Because("the vtable picks the method, at run time")),
        Some(Instance::Intrinsic(..)) => Err(Objection::Intrinsic),
        Some(Instance::Shim(_)) => Err(Because("the compiler writes its body later")),
        None => Err(Because("which impl it is in depends on a generic parameter")),
    }
}

/// Whether the body has a check, or a call that may be told where it was made.
fn may_tell_a_location(cx: &PassContext, body: &Body) -> bool {
    let may_be_told = |callee: Ty| {
        let TyKind::FnDef(def, args) = cx.revealed(callee).kind() else { return false };
        match cx.queries.resolve_instance(cx.env, def, args) {
            Some(Instance::Intrinsic(def, _)) => {
                cx.queries.intrinsic(def) == Some(Intrinsic::Control(ControlOp::CallerLocation))
            }
            Some(instance) => cx.queries.tracks_caller(instance),
            None => true,
        }
    };
    body.blocks.iter().any(|data| {
        if let TerminatorKind::Call { callee, .. } = data.terminator.kind {
            may_be_told(callee.ty(&body.locals))
        } else {
            data.terminator.reports_location()
        }
    })
}

/// A closure has the features of the function that it is in.
fn has_features_of(cx: &PassContext, caller: DefId, callee: DefId) -> bool {
    let features = |def| attributes(cx, cx.queries.owner_of(def)).features;
    let needed = features(callee);
    needed.is_empty()
        || Features::of_whole_crate(&cx.queries.options()).with(features(caller)).includes(needed)
}

/// A closure has none.
fn attributes(cx: &PassContext, def: DefId) -> Attributes {
    cx.queries.owned_item(def).map(|item| item.attributes.clone()).unwrap_or_default()
}

/// The most that the function may cost, which its attributes can raise.
fn cost_limit(cx: &PassContext, def: DefId) -> Result<usize, Objection> {
    let Attributes { inline, cold, .. } = attributes(cx, def);
    if let Some(item) = cx.queries.owned_item(def) {
        let is_foreign = matches!(&item.kind, ItemKind::Fn(function) if function.foreign);
        let is_rust = !is_foreign && cx.queries.fn_sig(def).abi == Abi::Rust;
        require(is_rust, "it is an `extern` function")?;
        let is_generic = cx.queries.generics_of(def).needs_monomorphization();
        let is_offered = cx.queries.is_local(def) || is_generic || inline.is_some();
        require(is_offered, "its crate has compiled it already, and did not mark it `#[inline]`")?;
    }
    match inline {
        Some(Inline::Never) => Err(Because("it is marked `#[inline(never)]`")),
        _ if cold => Err(Because("it is marked `#[cold]`")),
        None => Ok(20),
        Some(Inline::Hint) => Ok(30),
        Some(Inline::Always) => Ok(200),
    }
}

/// A guess at the size of the body's machine code. Counting stops once it passes the limit.
fn cost_within(limit: usize, body: &Body) -> Option<usize> {
    let of_statement = |statement: &Statement| match statement.as_assignment() {
        None => 0,
        // An array may be huge, and would take up the caller's stack for as long as it runs.
        Some((_, Rvalue::Repeat(..))) => 25,
        Some(_) => 1,
    };
    let of_terminator = |terminator: &Terminator| match terminator.kind {
        TerminatorKind::Call { .. } | TerminatorKind::Drop { .. } => 4,
        TerminatorKind::Goto { .. }
        | TerminatorKind::SwitchInt { .. }
        | TerminatorKind::Assert { .. } => 1,
        TerminatorKind::Return | TerminatorKind::Unreachable | TerminatorKind::UnwindResume => 1,
        TerminatorKind::Yield { .. } | TerminatorKind::CoroutineDrop => no_coroutine_here(),
    };
    let mut costs = body.blocks.iter().flat_map(|data| {
        data.statements.iter().map(of_statement).chain([of_terminator(&data.terminator)])
    });
    costs.try_fold(0, |total, cost| Some(total + cost).filter(|&total| total <= limit))
}

/// It may not: a closure that takes `&self` is also called through `&mut self`.
fn signature_fits(cx: &PassContext, caller: &Body, call: &Call, callee: &Body) -> bool {
    let passed = call.args.iter().map(|arg| arg.ty(&caller.locals));
    let in_caller = [call.destination.ty(&caller.locals)].into_iter().chain(passed);
    in_caller.zip(&callee.locals).all(|(ty, local)| cx.revealed(ty) == local.ty)
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Because(reason) => f.write_str(reason),
            Objection::Intrinsic => f.write_str("an intrinsic has no body"),
            Objection::Costly { limit } => write!(f, "it costs more than the limit of {limit}"),
        }
    }
}
