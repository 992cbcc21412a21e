//! Reports the constraints that ask more of the free regions than the signature promises.
//!
//! A closure does not know the lifetimes of what it captures. It hands such a need to its parent.

use base::{DefId, Diagnostic, HashSet, HirId, Origin};
use hir::HirLookups;
use query::Cx;
use traits::errors::{describe_region, not_general_enough, type_may_not_outlive};
use traits::regions::{Category, Constraints, Unmet};
use traits::{Failure, Unsolved};
use types::*;

use super::{BodyRegions, Uncaptured};

/// What must outlive what, in the terms of [`mir::BorrowckResult`].
type Requirement = (GenericArg, Region, Origin);

/// Reports the errors, and returns what a closure or a `const` block leaves to its parent.
pub fn check(regions: &BodyRegions, def: DefId, errors: &mut Vec<Diagnostic>) -> Vec<Requirement> {
    let constraints = &regions.constraints;
    let mut requirements = Vec::new();
    let mut reported = HashSet::default();
    for unmet in constraints.unmet() {
        if let Some(requirement) = for_parent(constraints, &unmet) {
            requirements.push(requirement);
        } else if reported.insert(unmet.cause.origin) {
            errors.push(too_short(constraints, def, &unmet));
        }
    }

    for (unsolved, at) in &constraints.unsolved {
        if is_users_mistake(constraints, unsolved) && reported.insert(*at) {
            errors.push(unproven(constraints, unsolved, *at));
        }
    }
    errors.extend(regions.uncaptured.iter().map(uncaptured));
    requirements
}

/// What the constraints leave out, if anything. Type checking has proven every goal but for its
/// lifetimes, so none should fail or wait now.
pub fn gap(constraints: &Constraints) -> Option<String> {
    let infer = &constraints.infer;
    let failed = constraints.unsolved.iter().map(|(unsolved, _)| &unsolved.obligation);
    match failed.chain(infer.pending()).next() {
        Some(open) => Some(format!("{:?} is not proven", infer.resolve(open.goal))),
        None => constraints.gap.as_ref().map(|(what, _)| what.clone()),
    }
}

/// A `where` clause that served with lifetimes erased may not be general enough with them.
fn is_users_mistake(constraints: &Constraints, unsolved: &Unsolved) -> bool {
    constraints.infer.has_seen_leak || unsolved.failure == Failure::Overflow
}

/// The need as the enclosing body can say it, if that body has a say in it.
fn for_parent(constraints: &Constraints, unmet: &Unmet) -> Option<Requirement> {
    let free = &constraints.free;
    let (mut is_nameable, mut is_parents) = (true, false);
    let mut exported = |region, _| {
        let named = constraints.equal_free_region(region).filter(|it| !free.per_call.contains(it));
        is_nameable &= named.is_some();
        let named = named.unwrap_or(region);

        let position = free.outer.iter().position(|&outer| outer == named);
        is_parents |= position.is_some();
        position.map_or(named, |position| Region::Var(position as u32))
    };
    let longer = unmet.longer.map_free_regions(&mut exported);
    let shorter = exported(free.seen_from_outside(unmet.shorter), 0);
    (is_nameable && is_parents).then_some((longer, shorter, unmet.cause.origin))
}

fn unproven(constraints: &Constraints, unsolved: &Unsolved, at: Origin) -> Diagnostic {
    if unsolved.failure == Failure::Overflow {
        return traits::errors::endless_proof(at);
    }
    let goal = constraints.infer.resolve(unsolved.obligation.goal);
    let message = match goal {
        traits::Goal::Trait(bound) => format!("`{bound}` is not known to hold for every lifetime"),
        _ => "an associated type here is not known for every lifetime".to_owned(),
    };
    Diagnostic::coded("E0277", at, message).help("write the bound in scope with `for<'a>`")
}

fn uncaptured(&Uncaptured { opaque, region, cause }: &Uncaptured) -> Diagnostic {
    let held = describe_region(region);
    let message = format!("this value holds on to {held}, which its `impl Trait` does not capture");
    Diagnostic::coded("E0700", cause.origin, message)
        .label(HirId::of_owner(opaque), "callers see only this")
        .help(format!("list `{region}` among what it captures, in a bound `use<..>`"))
}

fn too_short(constraints: &Constraints, def: DefId, unmet: &Unmet) -> Diagnostic {
    let Unmet { longer: GenericArg::Lifetime(longer), shorter, cause, .. } = *unmet else {
        let shorter = constraints.free.seen_from_outside(unmet.shorter);
        return type_may_not_outlive(unmet.longer, shorter, unmet.cause.origin);
    };
    let at = cause.origin;
    if constraints.infer.is_placeholder(longer) {
        let help = "if it is a closure, write `&_` as the type of its reference parameters";
        return not_general_enough(at).help(help);
    }

    let is_per_call = |region| constraints.free.per_call.contains(&region);
    let is_stored = matches!(cause.category, Category::Argument | Category::Assignment);
    if is_per_call(longer) && !is_per_call(shorter) && is_stored {
        return Diagnostic::coded("E0521", at, "a reference escapes from the closure")
            .here("it is good only during one call, and is kept longer here");
    }
    if shorter == Region::Static && cause.category == Category::Argument {
        return Diagnostic::coded("E0521", at, "a reference escapes from the function")
            .here(format!("this needs `'static`, and is given {}", describe_region(longer)));
    }

    let owner = constraints.cx.owner_of(def);
    for (named, elided) in [(shorter, longer), (longer, shorter)] {
        if is_named(named)
            && let Some(input) = input_with_elided(constraints.cx, owner, elided)
        {
            return Diagnostic::coded(
                "E0621",
                at,
                format!("a parameter's type must mention `{named}`"),
            )
            .here(format!("this needs `{named}`"))
            .label(input, "the lifetime that is left out here is a different one");
        }
    }
    let error = may_not_be_long_enough(longer, shorter, at);
    let error =
        label_if_elided(error, constraints.cx, owner, longer, "the lifetime that is too short");
    label_if_elided(error, constraints.cx, owner, shorter, "the lifetime that it must outlive")
}

/// A lifetime with no name can be told only by the parameter that has it.
fn label_if_elided(
    error: Diagnostic,
    cx: &Cx,
    owner: DefId,
    region: Region,
    role: &str,
) -> Diagnostic {
    let item = cx.item(owner);
    let Some(function) = item.as_fn().filter(|_| !region.has_name()) else { return error };
    let mut inputs = cx.fn_sig(owner).inputs.iter().zip(&function.decl.inputs);
    match inputs.find(|(ty, _)| ty.free_regions().contains(&region)) {
        Some((_, written)) => error.label(written.id, format!("{role} is left out here")),
        None => error,
    }
}

fn may_not_be_long_enough(longer: Region, shorter: Region, at: Origin) -> Diagnostic {
    let (first, second) = (describe_region(longer), describe_region(shorter));
    let second = if first == second { "another" } else { &second };
    let error = Diagnostic::error(at, "a lifetime may not be long enough")
        .here(format!("here {first} must outlive {second}"));
    if is_named(longer) && is_named(shorter) {
        error.help(format!("add the bound `{longer}: {shorter}`, or use one lifetime for both"))
    } else {
        error
    }
}

/// Whether a lifetime is a parameter that was declared, and not elided.
fn is_named(region: Region) -> bool {
    matches!(region, Region::Param(_)) && region.has_name()
}

/// The parameter that could be given a named lifetime in place of this elided one.
fn input_with_elided(cx: &Cx, function: DefId, region: Region) -> Option<HirId> {
    let item = cx.item(function);
    let (declared, sig) = (item.as_fn()?, cx.fn_sig(function));
    let follows_a_trait = cx
        .container_of(function)
        .is_some_and(|it| it.as_impl().is_some_and(|it| it.of_trait.is_some()));
    let is_elided = matches!(region, Region::Param(_)) && !is_named(region);
    if !is_elided || follows_a_trait || sig.output.free_regions().contains(&region) {
        return None;
    }
    let position = sig.inputs.iter().position(|input| input.free_regions().contains(&region))?;
    (position > 0 || !declared.has_self).then(|| declared.decl.inputs[position].id)
}
