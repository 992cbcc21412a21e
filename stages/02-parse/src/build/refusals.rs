//! The nodes for syntax that Rust reads, and then refuses unless `cfg` has removed it.
//!
//! ```text
//! #[cfg(feature = "nightly")]
//! default fn len(&self) -> usize { 0 }        fine, while the feature is off
//! ```
//!
//! Each holds its error, for expansion to report.

use base::{Diagnostic, Span};
use syntax::ast::*;

use super::Input;

pub(crate) fn unstable(span: Span, what: &str) -> Refusal {
    Box::new(Diagnostic::coded("E0658", span, format!("{what} is not part of stable Rust")))
}

pub(crate) fn unsafe_module(keyword: Span) -> Refusal {
    Box::new(Diagnostic::error(keyword, "a module cannot be `unsafe`"))
}

pub(crate) fn missing_dyn(span: Span) -> TyKind {
    let error = Diagnostic::coded("E0782", span, "bounds alone are not a type");
    TyKind::Refused(Box::new(error.help("put `dyn` or `impl` before them")))
}

pub(crate) fn no_bounds(keyword: Span) -> TyKind {
    TyKind::Refused(Box::new(Diagnostic::coded("E0224", keyword, "a trait must follow this")))
}

pub(crate) fn safe_pointer(keyword: Span) -> TyKind {
    let message = "a function pointer is safe unless it says `unsafe`";
    TyKind::Refused(Box::new(Diagnostic::error(keyword, message)))
}

/// The `..` of `impl Trait for ..`.
pub(crate) fn every_type(dots: Span) -> Box<Ty> {
    Ty::new(TyKind::Refused(Box::new(Diagnostic::error(dots, "`..` is no type"))), dots)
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
                    Diagnostic::error(span, "`...` must be last")
                } else if Attribute::find(&attributes, "cfg").is_some() {
                    Diagnostic::unsupported(span, "a `cfg` that keeps a `...`")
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
    let error = Diagnostic::coded("E0783", dots, "an inclusive range is written `..=`");
    PatKind::Refused(Box::new(error))
}

pub(crate) fn equality_predicate(span: Span) -> WherePredicateKind {
    let error = Diagnostic::error(span, "a `where` clause cannot say that two types are equal")
        .help("for an associated type, write `T: Trait<Name = Type>`");
    let ty = Ty::new(TyKind::Refused(Box::new(error)), span);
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
    let message = "an input of a function pointer can have a name, but no pattern";
    let error = Diagnostic::coded("E0561", name.span, message);
    Ty { kind: TyKind::Refused(Box::new(error)), ..ty }
}
