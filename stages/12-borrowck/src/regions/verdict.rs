//! Reports the constraints that ask more of the free regions than the signature promises.
//!
//! A closure does not know the lifetimes of what it captures. It hands such a need to its parent.

use base::{DefId, Diagnostic, HashSet, HirId, Origin};
use hir::HirLookups;
use query::Cx;
use traits::errors::{endless_proof, type_may_not_outlive};
use traits::regions::{Category, ConstraintCause, Constraints, Unmet};
use traits::{Failure, Unsolved};
use types::*;

use super::{BodyRegions, Uncaptured};
use crate::errors::regions::{self as errors, Lifetime};
use crate::loans::Loans;
use crate::names::lifetime_in_words;
use crate::suggestions;

/// What must outlive what, in the terms of [`mir::BorrowckResult`].
type Requirement = (GenericArg, Region, ConstraintCause);

/// Reports the errors, and returns what a closure or a `const` block leaves to its parent.
pub fn check(
    regions: &BodyRegions,
    loans: &Loans,
    found: &mut Vec<Diagnostic>,
) -> Vec<Requirement> {
    let def = loans.subject.body.def;
    let constraints = &regions.constraints;
    let mut requirements = Vec::new();
    let mut reported = HashSet::default();
    let mut placeholders = HashSet::default();
    for unmet in constraints.unmet() {
        if let Some(requirement) = for_parent(constraints, def, &unmet) {
            requirements.push(requirement);
            continue;
        }

        // A placeholder may outlive nothing, so whatever else it reaches is the same mistake.
        let is_repeat = matches!(unmet.longer, GenericArg::Lifetime(longer)
            if constraints.infer.is_placeholder(longer) && !placeholders.insert(longer));
        if !is_repeat && reported.insert(unmet.cause.origin) {
            let error = too_short(constraints, def, &unmet);
            found.push(loans.causes_of_unmet(&unmet).into_iter().fold(error, Diagnostic::note));
        }
    }

    for (unsolved, at) in &constraints.unsolved {
        if is_users_mistake(constraints, unsolved) && reported.insert(*at) {
            found.push(unproven(constraints, unsolved, *at));
        }
    }
    // A lifetime that is too short may be why none fits an `impl Trait`.
    if !reported.is_empty() {
        return requirements;
    }
    for &Uncaptured { opaque, region, cause } in &regions.uncaptured {
        let fix = suggestions::capture_lifetime(constraints.cx, opaque, region);
        found.push(errors::uncaptured(cause.origin, opaque, region, fix));
    }
    requirements
}

/// The unmet constraints that are errors of this body, one for each place.
pub fn unmet_here(constraints: &Constraints, def: DefId) -> Vec<Unmet> {
    let mut places = HashSet::default();
    let mut unmet = constraints.unmet();
    unmet.retain(|it| for_parent(constraints, def, it).is_none() && places.insert(it.cause.origin));
    unmet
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

/// The need as the enclosing body can say it, if there is such a body and it can.
fn for_parent(constraints: &Constraints, def: DefId, unmet: &Unmet) -> Option<Requirement> {
    if constraints.cx.owner_of(def) == def {
        return None;
    }
    let free = &constraints.free;
    let mut is_nameable = true;
    let mut exported = |region, _| {
        // The parent knows nothing of a lifetime that is new in each call of the closure.
        let equal = constraints.equal_free_region(region);
        let Some(named) = equal.filter(|named| !free.per_call.contains(named)) else {
            is_nameable = false;
            return region;
        };
        // `'static`, and the parameters of the function, have the same names there as here.
        let Some(position) = free.outer.iter().position(|&outer| outer == named) else {
            return named;
        };
        Region::Var(position as u32)
    };

    let longer = unmet.longer.map_free_regions(&mut exported);
    let shorter = exported(free.seen_from_outside(unmet.shorter), 0);
    is_nameable.then_some((longer, shorter, unmet.cause))
}

fn unproven(constraints: &Constraints, unsolved: &Unsolved, at: Origin) -> Diagnostic {
    if unsolved.failure == Failure::Overflow {
        return endless_proof(at);
    }
    let goal = constraints.infer.resolve(unsolved.obligation.goal);
    let bound = if let traits::Goal::Trait(bound) = goal { Some(bound) } else { None };
    errors::bound_not_for_every_lifetime(at, bound)
}

/// Finds the mistake that fits an unmet constraint best. The most particular is tried first.
fn too_short(constraints: &Constraints, def: DefId, unmet: &Unmet) -> Diagnostic {
    let Unmet { longer: GenericArg::Lifetime(longer), shorter, cause, .. } = *unmet else {
        let shorter = constraints.free.seen_from_outside(unmet.shorter);
        return type_may_not_outlive(constraints.cx, unmet.longer, shorter, unmet.cause.origin);
    };
    let at = cause.origin;
    if constraints.infer.is_placeholder(longer) {
        return errors::not_general_enough(unmet);
    }

    let category = cause.category_at_origin();
    let is_per_call = |region| constraints.free.per_call.contains(&region);
    let is_stored = matches!(category, Category::Argument | Category::Assignment);
    if is_per_call(longer) && !is_per_call(shorter) && is_stored {
        return errors::escapes_from_closure(at);
    }

    // Only what came in through a parameter can be said to escape.
    let cx = constraints.cx;
    let owner = cx.owner_of(def);
    let is_in_input = |region| first_input_with(cx, owner, region).is_some();
    if shorter == Region::Static
        && category == Category::Argument
        && (is_in_input(longer) || is_in_input(shorter))
    {
        return errors::escapes_from_function(at, &lifetime_in_words(constraints, owner, longer));
    }

    for (named, elided) in [(shorter, longer), (longer, shorter)] {
        if is_named(named)
            && let Some(parameter) = input_with_elided(cx, owner, elided)
        {
            let fix = suggestions::name_lifetime(cx, parameter, named);
            return errors::parameter_needs_lifetime(at, named, parameter).fixes(fix);
        }
    }

    let error = errors::may_not_be_long_enough(
        at,
        &describe(constraints, owner, longer),
        &describe(constraints, owner, shorter),
    );
    if def == owner && shorter == Region::Static && cause.category == Category::Return {
        return error.fixes(suggestions::shorten_object(cx, owner, longer));
    }
    if longer.has_name() || shorter.has_name() {
        return error;
    }
    let input = first_input_with(cx, owner, longer);
    error.fixes(input.and_then(|(_, ty)| suggestions::share_lifetime(cx, owner, ty, shorter)))
}

fn describe(constraints: &Constraints, owner: DefId, region: Region) -> Lifetime {
    let cx = constraints.cx;
    let input = if region.has_name() { None } else { first_input_with(cx, owner, region) };
    Lifetime {
        region,
        words: lifetime_in_words(constraints, owner, region),
        is_declared: is_named(region),
        elided_in: input.map(|(_, written)| written),
    }
}

/// The first parameter of a function whose type has `region`: its position, and that type as written.
fn first_input_with(cx: &Cx, function: DefId, region: Region) -> Option<(usize, HirId)> {
    let item = cx.item(function);
    let written = &item.as_fn()?.decl.inputs;
    let inputs = cx.fn_sig(function).inputs;
    let position = inputs.iter().position(|input| input.free_regions().contains(&region))?;
    Some((position, written[position].id))
}

/// Whether a lifetime is a parameter that was declared, and not elided.
fn is_named(region: Region) -> bool {
    matches!(region, Region::Param(_)) && region.has_name()
}

/// The parameter that could be given a named lifetime in place of this elided one.
fn input_with_elided(cx: &Cx, function: DefId, region: Region) -> Option<HirId> {
    let is_elided = matches!(region, Region::Param(_)) && !is_named(region);
    let (position, written) = first_input_with(cx, function, region)?;

    // Naming it is no remedy if the trait fixes the signature, or if it is that of `self`.
    let follows_a_trait = cx
        .container_of(function)
        .is_some_and(|container| container.as_impl().is_some_and(|block| block.of_trait.is_some()));
    let is_receiver = position == 0 && cx.item(function).as_fn()?.has_self;
    (is_elided && !follows_a_trait && !is_receiver).then_some(written)
}
