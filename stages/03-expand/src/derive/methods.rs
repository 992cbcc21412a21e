//! The methods that each derive writes.
//!
//! They call a trait's method by its full path, never with a dot, so that an inherent method of
//! the same name cannot be picked in its place.

use base::Diagnostic;
use syntax::ast::{Attribute, GenericParamKind, Shape};

use super::subject::{Case, Field, Subject};
use crate::errors::derive as errors;
use crate::quote::Tokens;

type Methods = Result<Tokens, Diagnostic>;

pub(super) fn clone(subject: &Subject) -> Methods {
    let mut params = subject.item.kind.generics().into_iter().flat_map(|generics| &generics.params);
    let is_generic = params.any(|param| matches!(param.kind, GenericParamKind::Type { .. }));
    let clone = |field: &Field| {
        field.quote.with("$crate::clone::Clone::clone($0)", &[&field.reference("self")])
    };
    // With a type parameter, `Clone` is promised for more types than `Copy` is.
    let body = if subject.is_union() || subject.derives_copy && !is_generic {
        subject.quote.text("*self")
    } else {
        subject.match_self(|case| case.construct(clone))
    };
    Ok(subject.quote.with("#[inline] fn clone(&self) -> Self { $0 }", &[&body]))
}

pub(super) fn debug(subject: &Subject) -> Methods {
    let body = subject.match_self(|case| debug_case(subject, case));
    let template = "#[inline]
        fn fmt(&self, f: &mut $crate::fmt::Formatter<'_>) -> $crate::fmt::Result { $0 }";
    Ok(subject.quote.with(template, &[&body]))
}

/// `f.debug_struct("Point").field("x", &self.x).finish()`
fn debug_case(subject: &Subject, case: &Case) -> Tokens {
    let quote = subject.quote;
    let name = quote.string(case.name.name.as_str());
    if case.fields.is_empty() {
        return quote.with("f.write_str($0)", &[&name]);
    }

    let mut calls = match case.shape {
        Shape::Named => quote.with("f.debug_struct($0)", &[&name]),
        Shape::Tuple | Shape::Unit => quote.with("f.debug_tuple($0)", &[&name]),
    };
    for (position, field) in case.fields.iter().enumerate() {
        // A struct's last field may be unsized, and only a reference to it can become a `dyn`.
        let may_be_unsized = !subject.is_enum() && position + 1 == case.fields.len();
        let template = if may_be_unsized { "&$0" } else { "$0" };
        let value = field.quote.with(template, &[&field.reference("self")]);
        calls.extend(match field.name {
            Some(name) => {
                quote.with(".field($0, $1)", &[&quote.string(name.name.as_str()), &value])
            }
            None => quote.with(".field($0)", &[&value]),
        });
    }
    quote.with("$0.finish()", &[&calls])
}

pub(super) fn default(subject: &Subject) -> Methods {
    let case = if subject.is_enum() { default_variant(subject)? } else { &subject.cases[0] };
    let body = case.construct(|field| field.quote.text("$crate::default::Default::default()"));
    Ok(subject.quote.with("#[inline] fn default() -> $0 { $1 }", &[&subject.ty(), &body]))
}

fn default_variant<'s, 'a>(subject: &'s Subject<'a>) -> Result<&'s Case<'a>, Diagnostic> {
    let mut marked =
        subject.cases.iter().filter(|case| Attribute::find(case.attributes, "default").is_some());
    match (marked.next(), marked.next()) {
        (Some(only), None) if Attribute::find(only.attributes, "non_exhaustive").is_some() => {
            Err(errors::non_exhaustive_default(only.name.span))
        }
        (Some(only), None) if only.shape == Shape::Unit => Ok(only),
        (Some(only), None) => Err(errors::default_with_fields(only.name.span)),
        (Some(_), Some(second)) => Err(errors::two_defaults(second.name.span)),
        (None, _) => Err(errors::no_default(subject.quote.span)),
    }
}

pub(super) fn partial_eq(subject: &Subject) -> Methods {
    let quote = subject.quote;
    let equal = |field: &Field| {
        field.quote.with("$0 == $1", &[&field.place("self"), &field.place("other")])
    };
    let body = subject.match_both("$0 == $1", |case| match case.fields.as_slice() {
        [] => quote.text("true"),
        fields => quote.join("&&", fields.iter().map(equal)),
    });
    Ok(quote
        .with("#[inline] fn eq(&self, other: &Self) -> $crate::primitive::bool { $0 }", &[&body]))
}

/// `Eq` has nothing to do, but it is a promise, and it holds only if each field makes it too.
pub(super) fn eq(subject: &Subject) -> Methods {
    if !subject.has_fields() {
        return Ok(Tokens::new());
    }
    let body =
        subject.match_self(|case| call_for_each(subject, case, "$crate::cmp::require_eq($0);"));
    Ok(subject.quote.with("#[inline] fn require_fields_eq(&self) { $0 }", &[&body]))
}

pub(super) fn partial_ord(subject: &Subject) -> Methods {
    let equal = "$crate::option::Option::Some($crate::cmp::Ordering::Equal)";
    let body = compare_in_order(subject, "$crate::cmp::PartialOrd::partial_cmp", equal);
    let template = "#[inline]
        fn partial_cmp(&self, other: &Self) -> $crate::option::Option<$crate::cmp::Ordering> { $0 }";
    Ok(subject.quote.with(template, &[&body]))
}

pub(super) fn ord(subject: &Subject) -> Methods {
    let body = compare_in_order(subject, "$crate::cmp::Ord::cmp", "$crate::cmp::Ordering::Equal");
    Ok(subject
        .quote
        .with("#[inline] fn cmp(&self, other: &Self) -> $crate::cmp::Ordering { $0 }", &[&body]))
}

/// As in a dictionary: the first field that differs decides.
fn compare_in_order(subject: &Subject, compare: &str, equal: &str) -> Tokens {
    let quote = subject.quote;
    let comparison = |field: &Field| {
        field.quote.with(
            &format!("{compare}($0, $1)"),
            &[&field.reference("self"), &field.reference("other")],
        )
    };
    let unless_decided = |later: Tokens, earlier: Tokens| {
        quote.with(
            &format!("match $0 {{ {equal} => $1, __decided => __decided }}"),
            &[&earlier, &later],
        )
    };
    subject.match_both(&format!("{compare}(&$0, &$1)"), |case| {
        // The `match` for the first field is the outermost, so it is built last.
        let last_first = case.fields.iter().map(comparison).rev();
        last_first.reduce(unless_decided).unwrap_or_else(|| quote.text(equal))
    })
}

pub(super) fn hash(subject: &Subject) -> Methods {
    let quote = subject.quote;
    let variant = match subject.cases.len() {
        0 | 1 => Tokens::new(),
        _ => quote.with(
            "$crate::hash::Hash::hash(&($0 as $1), state);",
            &[&subject.discriminant("self"), &subject.discriminant_type()],
        ),
    };
    let fields = if subject.has_fields() {
        subject
            .match_self(|case| call_for_each(subject, case, "$crate::hash::Hash::hash($0, state);"))
    } else {
        Tokens::new()
    };
    let template = "#[inline] fn hash<__H: $crate::hash::Hasher>(&self, state: &mut __H) { $0 $1 }";
    Ok(quote.with(template, &[&variant, &fields]))
}

/// A block that has `statement` once for each field, with a reference to the field as `$0`.
fn call_for_each(subject: &Subject, case: &Case, statement: &str) -> Tokens {
    let statements = case
        .fields
        .iter()
        .flat_map(|field| field.quote.with(statement, &[&field.reference("self")]));
    subject.quote.with("{ $0 }", &[&statements.collect::<Tokens>()])
}
