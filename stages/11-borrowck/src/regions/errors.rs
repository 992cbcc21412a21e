//! Finds the constraints that ask more of the free regions than the signature promises.
//!
//! ```text
//! fn pick<'a, 'b>(a: &'a str, b: &'b str) -> &'a str { b }        needs 'b: 'a, and nothing says so
//! ```
//!
//! A closure does not know the lifetimes of what it captures. It hands such a need to its parent.

use base::{DefId, Diagnostic, HashSet, IndexSet, Origin};
use hir::HirLookups;
use query::Cx;
use types::*;

use super::outlives::{components, declared_bounds};
use super::{Category, Cause, Constraints};

/// Something that must outlive a lifetime, and is not known to.
pub struct Unmet {
    pub longer: GenericArg,
    pub shorter: Region,
    pub cause: Cause,
}

/// Reports the errors, and returns what a closure leaves to its parent.
pub fn check(
    constraints: &Constraints,
    def: DefId,
    errors: &mut Vec<Diagnostic>,
) -> Vec<(GenericArg, Region, Origin)> {
    let free = &constraints.free;
    let is_outer = |region| free.outer.contains(&region);
    let exported = |region, _| match free.outer.iter().position(|&outer| outer == region) {
        Some(position) => Region::Var(position as u32),
        None if matches!(region, Region::Var(_)) => Region::Erased,
        None => region,
    };
    let (mut requirements, mut reported) = (Vec::new(), HashSet::default());
    for unmet in unmet(constraints) {
        let shorter = free.seen_from_outside(unmet.shorter);
        let parent_decides = match unmet.longer {
            GenericArg::Lifetime(it) if free.per_call.contains(&it) || !free.contains(it) => false,
            GenericArg::Lifetime(it) => is_outer(it) || is_outer(shorter),
            _ => is_outer(shorter),
        };
        if parent_decides {
            requirements.push((
                unmet.longer.map_free_regions(exported),
                exported(shorter, 0),
                unmet.cause.origin,
            ));
        } else if reported.insert(unmet.cause.origin) {
            errors.push(error(constraints, def, unmet));
        }
    }
    let mut seen = HashSet::default();
    for &(opaque, region, cause) in constraints.uncaptured.iter().filter(|it| seen.insert(it.0)) {
        let message = format!(
            "this value holds on to {}, which its `impl Trait` does not capture",
            describe(region)
        );
        let error = Diagnostic::coded("E0700", cause.origin, message);
        let error = error.label(base::HirId::of_owner(opaque), "callers see only this");
        errors.push(error.help(format!("add `+ use<{region}>` to its bounds")));
    }
    requirements
}

pub fn unmet(constraints: &Constraints) -> Vec<Unmet> {
    let free = &constraints.free;
    let mut found = Vec::new();
    let sources: IndexSet<Region> = constraints.all.iter().map(|it| it.longer).collect();
    for longer in sources {
        let is_placeholder = constraints.infer.is_placeholder(longer);
        if !is_placeholder && !free.contains(longer) {
            continue;
        }
        let reach = constraints.shorter_than(longer);
        let is_too_long = |&shorter: &Region| match is_placeholder {
            true => {
                free.contains(shorter)
                    || constraints.infer.is_placeholder(shorter)
                    || is_older(shorter, longer)
            }
            false => free.contains(shorter) && !free.outlives(longer, shorter),
        };
        for shorter in reach.regions().skip(1).filter(is_too_long) {
            let cause = reach.blame(shorter).expect("a constraint led here");
            found.push(Unmet { longer: GenericArg::Lifetime(longer), shorter, cause });
        }
    }
    for &(ty, region, cause) in &constraints.type_tests {
        let needed = match free.contains(region) {
            true => vec![region],
            false => constraints.free_in(&constraints.shorter_than(region)),
        };
        let failing = needed.into_iter().filter(|&it| !type_outlives(constraints, ty, it));
        found.extend(failing.map(|shorter| Unmet { longer: ty.into(), shorter, cause }));
    }
    found
}

/// A variable made before a placeholder lies outside its `for<..>`.
fn is_older(region: Region, placeholder: Region) -> bool {
    matches!((region, placeholder), (Region::Var(a), Region::Var(b)) if a < b)
}

impl Constraints<'_> {
    /// What must outlive *every* lifetime must be `'static`.
    pub(super) fn confine_placeholders(&mut self) {
        let is_placeholder = |region: &Region| self.infer.is_placeholder(*region);
        let placeholders: IndexSet<Region> =
            self.all.iter().map(|it| it.shorter).filter(is_placeholder).collect();
        for placeholder in placeholders {
            let reach = self.longer_than(placeholder);
            for region in reach.regions().skip(1) {
                if is_older(region, placeholder) || self.free.contains(region) {
                    self.cause = reach.blame(region).expect("a constraint led here");
                    self.add(region, Region::Static);
                }
            }
        }
    }
}

fn type_outlives(constraints: &Constraints, ty: Ty, shorter: Region) -> bool {
    let free = &constraints.free;
    // A variable is only as long as something else forces it to be.
    let is_long_enough = |region| {
        let outlived = constraints.free_in(&constraints.shorter_than(region));
        outlived.into_iter().any(|it| free.outlives(it, shorter))
    };
    let mut bounds =
        free.bounds_of(ty.into()).into_iter().chain(declared_bounds(constraints.cx, ty));
    let (TyKind::Projection(_, args) | TyKind::Opaque(_, args)) = ty.kind() else {
        return bounds.any(is_long_enough);
    };
    bounds.any(is_long_enough)
        || components(args).into_iter().all(|part| match part {
            GenericArg::Lifetime(region) => is_long_enough(region),
            GenericArg::Type(part) => type_outlives(constraints, part, shorter),
            GenericArg::Const(_) => true,
        })
}

fn is_named(region: Region) -> bool {
    matches!(region, Region::Param(param) if param.name != "'_")
}

fn describe(region: Region) -> String {
    match region {
        _ if is_named(region) || region == Region::Static => format!("`{region}`"),
        _ => "a lifetime with no name".to_owned(),
    }
}

impl Unmet {
    /// The error for a type parameter that lacks a bound.
    pub fn of_type(&self) -> Diagnostic {
        let Unmet { longer, shorter, cause } = *self;
        let code = match shorter {
            Region::Static => "E0310",
            _ if is_named(shorter) => "E0309",
            _ => "E0311",
        };
        Diagnostic::coded(
            code,
            cause.origin,
            format!("`{longer}` may hold a reference that ends too soon"),
        )
        .here(format!("here it must outlive {}", describe(shorter)))
        .help(format!("add the bound `{longer}: {shorter}`"))
    }
}

fn error(constraints: &Constraints, def: DefId, unmet: Unmet) -> Diagnostic {
    let (cx, free) = (constraints.cx, &constraints.free);
    let Unmet { longer: GenericArg::Lifetime(longer), shorter, cause } = unmet else {
        return unmet.of_type();
    };
    let at = cause.origin;
    if constraints.infer.is_placeholder(longer) {
        let error = Diagnostic::coded(
            "E0308",
            at,
            "this works for one lifetime, and must work for every one",
        );
        return error
            .help("if it is a closure, write `&_` as the type of its reference parameters");
    }
    let is_stored = matches!(cause.category, Category::Argument | Category::Assignment);
    if free.per_call.contains(&longer) && !free.per_call.contains(&shorter) && is_stored {
        return Diagnostic::coded("E0521", at, "a reference escapes from the closure")
            .here("it is good only during one call, and is kept longer here");
    }
    if shorter == Region::Static && cause.category == Category::Argument {
        return Diagnostic::coded("E0521", at, "a reference escapes from the function")
            .here(format!("this needs `'static`, and is given {}", describe(longer)));
    }
    let owner = cx.owner_of(def);
    for (named, elided) in [(shorter, longer), (longer, shorter)] {
        if let Some(input) = input_with_elided(cx, owner, elided).filter(|_| is_named(named)) {
            return Diagnostic::coded(
                "E0621",
                at,
                format!("a parameter's type must mention `{named}`"),
            )
            .here(format!("this needs `{named}`"))
            .label(input, "the lifetime that is left out here is a different one");
        }
    }
    let (first, second) = (describe(longer), describe(shorter));
    let second = if first == second { "another" } else { &second };
    let error = Diagnostic::error(at, "a lifetime may not be long enough")
        .here(format!("here {first} must outlive {second}"));
    match is_named(longer) && is_named(shorter) {
        true => {
            error.help(format!("add the bound `{longer}: {shorter}`, or use one lifetime for both"))
        }
        false => error,
    }
}

/// The parameter that could be given a named lifetime in place of this elided one.
fn input_with_elided(cx: &Cx, function: DefId, region: Region) -> Option<base::HirId> {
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
