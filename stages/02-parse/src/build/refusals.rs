//! The nodes for syntax that Rust reads, and then refuses unless `cfg` has removed it.
//!
//! ```text
//! #[cfg(feature = "nightly")]
//! default fn len(&self) -> usize { 0 }        fine, while the feature is off
//! ```
//!
//! Each holds its error, for expansion to report.

use base::Span;
use syntax::ast::*;

use super::Input;
use crate::errors::{self, parsed};

pub(crate) fn unstable(span: Span, what: &str) -> Refusal {
    Box::new(errors::unstable(what, span))
}

pub(crate) fn unsafe_module(keyword: Span) -> Refusal {
    Box::new(parsed::unsafe_module(keyword))
}

pub(crate) fn missing_dyn(span: Span) -> TyKind {
    TyKind::Refused(Box::new(parsed::bounds_as_type(span)))
}

pub(crate) fn no_bounds(keyword: Span) -> TyKind {
    TyKind::Refused(Box::new(parsed::no_bounds(keyword)))
}

pub(crate) fn safe_pointer(keyword: Span) -> TyKind {
    TyKind::Refused(Box::new(parsed::safe_pointer(keyword)))
}

/// The `..` of `impl Trait for ..`.
pub(crate) fn every_type(dots: Span) -> Box<Ty> {
    Ty::new(TyKind::Refused(Box::new(parsed::dots_as_self_type(dots))), dots)
}

/// The inputs before a final `...`, and whether there is one. Any other `...` becomes an input,
/// made by `input_of` from a type that is refused.
pub(crate) fn split_variadic<T>(
    inputs: Vec<Input<T>>,
    input_of: impl Fn(Vec<Attribute>, Ty) -> T,
) -> (Vec<T>, bool) {
    let count = inputs.len();
    let mut given = Vec::with_capacity(count);
    for (number, input) in (1..).zip(inputs) {
        match input {
            Input::Given(input) => given.push(input),
            Input::Variadic(attributes, span) => {
                let error = if number < count {
                    parsed::variadic_not_last(span)
                } else if Attribute::find(&attributes, "cfg").is_some() {
                    parsed::conditional_variadic(span)
                } else {
                    return (given, true);
                };
                given.push(input_of(attributes, *Ty::new(TyKind::Refused(Box::new(error)), span)));
            }
        }
    }
    (given, false)
}

pub(crate) fn three_dot_range(dots: Span) -> PatKind {
    PatKind::Refused(Box::new(parsed::three_dot_range(dots)))
}

pub(crate) fn equality_predicate(span: Span) -> WherePredicateKind {
    let refusal = parsed::equality_predicate(span);
    let ty = Ty::new(TyKind::Refused(Box::new(refusal)), span);
    WherePredicateKind::Type { binder: Vec::new(), ty, bounds: Vec::new() }
}

/// The type of `name: ty` in `fn(name: ty)`. The name means nothing, and must be no more than one.
pub(crate) fn named_input(is_mutable: bool, name: &Ty, ty: Ty) -> Ty {
    let is_plain = match &name.kind {
        TyKind::Path(path) => path.as_ident().is_some_and(|word| word.name != "self"),
        other => *other == TyKind::Infer,
    };
    if is_plain && !is_mutable {
        return ty;
    }
    Ty { kind: TyKind::Refused(Box::new(parsed::pattern_in_fn_pointer(name.span))), ..ty }
}
