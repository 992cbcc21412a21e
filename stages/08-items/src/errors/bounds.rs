//! Bounds, lifetimes, and `impl Trait`.

use base::{DefId, Diagnostic, HirId};
use hir::HirLookups;
use query::Cx;
use traits::InferCx;
use traits::errors::{describe_region, not_general_enough, type_may_not_outlive};
use traits::regions::{Outlives, Rule, Unmet};
use types::*;

/// Something in a declaration must outlive a lifetime, and is not known to.
pub(crate) fn unmet(infer: &InferCx, unmet: &Unmet) -> Diagnostic {
    let at = unmet.cause.origin;
    let GenericArg::Lifetime(longer) = unmet.longer else {
        return type_may_not_outlive(infer.cx, unmet.longer, unmet.shorter, unmet.cause.origin);
    };
    if infer.is_placeholder(longer) {
        return not_general_enough(unmet);
    }

    let is_in_an_input = |region| is_in_an_input(infer.cx, at.node.owner, region);
    let (code, message) = match unmet.rule() {
        Rule::LifetimeBound | Rule::Relation
            if is_in_an_input(longer) && is_in_an_input(unmet.shorter) =>
        {
            ("E0623", "the lifetimes of the parameters do not fit a bound")
        }
        Rule::Reference => ("E0491", "a reference here would outlive what it points to"),
        Rule::LifetimeBound => ("E0478", "a lifetime here is shorter than a bound requires"),
        Rule::TypeBound => ("E0477", "a type here does not live as long as a bound requires"),
        Rule::Relation | Rule::Header => ("E0308", "the lifetimes in two types here do not fit"),
    };
    Diagnostic::coded(code, at, message).here(needs(longer, unmet.shorter))
}

/// `impl<'a, 'b> Holds<'a> for &'b str {}`, after `trait Holds<'a>: 'a {}`.
pub(crate) fn trait_outlives_self(at: HirId, longer: Region, shorter: Region) -> Diagnostic {
    let message = format!("this trait is only for types that outlive {}", describe_region(shorter));
    Diagnostic::coded("E0478", at, message).here(needs(longer, shorter))
}

/// The same mistake, at the type.
pub(crate) fn no_lifetime_for_self(at: HirId, longer: Region, shorter: Region) -> Diagnostic {
    let message = "the impl is for every lifetime in this type, and the trait only for long ones";
    Diagnostic::coded("E0803", at, message).here(needs(longer, shorter))
}

/// Whether `item` is a function that declares this lifetime, and has it in the type of a parameter.
fn is_in_an_input(cx: &Cx, item: DefId, region: Region) -> bool {
    let generics = cx.generics_of(item);
    let is_own = generics.own_params().iter().any(|it| it.as_arg() == GenericArg::Lifetime(region));
    is_own
        && cx.item(item).as_fn().is_some()
        && cx.fn_sig(item).inputs.free_regions().contains(&region)
}

pub(super) fn needs(longer: Region, shorter: Region) -> String {
    let (first, second) = (describe_region(longer), describe_region(shorter));
    let second = if first == second { "another" } else { &second };
    format!("{first} would have to outlive {second}")
}

/// `fn make() -> impl for<'a> Lend<'a, Item = impl Debug + 'a>`
pub(crate) fn opaque_captures_bound_lifetime(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0657", at, "this `impl Trait` uses a lifetime of a `for<..>` around it")
        .note("it stands for one type, and not for one type for each lifetime")
}

/// `fn read<'a, 'b, T: Read<'a> + Read<'b>>()`
pub(crate) fn bounds_differ_in_lifetimes(bound: Predicate, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0283", at, format!("`{bound}` and another bound differ only in lifetimes"))
        .note("a lifetime never decides which bound is meant")
        .help("write one bound for both, with `for<'a>`")
}

/// `fn ping() -> impl Sized { Some(pong()) }`, where `pong` returns what `ping` does.
pub(crate) fn contains_itself(opaque: DefId) -> Diagnostic {
    let message = "the type behind this `impl Trait` would contain itself";
    Diagnostic::coded("E0720", HirId::of_owner(opaque), message)
        .help("put the inner one behind a `Box<dyn Trait>`")
}

/// `impl<T> Show for T where Boxed<T>: Show {}`
pub(crate) fn endless_bound(bound: TraitRef, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0275", at, format!("proving `{bound}` goes on for ever"))
        .note("each step needs a larger type")
}

/// `type Item<'a>;`, in a trait with `fn next<'a>(&'a mut self) -> Self::Item<'a>`.
pub(crate) fn missing_where_clause(assoc: DefId, (longer, shorter): Outlives) -> Diagnostic {
    Diagnostic::error(HirId::of_owner(assoc), format!("`{}` needs a `where` clause", assoc.name()))
        .note("every method that uses it implies the bound")
        .help(format!("add `where {longer}: {shorter}`"))
}
