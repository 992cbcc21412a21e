//! The lifetimes in the type behind an `impl Trait`.
//!
//! ```text
//! fn chars<'a>(s: &'a str) -> impl Iterator { s.chars() }        Chars<'1>, where 'a: '1
//! ```
//!
//! The caller cannot name `'1`. So each such lifetime must turn out to be `'static`, or one of
//! those that the opaque type captures. We choose the shortest that fits.

use base::{DefId, HirId, Origin};
use traits::regions::{Category, ConstraintCause, Constraints, Rule};
use types::*;

/// A lifetime that the type behind an `impl Trait` holds on to, and may not.
pub(super) struct Uncaptured {
    pub opaque: DefId,
    pub region: Region,
    pub cause: ConstraintCause,
}

/// Opens the function's opaque types, to the types that type checking found. Returns their bounds.
pub(super) fn open(
    constraints: &mut Constraints,
    function: DefId,
    result: Ty,
    results: &TypeckResults,
) -> Vec<(DefId, Predicate)> {
    let bounds = constraints.infer.open_opaque_types(function, result);
    for (opaque, &found) in &results.hidden_types {
        let found = constraints.renumber(found);
        constraints.relate(constraints.infer.opened[opaque].hidden, found, Variance::Invariant);
    }
    bounds
}

/// Proves the bounds, and chooses the lifetimes. The rest of the body's constraints must be known.
pub(super) fn close(
    constraints: &mut Constraints,
    bounds: Vec<(DefId, Predicate)>,
    returned_at: Origin,
) -> Vec<Uncaptured> {
    let opened = constraints.infer.opened.clone();
    constraints.infer.opens_opaque_types = true;
    for opening in opened.values() {
        let hidden = constraints.infer.resolve(opening.hidden);
        constraints.at(returned_at).because(Category::Internal).require_well_formed(hidden);
    }
    for (opaque, bound) in bounds {
        constraints.at(HirId::of_owner(opaque)).because(Category::Annotation).prove([bound]);
    }

    // What must outlive every lifetime is `'static`, which bears on the choice.
    constraints.complete();
    let mut uncaptured = Vec::new();
    for (opaque, opening) in opened {
        let mut choices = opening.args.free_regions();
        choices.push(Region::Static);
        constraints.at(HirId::of_owner(opaque)).because(Category::Annotation);

        // Every lifetime gets its choice, but one error is enough for one type.
        let mut first_failure = None;
        for region in constraints.infer.resolve(opening.hidden).free_regions() {
            first_failure = first_failure.or(choose(constraints, opaque, region, &choices));
        }
        if let Some(mut failure) = first_failure {
            if failure.cause.category != Category::Return {
                failure.cause.origin = returned_at;
            }
            uncaptured.push(failure);
        }
    }
    uncaptured
}

/// Makes `region` outlive the shortest of `choices` that lies between the free regions above it and
/// those below it. Fails if none does.
fn choose(
    constraints: &mut Constraints,
    opaque: DefId,
    region: Region,
    choices: &[Region],
) -> Option<Uncaptured> {
    let sources = constraints.longer_than(region);
    let longer = constraints.free_in(&sources);
    let shorter = constraints.free_in(&constraints.shorter_than(region));
    let outlives = |a, b| constraints.free.outlives(a, b);

    let fits = |&choice: &Region| {
        longer.iter().all(|&it| outlives(it, choice))
            && shorter.iter().all(|&it| outlives(choice, it))
    };
    let fitting: Vec<Region> = choices.iter().copied().filter(fits).collect();
    let shortest = fitting.iter().find(|&&it| fitting.iter().all(|&other| outlives(other, it)));
    if let Some(&choice) = shortest.or(fitting.last()) {
        constraints.add(region, choice, Rule::Relation);
        return None;
    }

    // If a bound is what cannot be met, the constraints will show it, and that is the better error.
    if !longer.iter().all(|&a| shorter.iter().all(|&b| outlives(a, b))) {
        return None;
    }
    let source = longer.iter().find(|&it| !choices.contains(it)).or(longer.first());
    let source = *source.expect("with nothing to outlive it, `'static` fits");
    let cause = sources.blame(source).unwrap_or(constraints.cause);
    Some(Uncaptured { opaque, region: source, cause })
}
