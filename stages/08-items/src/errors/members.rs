//! How a member of an impl can differ from the trait's.

use std::fmt::Display;

use base::{DefId, Diagnostic, HirId};
use hir::AssocItem;
use traits::InferCx;
use traits::errors::type_may_not_outlive;
use traits::regions::{Rule, Unmet};
use types::*;

use super::bounds::needs;

fn about_member(code: &str, member: DefId, what: impl Display) -> Diagnostic {
    Diagnostic::coded(code, HirId::of_owner(member), format!("`{}` {what}", member.name()))
}

/// `fn default(&self) -> Self`, or `fn clone() -> Self`.
pub(crate) fn self_differs(member: AssocItem) -> Diagnostic {
    let (code, verb) = if member.has_self { ("E0185", "must not") } else { ("E0186", "must") };
    about_member(code, member.def, format!("{verb} take `self`, to match the trait"))
}

/// `fn clone<T>(&self) -> Self`
pub(crate) fn parameter_count_differs(member: DefId, wanted: usize) -> Diagnostic {
    let wanted = base::counted(wanted, "generic parameter");
    about_member("E0049", member, format!("must have {wanted}, as in the trait"))
}

/// `fn get<const N: usize>()`, where the trait has `fn get<T>()`.
pub(crate) fn parameter_kinds_differ(member: DefId) -> Diagnostic {
    about_member("E0053", member, "must have the same kinds of parameter as in the trait")
}

/// `fn show<T: Debug>(value: T)`, where the trait has `fn show(value: impl Debug)`.
pub(crate) fn impl_trait_differs(member: DefId) -> Diagnostic {
    about_member("E0643", member, "must use `impl Trait` exactly where the trait does")
}

/// `fn pick<'a, 'b>(a: &'a u8, b: &'b u8)`, where the trait says `'b: 'a`.
pub(crate) fn early_lifetimes_differ(member: DefId, declared: DefId) -> Diagnostic {
    about_member("E0195", member, "does not have the trait's lifetimes, or their bounds")
        .label(HirId::of_owner(declared), "the trait's")
}

/// `fn put<T: Copy>(value: T)`, where the trait has `fn put<T>(value: T)`.
pub(crate) fn asks_for_more(member: DefId, bound: Predicate, at: HirId) -> Diagnostic {
    let message = format!("`{}` requires `{bound}`, which the trait does not", member.name());
    Diagnostic::coded("E0276", at, message)
}

/// `fn put<T: Into<&'static str>>(value: T)`, where the trait has `T: Into<&'a str>`.
pub(crate) fn bound_has_other_lifetimes(bound: Predicate, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0308", at, "the lifetimes in this bound do not fit the trait's")
        .here(format!("the trait does not promise `{bound}`"))
}

/// `const SIZE: u8`, where the trait has `const SIZE: usize`.
pub(crate) fn constant_differs(member: DefId, declared: Ty) -> Diagnostic {
    about_member("E0326", member, format!("must have the type `{declared}`, as in the trait"))
}

/// `fn clone(&self, deep: bool) -> Self`
pub(crate) fn input_count_differs(member: DefId, wanted: usize) -> Diagnostic {
    let wanted = base::counted(wanted, "parameter");
    about_member("E0050", member, format!("must have {wanted}, as in the trait"))
}

/// `fn clone(&mut self) -> Self`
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
        return type_may_not_outlive(infer.cx, unmet.longer, unmet.shorter, unmet.cause.origin);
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

/// `fn name(&self) -> &str`, where the trait's `impl Trait` has a `use<Self>`.
pub(crate) fn result_captures_more(member: DefId) -> Diagnostic {
    let message = "the result holds on to a lifetime that the trait's `use<..>` leaves out";
    Diagnostic::error(HirId::of_owner(member), message)
}

/// `fn fetch(&self) -> u8`, where the trait has `async fn fetch(&self) -> u8`.
pub(crate) fn not_async_as_declared(member: DefId, output: types::Ty) -> Diagnostic {
    let message =
        format!("`{}` is `async` in the trait, and `{output}` is no future", member.name());
    Diagnostic::error(HirId::of_owner(member).part(base::Part::Name), message)
        .help("make it `async` here too, or have it return a future")
}
