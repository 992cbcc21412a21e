//! The wording of the errors for goals about futures.
//!
//! A future's fields are written nowhere. So where one of them lacks an auto trait, the error must
//! show how it came to be a field: this variable, held across this `.await`.

use base::{Diagnostic, HirId, Origin, Part, with_article};
use hir::{Desugaring, HirLookups, HirQueries, LangItem};
use query::Cx;
use types::coroutine::SavedLocal;
use types::*;

/// `spawn(async { let shared = Rc::new(1); pause().await; drop(shared) })`
///
/// `chain` has the goals that led to `failed`, from the top. `None` if no future is among them.
pub(crate) fn holds_the_wrong_thing(
    cx: &Cx,
    chain: &[TraitRef],
    failed: TraitRef,
    at: Origin,
) -> Option<Diagnostic> {
    let is_on_own_future = |goal: &TraitRef| {
        let body = goal.self_ty().coroutine_body();
        body.is_some_and(|body| cx.is_local(body)) && cx.is_auto_trait(goal.def)
    };
    let position = chain.iter().rposition(is_on_own_future)?;
    let future = chain[position];
    let part = chain.get(position + 1).unwrap_or(&failed).self_ty();

    let bound = future.trait_name();
    let message = if cx.is_lang_item(future.def, LangItem::Send) {
        "this future cannot be sent to another thread".to_owned()
    } else {
        format!("this future does not implement `{bound}`")
    };
    let error =
        Diagnostic::error(at, message).here(format!("it must be `{bound}` here")).leaving_no_gap();
    let error = match held_value(cx, future.self_ty(), part) {
        Some(held) => with_await(cx, error, held, part),
        None => with_capture(cx, error, future.self_ty(), part),
    };
    Some(error.note(format!("`{}` does not implement `{}`", failed.self_ty(), failed.trait_name())))
}

/// The local of type `part` that `future` holds across an `.await`.
fn held_value(cx: &Cx, future: Ty, part: Ty) -> Option<SavedLocal> {
    let TyKind::Coroutine(_, args) = future.kind() else { return None };
    let held = cx.held_across_awaits(future.coroutine_body()?);
    held.iter()
        .copied()
        .find(|held| held.ty.substitute(args).erase_regions() == part.erase_regions())
}

fn with_await(cx: &Cx, error: Diagnostic, held: SavedLocal, ty: Ty) -> Diagnostic {
    let whereabouts = Whereabouts::of(cx, held.origin);
    let Some(name) = held.name.filter(|_| whereabouts.is_written()) else {
        let is_argument = matches!(whereabouts, Whereabouts::Sugar(Desugaring::AsyncFn, _));
        let subject = if is_argument { "this argument is" } else { "this makes" };
        return error
            .label(held.origin, format!("{subject} {}", with_article(ty)))
            .label(held.across, "and the future keeps that while it waits here");
    };
    error
        .label(held.origin, format!("`{name}` is {}", with_article(ty)))
        .label(held.across, format!("and the future keeps `{name}` while it waits here"))
        .help(format!("if `{name}` is not needed after the `.await`, end its scope before that"))
}

fn with_capture(cx: &Cx, error: Diagnostic, future: Ty, part: Ty) -> Diagnostic {
    let TyKind::Coroutine(def, args) = future.kind() else { return error };
    let results = cx.typeck(cx.owner_of(def));
    let is_it = |capture: &&Capture| {
        capture.field_ty().substitute(args).erase_regions() == part.erase_regions()
    };
    match results.captures.get(&def).and_then(|captures| captures.iter().find(is_it)) {
        Some(Capture { name, used_at, .. }) => error.label(
            *used_at,
            format!("the future holds `{name}` from its start, as {}", with_article(part)),
        ),
        None => error.label(
            HirId::of_owner(def).part(Part::Name),
            format!("the future holds {} from its start", with_article(part)),
        ),
    }
}

pub(crate) fn is_for_await(cx: &Cx, goal: TraitRef) -> bool {
    cx.is_lang_item(goal.def, LangItem::Future)
        || cx.lang_item(LangItem::IntoFuture).parent() == Some(goal.def)
}

/// The error for a goal with no impl, if it has to do with futures.
pub(crate) fn unimplemented(cx: &Cx, goal: TraitRef, at: Origin) -> Option<Diagnostic> {
    let ty = goal.self_ty();
    if is_for_await(cx, goal) {
        return Some(Diagnostic::coded("E0277", at, format!("`{ty}` is not a future")));
    }
    if cx.is_lang_item(goal.def, LangItem::Unpin) && ty.coroutine_body().is_some() {
        return Some(must_stay_put(ty, at));
    }
    if cx.is_lang_item(goal.def, LangItem::Unpin) && is_dyn_future(cx, ty) {
        return Some(may_be_any_future(ty, at));
    }

    let call = CallTrait::marked(cx.lang_items().item_of(goal.def)?)?;
    let is_refused_for_lending = !call.is_async && call.kind != ClosureKind::FnOnce;
    let closure =
        AsyncClosure::of(ty).filter(|closure| is_refused_for_lending && closure.lends())?;
    Some(lends_to_its_future(closure, call.kind, at))
}

/// `Pin::new(&mut async {})`
fn must_stay_put(future: Ty, at: Origin) -> Diagnostic {
    Diagnostic::coded("E0277", at, format!("`{future}` does not implement `Unpin`"))
        .note(
            "the future of an `async` body may point into itself, so once polled it must not move",
        )
        .help("pin it first, with `pin!` or `Box::pin`")
}

fn is_dyn_future(cx: &Cx, ty: Ty) -> bool {
    let TyKind::Dyn(bounds, _) = ty.kind() else { return false };
    bounds.0.principal.is_some_and(|def| cx.is_lang_item(def, LangItem::Future))
}

/// `async fn wait(task: Box<dyn Future<Output = ()>>) { task.await }`
fn may_be_any_future(object: Ty, at: Origin) -> Diagnostic {
    Diagnostic::coded("E0277", at, format!("`{object}` does not implement `Unpin`"))
        .note("it may be a future that points into itself, and so must not move once polled")
        .help("keep it in a `Pin<Box<..>>`, which `Box::pin` or `Box::into_pin` makes")
}

/// `async move || name.len()`, which is then passed for an `impl Fn() -> F`.
fn lends_to_its_future(closure: AsyncClosure, needed: ClosureKind, at: Origin) -> Diagnostic {
    let message = format!("this `async` closure is not `{needed:?}`: its future borrows from it");
    Diagnostic::error(HirId::of_owner(closure.def).part(Part::Name), message)
        .label(at, format!("`{needed:?}` is needed here"))
        .help(format!("a bound `Async{needed:?}` would allow that"))
        .leaving_no_gap()
}
