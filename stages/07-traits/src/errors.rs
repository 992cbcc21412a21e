//! The wording of the errors for goals and constraints that do not hold.

use base::{DefId, Diagnostic, Edit, HirId, Origin, Part, Suggestion, with_article};
use hir::HirLookups;
use hir::editing::is_from_library;
use query::Cx;
use types::*;

use crate::candidates::describe_impl;
use crate::failure_chain::{Holding, holding, known_to_programmer, with_impl_in_doubt};
use crate::regions::Unmet;
use crate::{Failure, Goal, InferCx, Unsolved, assembly_errors, future_errors};

/// How many of the goals above one that failed are listed.
const LISTED_ANCESTORS: usize = 8;
/// How many of the impls that nearly fit are listed.
const LISTED_IMPLS: usize = 3;

/// Reports an obligation that turned out to be false, and the goals that led to it.
pub fn report_unsolved_at(
    infer: &mut InferCx,
    unsolved: &Unsolved,
    at: Origin,
    fix: Option<Suggestion>,
) {
    let Unsolved { obligation, failure } = &with_impl_in_doubt(infer, unsolved);
    let goal = infer.resolve(obligation.goal);
    if goal.has_error() {
        return;
    }

    // The goals about traits, from what the program needs down to what failed.
    let mut chain = Vec::new();
    for step in [obligation].into_iter().chain(obligation.ancestors()) {
        if let Goal::Trait(bound) = infer.resolve(step.goal) {
            chain.push(bound);
        }
    }
    chain.reverse();
    let mut chain = known_to_programmer(infer.cx, chain);
    let goal = if let Goal::Trait(_) = goal { chain.pop().map_or(goal, Goal::Trait) } else { goal };

    if let Some(error) = assembly_errors::unfit_operand(infer.cx, goal, *failure, at) {
        infer.cx.emit(error);
        return;
    }
    if let Goal::Trait(failed) = goal
        && let Some(error) = future_errors::holds_the_wrong_thing(infer.cx, &chain, failed, at)
    {
        infer.cx.emit(error);
        return;
    }

    let Some(mut error) = false_goal(infer, goal, *failure, at) else { return };
    let mut below = goal.needed_trait(infer.cx);
    for &above in chain.iter().rev().take(LISTED_ANCESTORS) {
        error = error.note(needed_for(infer.cx, above, below));
        below = Some(above);
    }
    if let (Goal::Trait(goal), Failure::NoImpl) = (goal, failure) {
        error = with_near_misses(infer, error, goal);
    }
    infer.cx.emit(error.fixes(fix));
}

/// `below` is the goal that the line before was about.
fn needed_for(cx: &Cx, above: TraitRef, below: Option<TraitRef>) -> String {
    let part = below.map(|below| below.self_ty());
    let why = match part.and_then(|part| Some((holding(cx, above, part)?, part))) {
        Some((Holding::Field(name), _)) => format!(", because of its field `{name}`"),
        Some((Holding::Variant(name), _)) => format!(", because of its variant `{name}`"),
        Some((Holding::Capture, part)) => {
            format!(", because the closure captures {}", with_article(part))
        }
        None => String::new(),
    };
    format!("that is needed for `{above}`{why}")
}

/// `let words: Vec<String> = [String::new()].iter().collect();`
fn with_near_misses(infer: &mut InferCx, error: Diagnostic, goal: TraitRef) -> Diagnostic {
    // What `?` and a call need is no business of the programmer's.
    let cx = infer.cx;
    if cx.is_auto_trait(goal.def)
        || future_errors::is_for_await(cx, goal)
        || is_for_question_mark(cx, goal)
        || is_for_call(cx, goal)
    {
        return error;
    }
    let near = infer.near_misses(goal);
    let listed: Vec<String> =
        near.iter().take(LISTED_IMPLS).map(|&def| describe_impl(cx, def)).collect();
    match near.len() {
        0 => error,
        1 => error.note(format!("the nearest impl is {}", listed[0])),
        count if count <= LISTED_IMPLS => {
            error.note(format!("the nearest impls are {}", listed.join(", ")))
        }
        count => error.note(format!("{count} impls come near, such as {}", listed.join(", "))),
    }
}

fn is_for_question_mark(cx: &Cx, goal: TraitRef) -> bool {
    cx.lang_item(hir::LangItem::FromResidual).parent() == Some(goal.def)
}

pub(crate) fn is_for_call(cx: &Cx, goal: TraitRef) -> bool {
    CallTrait::named(cx, goal.def).is_some()
}

fn false_goal(infer: &mut InferCx, goal: Goal, failure: Failure, at: Origin) -> Option<Diagnostic> {
    if failure == Failure::Overflow {
        return Some(endless_proof(at));
    }
    Some(match goal {
        Goal::Trait(goal) => unimplemented(infer.cx, goal, at),
        Goal::Projection(projection, expected) if failure == Failure::Mismatch => {
            other_associated_type(projection, expected, at)
        }
        // There is no associated type because there is no impl.
        Goal::Projection(_, result) => {
            let needed = goal.needed_trait(infer.cx)?;
            infer.poison(result);
            unimplemented(infer.cx, needed, at)
        }
        Goal::ClosureKind(closure, needed) => {
            let TyKind::Closure(def, _) = closure.kind() else { return None };
            closure_does_too_much(def, needed, at)
        }
        Goal::ConstHasType(constant, wanted) => {
            constant_of_other_type(constant, infer.type_of_constant(constant)?, wanted, at)
        }
    })
}

/// `fn f() -> impl Iterator<Item = u8> { "".chars() }`
fn other_associated_type(projection: Ty, expected: Ty, at: Origin) -> Diagnostic {
    Diagnostic::coded("E0271", at, format!("`{projection}` must be `{expected}`, and is not"))
}

/// `fn f<const N: u8>(bytes: [u8; N]) {}`
fn constant_of_other_type(constant: Const, found: Ty, wanted: Ty, at: Origin) -> Diagnostic {
    Diagnostic::error(
        at,
        format!(
            "`{constant}` is {}, and is needed as {}",
            with_article(found),
            with_article(wanted)
        ),
    )
}

/// `let c = || drop(name);`, which is then passed for an `impl Fn()`.
fn closure_does_too_much(closure: DefId, needed: ClosureKind, at: Origin) -> Diagnostic {
    let message = format!("this closure does too much with its captures to be `{needed:?}`");
    Diagnostic::coded("E0525", HirId::of_owner(closure).part(Part::Name), message)
        .label(at, format!("`{needed:?}` is needed here"))
}

/// A trait that the programmer did not name is spoken of by what it is for.
fn unimplemented(cx: &Cx, goal: TraitRef, at: Origin) -> Diagnostic {
    let ty = goal.self_ty();
    if cx.is_lang_item(goal.def, hir::LangItem::Sized) {
        return unknown_size(ty, at);
    }
    if is_for_question_mark(cx, goal) {
        return question_mark_cannot_return(ty, at);
    }
    if cx.is_lang_item(goal.def, hir::LangItem::Send) {
        return not_for_threads(goal, "sent to another thread", at);
    }
    if cx.is_lang_item(goal.def, hir::LangItem::Sync) {
        return not_for_threads(goal, "shared between threads", at);
    }

    if let Some(error) = future_errors::unimplemented(cx, goal, at) {
        return error;
    }
    if is_from_library(goal.def, "SliceIndex") {
        return not_an_index(goal.args.type_at(1), ty, at);
    }
    if cx.is_lang_item(goal.def, hir::LangItem::Neg) && matches!(ty.kind(), TyKind::Int(_)) {
        return negative_unsigned(ty, at);
    }

    if is_for_call(cx, goal)
        && let Some(Binder(sig)) = cx.bound_sig(ty)
        && !sig.is_unsafe
        && let TyKind::Tuple(given) = goal.args.type_at(1).kind()
    {
        return called_with_other_arguments(sig.inputs, given, at);
    }
    Diagnostic::coded("E0277", at, format!("`{ty}` does not implement `{}`", goal.trait_name()))
}

/// `list[1_i32]` or `text[0]`
fn not_an_index(indexed: Ty, index: Ty, at: Origin) -> Diagnostic {
    let rule = if indexed.kind() == TyKind::Str {
        "text is indexed only by a range of byte positions, each a `usize`"
    } else {
        "an index is a `usize`, or a range of them"
    };
    Diagnostic::coded("E0277", at, format!("`{indexed}` cannot be indexed by `{index}`")).note(rule)
}

/// `list[-1]`
fn negative_unsigned(ty: Ty, at: Origin) -> Diagnostic {
    Diagnostic::coded(
        "E0277",
        at,
        format!("this must be {}, which cannot be negative", with_article(ty)),
    )
}

/// `let shared = Rc::new(1); thread::spawn(move || drop(shared));`
fn not_for_threads(goal: TraitRef, what_is_done: &str, at: Origin) -> Diagnostic {
    let ty = goal.self_ty();
    Diagnostic::coded("E0277", at, format!("`{ty}` cannot be {what_is_done}"))
        .note(format!("`{ty}` does not implement `{}`", goal.trait_name()))
}

/// `let text = *"abc";`
fn unknown_size(ty: Ty, at: Origin) -> Diagnostic {
    Diagnostic::coded(
        "E0277",
        at,
        format!("the size of {} is not known at compile time", with_article(ty)),
    )
    .help("keep it behind a pointer, such as `&` or `Box`")
}

/// `fn f() -> u8 { Some(1)? }`
fn question_mark_cannot_return(result: Ty, at: Origin) -> Diagnostic {
    let message =
        format!("`?` cannot return what it fails with, since the result here is `{result}`");
    Diagnostic::coded("E0277", at, message)
        .help("`?` on a `Result` needs a function that returns a `Result`, and so for `Option`")
}

/// `Some(1_u8).map(str::len)`
fn called_with_other_arguments(takes: List<Ty>, given: List<Ty>, at: Origin) -> Diagnostic {
    let code = if takes.len() == given.len() { "E0631" } else { "E0593" };
    let message =
        format!("this takes `{}`, but is called with `{}`", Ty::tuple(takes), Ty::tuple(given));
    Diagnostic::coded(code, at, message)
}

/// `impl<T> Deep for T where Vec<T>: Deep {}`
pub fn endless_proof(at: Origin) -> Diagnostic {
    Diagnostic::coded("E0275", at, "proving a bound here goes on for ever")
}

/// `fn f(value: &dyn Clone) {}`
pub(crate) fn not_dyn_compatible(principal: DefId, why: String, at: HirId) -> Diagnostic {
    let message = format!("`{}` cannot be used with `dyn`", principal.name());
    Diagnostic::coded("E0038", at, message).note(why)
}

/// A lifetime, as a message speaks of it.
pub fn describe_region(region: Region) -> String {
    if region.has_name() { format!("`{region}`") } else { "a lifetime with no name".to_owned() }
}

/// The error for a type parameter, or an associated type, that lacks a bound such as `T: 'a`.
pub fn type_may_not_outlive(
    cx: &Cx,
    longer: GenericArg,
    shorter: Region,
    at: Origin,
) -> Diagnostic {
    let fix =
        crate::suggestions::bound_by_lifetime(cx, cx.owner_of(at.node.owner), longer, shorter);
    let code = if shorter == Region::Static {
        "E0310"
    } else if shorter.has_name() {
        "E0309"
    } else {
        "E0311"
    };
    let message = format!("`{longer}` may hold a reference that ends too soon");
    Diagnostic::coded(code, at, message)
        .here(format!("here it must outlive {}", describe_region(shorter)))
        .fix_or_help(fix, how_to_bound(longer, shorter))
}

fn how_to_bound(longer: GenericArg, shorter: Region) -> String {
    // The parameter for an `impl Trait` argument has a name that nobody can write.
    let is_written = !longer.to_string().starts_with('{');
    match (is_written, shorter.has_name()) {
        (true, true) => format!("add the bound `{longer}: {shorter}`"),
        (true, false) => format!("name that lifetime, say `'a`, and add the bound `{longer}: 'a`"),
        (false, true) => format!("add `+ {shorter}` to the `impl Trait`"),
        (false, false) => "name that lifetime, say `'a`, and add `+ 'a` to the `impl Trait`".into(),
    }
}

/// The error for a placeholder that would have to outlive something.
pub fn not_general_enough(unmet: &Unmet) -> Diagnostic {
    let at = unmet.cause.origin;
    if unmet.is_asked_by_impl() {
        let message = "a trait is implemented here for one lifetime, and must be for every one";
        return Diagnostic::error(at, message).leaving_no_gap();
    }
    Diagnostic::coded("E0308", at, "this works for one lifetime, and must work for every one")
}

/// `println!("{point:?}")`, given `struct Point;`.
pub(crate) fn derive(names: &str, adt: DefId, edit: Edit) -> Suggestion {
    Suggestion::likely(format!("derive `{names}` for `{}`", adt.name()), [edit])
}

/// `fn show<T>(value: T) { println!("{value}") }`
pub(crate) fn add_bound(param: GenericParam, bound: &str, edit: Edit) -> Suggestion {
    if param.implicit {
        return Suggestion::likely(format!("add `{bound}` to the `impl Trait`"), [edit]);
    }
    Suggestion::likely(format!("require `{bound}` of every `{}`", param.name), [edit])
}

/// `fn show<I: Iterator>(all: I) { for one in all { println!("{one}") } }`
pub(crate) fn add_where_clause(edit: Edit) -> Suggestion {
    Suggestion::likely("require it in a `where` clause", [edit])
}

/// `&dyn Shape`, given `trait Shape { fn new() -> Self; }`.
pub(crate) fn keep_out_of_vtable(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely(
        "give the function `&self`, or else keep it from `dyn` with `where Self: Sized`",
        edits,
    )
}
