//! The wording of the errors for goals and constraints that do not hold.

use base::{DefId, Diagnostic, HirId, Origin, Part};
use hir::HirLookups;
use query::Cx;
use types::*;

use crate::{Failure, Goal, InferCx, Unsolved};

/// Reports an obligation that turned out to be false, at the code that needs it.
pub fn report_unsolved(infer: &mut InferCx, unsolved: &Unsolved) {
    if let Some(origin) = unsolved.obligation.origin {
        report_unsolved_at(infer, unsolved, origin.into());
    }
}

pub fn report_unsolved_at(infer: &mut InferCx, unsolved: &Unsolved, at: Origin) {
    let Unsolved { obligation, failure } = unsolved;
    let goal = infer.resolve(obligation.goal);
    let mut error = match (goal, failure) {
        _ if goal.has_error() => return,
        (_, Failure::Overflow) => endless_proof(at),
        (Goal::Trait(goal), _) => unimplemented(infer.cx, goal, at),
        (Goal::Projection(projection, expected), Failure::Mismatch) => Diagnostic::coded(
            "E0271",
            at,
            format!("`{projection}` must be `{expected}`, and is not"),
        ),
        (Goal::Projection(projection, result), _) => {
            let TyKind::Projection(assoc, args) = projection.kind() else { return };
            infer.poison(result);
            let def = assoc.parent().expect("an associated type belongs to a trait");
            unimplemented(
                infer.cx,
                TraitRef { def, args: args.prefix(infer.cx.generics_of(def).params.len()) },
                at,
            )
        }
        (Goal::ClosureKind(closure, needed), _) => {
            let TyKind::Closure(def, _) = closure.kind() else { return };
            let message =
                format!("this closure does too much with its captures to be `{needed:?}`");
            Diagnostic::coded("E0525", HirId::of_owner(def).part(Part::Name), message)
                .label(at, format!("`{needed:?}` is needed here"))
        }
    };
    for above in obligation.ancestors().take(8) {
        if let Goal::Trait(above) = infer.resolve(above.goal) {
            error = error.note(format!("that is needed for `{above}`"));
        }
    }
    infer.cx.emit(error);
}

fn unimplemented(cx: &Cx, goal: TraitRef, at: Origin) -> Diagnostic {
    let ty = goal.self_ty();
    if cx.is_lang_item(goal.def, hir::LangItem::Sized) {
        let error = Diagnostic::coded(
            "E0277",
            at,
            format!("the size of a `{ty}` is not known at compile time"),
        );
        return error.help("keep it behind a pointer, such as `&` or `Box`");
    }
    if cx.lang_item(hir::LangItem::FromResidual).parent() == Some(goal.def) {
        let message =
            format!("`?` cannot return what it fails with, since the result here is `{ty}`");
        return Diagnostic::coded("E0277", at, message).help(
            "`?` on a `Result` needs a function that returns a `Result`, and so for `Option`",
        );
    }
    let is_call = ClosureKind::ALL.iter().any(|kind| cx.is_lang_item(goal.def, kind.lang_item()));
    if is_call
        && let Some(Binder(sig)) = cx.bound_sig(ty).filter(|sig| !sig.0.is_unsafe)
        && let TyKind::Tuple(given) = goal.args.type_at(1).kind()
    {
        let takes = sig.inputs;
        let message =
            format!("this takes `{}`, but is called with `{}`", Ty::tuple(takes), Ty::tuple(given));
        return Diagnostic::coded(
            if takes.len() == given.len() { "E0631" } else { "E0593" },
            at,
            message,
        );
    }
    Diagnostic::coded("E0277", at, format!("`{ty}` does not implement `{}`", goal.trait_name()))
}

pub fn endless_proof(at: Origin) -> Diagnostic {
    Diagnostic::coded("E0275", at, "proving a bound here goes on for ever")
}

pub(crate) fn not_dyn_compatible(principal: DefId, why: String, at: HirId) -> Diagnostic {
    let message = format!("`{}` cannot be used with `dyn`", principal.name());
    Diagnostic::coded("E0038", at, message).note(why)
}

/// A lifetime, as a message speaks of it.
pub fn describe_region(region: Region) -> String {
    if region.has_name() { format!("`{region}`") } else { "a lifetime with no name".to_owned() }
}

/// The error for a type parameter, or an associated type, that lacks a bound such as `T: 'a`.
pub fn type_may_not_outlive(longer: GenericArg, shorter: Region, at: Origin) -> Diagnostic {
    let code = match shorter {
        Region::Static => "E0310",
        _ if shorter.has_name() => "E0309",
        _ => "E0311",
    };
    let message = format!("`{longer}` may hold a reference that ends too soon");
    Diagnostic::coded(code, at, message)
        .here(format!("here it must outlive {}", describe_region(shorter)))
        .help(how_to_bound(longer, shorter))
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
pub fn not_general_enough(at: Origin) -> Diagnostic {
    Diagnostic::coded("E0308", at, "this works for one lifetime, and must work for every one")
}
