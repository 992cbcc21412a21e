//! The wording of the errors about members, bounds and lifetimes.

use std::fmt::Display;

use base::{DefId, Diagnostic, HirId, Symbol};
use hir::{AssocItem, HirLookups};
use query::Cx;
use traits::InferCx;
use traits::errors::{describe_region, not_general_enough, type_may_not_outlive};
use traits::regions::{Rule, Unmet};
use types::*;

/// Something in a declaration must outlive a lifetime, and is not known to.
pub(crate) fn unmet(infer: &InferCx, unmet: &Unmet) -> Diagnostic {
    let at = unmet.cause.origin;
    let GenericArg::Lifetime(longer) = unmet.longer else {
        return type_may_not_outlive(unmet.longer, unmet.shorter, unmet.cause.origin);
    };
    if infer.is_placeholder(longer) {
        return not_general_enough(at);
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
        Rule::Relation => ("E0308", "the lifetimes in two types here do not fit"),
    };
    Diagnostic::coded(code, at, message).here(needs(longer, unmet.shorter))
}

/// Whether `item` is a function that declares this lifetime, and has it in the type of a parameter.
fn is_in_an_input(cx: &Cx, item: DefId, region: Region) -> bool {
    let generics = cx.generics_of(item);
    let is_own = generics.own_params().iter().any(|it| it.as_arg() == GenericArg::Lifetime(region));
    is_own
        && cx.item(item).as_fn().is_some()
        && cx.fn_sig(item).inputs.free_regions().contains(&region)
}

fn needs(longer: Region, shorter: Region) -> String {
    let (first, second) = (describe_region(longer), describe_region(shorter));
    let second = if first == second { "another" } else { &second };
    format!("{first} would have to outlive {second}")
}

pub(crate) fn opaque_captures_bound_lifetime(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0657", at, "this `impl Trait` uses a lifetime of a `for<..>` around it")
        .note("it stands for one type, and not for one type for each lifetime")
}

pub(crate) fn bounds_differ_in_lifetimes(bound: Predicate, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0283", at, format!("`{bound}` and another bound differ only in lifetimes"))
        .note("a lifetime never decides which bound is meant")
        .help("write one bound for both, with `for<'a>`")
}

pub(crate) fn unused_by_fields(param: Symbol, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0392", at, format!("no field uses `{param}`"))
        .help("remove it, or add a field of type `PhantomData` that uses it")
}

pub(crate) fn undecided_by_header(param: Symbol, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0207", at, format!("nothing in this impl's header decides `{param}`"))
}

fn about_member(code: &str, member: DefId, what: impl Display) -> Diagnostic {
    Diagnostic::coded(code, HirId::of_owner(member), format!("`{}` {what}", member.name()))
}

pub(crate) fn self_differs(member: AssocItem) -> Diagnostic {
    let (code, verb) = if member.has_self { ("E0185", "must not") } else { ("E0186", "must") };
    about_member(code, member.def, format!("{verb} take `self`, to match the trait"))
}

pub(crate) fn parameter_count_differs(member: DefId, wanted: usize) -> Diagnostic {
    let wanted = base::counted(wanted, "generic parameter");
    about_member("E0049", member, format!("must have {wanted}, as in the trait"))
}

pub(crate) fn parameter_kinds_differ(member: DefId) -> Diagnostic {
    about_member("E0053", member, "must have the same kinds of parameter as in the trait")
}

pub(crate) fn impl_trait_differs(member: DefId) -> Diagnostic {
    about_member("E0643", member, "must use `impl Trait` exactly where the trait does")
}

pub(crate) fn early_lifetimes_differ(member: DefId, declared: DefId) -> Diagnostic {
    about_member("E0195", member, "does not have the trait's lifetimes, or their bounds")
        .label(HirId::of_owner(declared), "the trait's")
}

pub(crate) fn asks_for_more(member: DefId, bound: Predicate, at: HirId) -> Diagnostic {
    let message = format!("`{}` requires `{bound}`, which the trait does not", member.name());
    Diagnostic::coded("E0276", at, message)
}

pub(crate) fn constant_differs(member: DefId, declared: Ty) -> Diagnostic {
    about_member("E0326", member, format!("must have the type `{declared}`, as in the trait"))
}

pub(crate) fn input_count_differs(member: DefId, wanted: usize) -> Diagnostic {
    let wanted = base::counted(wanted, "parameter");
    about_member("E0050", member, format!("must have {wanted}, as in the trait"))
}

pub(crate) fn signature_differs(member: DefId, at: HirId, declared: impl Display) -> Diagnostic {
    let message =
        format!("`{}` does not have the signature that the trait gives it", member.name());
    Diagnostic::coded("E0053", at, message).here(format!("the trait has `{declared}`"))
}

/// rustc's code depends on whether a lifetime of the impl's method is caught between two others.
pub(crate) fn signature_lifetimes_differ(
    infer: &InferCx,
    member: DefId,
    unmet: &Unmet,
    longer_is_the_impls: bool,
) -> Diagnostic {
    let GenericArg::Lifetime(longer) = unmet.longer else {
        return type_may_not_outlive(unmet.longer, unmet.shorter, unmet.cause.origin);
    };
    let is_caught_between = unmet.path.len() > 1 && !infer.is_placeholder(longer);

    let message = "the lifetimes in this signature do not fit the trait's";
    let at = HirId::of_owner(member);
    let error = match (is_caught_between, unmet.rule()) {
        (false, Rule::Relation) => Diagnostic::coded("E0308", at, message),
        (false, _) => Diagnostic::coded("E0491", at, message),
        (true, Rule::Reference) if longer_is_the_impls => Diagnostic::coded("E0803", at, message),
        (true, _) => Diagnostic::error(at, message),
    };
    error.here(needs(longer, unmet.shorter))
}

pub(crate) fn result_captures_more(member: DefId) -> Diagnostic {
    let message = "the result holds on to a lifetime that the trait's `use<..>` leaves out";
    Diagnostic::error(HirId::of_owner(member), message)
}

/// The error for an impl that the library has promised will never exist.
pub(crate) fn ruled_out(header: TraitRef, at: HirId, negative_impl: DefId) -> Diagnostic {
    let message = format!("`{}` must never implement `{}`", header.self_ty(), header.trait_name());
    Diagnostic::coded("E0751", at, message)
        .label(HirId::of_owner(negative_impl), "the library rules it out here")
}

pub(crate) fn contains_itself(opaque: DefId) -> Diagnostic {
    let message = "the type behind this `impl Trait` would contain itself";
    Diagnostic::coded("E0720", HirId::of_owner(opaque), message)
        .help("put the inner one behind a `Box<dyn Trait>`")
}

pub(crate) fn leaks(assoc: DefId, private: DefId) -> Diagnostic {
    let (name, private_name) = (assoc.name(), private.name());
    let message = format!("`{name}` would let code name `{private_name}` that may not see it");
    Diagnostic::coded("E0446", HirId::of_owner(assoc), message).label(
        HirId::of_owner(private).part(base::Part::Name),
        "this is less visible than the impl",
    )
}

pub(crate) fn endless_bound(bound: TraitRef, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0275", at, format!("proving `{bound}` goes on for ever"))
        .note("each step needs a larger type")
}
