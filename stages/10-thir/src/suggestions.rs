//! Writes the arm that a `match` lacks, or the `else` that a `let` does.
//!
//! ```text
//! match maybe { Some(n) => n }        =>      match maybe { Some(n) => n, None => todo!(), }
//! let Some(n) = maybe;                =>      let Some(n) = maybe else { todo!() };
//! ```

use base::{Edit, HirId};
use hir::editing::{Declarer, Written, text_at};
use hir::{ExprKind, HirQueries, MatchSource};
use query::Cx;
use types::*;

use crate::errors::MOST_NAMED;

/// Adds an arm after `last_arm`, for the `missing` values of the type `ty`.
pub(crate) fn add_arm(cx: &Cx, last_arm: HirId, ty: Ty, missing: &[String]) -> Option<Edit> {
    let body = cx.hir_body(last_arm.owner)?;
    let written = Written::new(cx, last_arm.owner, &body);
    let mut found = None;
    body.value.walk(&mut |expr| {
        if let ExprKind::Match(_, arms, MatchSource::Match) = &expr.kind
            && arms.last().is_some_and(|arm| arm.id == last_arm)
        {
            found = Some((expr, arms));
        }
    });
    let (whole, arms) = found?;

    // The new arm goes after the comma of the last one, which may have none.
    let whole = written.span(whole)?;
    let value = written.span(&arms.last()?.body)?;
    let after_value = text_at(cx, base::Span { start: value.end, ..whole });
    let first_pattern = text_at(cx, written.source(arms[0].pat.id).span);
    let arm = format!("\n{} => todo!(),", pattern_for(cx, ty, missing, &first_pattern));
    Some(if after_value.starts_with(',') {
        Edit::after(base::Span { end: value.end + 1, ..value }, arm)
    } else if after_value.trim_start().starts_with(',') {
        return None;
    } else if text_at(cx, value).starts_with('{') {
        Edit::after(value, arm)
    } else {
        Edit::after(value, format!(",{arm}"))
    })
}

/// Gives an arm to the `match` on `matched`, which has none.
pub(crate) fn add_first_arm(cx: &Cx, matched: HirId) -> Option<Edit> {
    let body = cx.hir_body(matched.owner)?;
    let written = Written::new(cx, matched.owner, &body);
    let whole = written.span(written.parent(written.expression(matched)?)?)?;
    Some(Edit::before(whole.last_byte(), " _ => todo!() "))
}

/// Names the missing variants of an enum in the way that `example` names one. Anything else is `_`.
fn pattern_for(cx: &Cx, ty: Ty, missing: &[String], example: &str) -> String {
    let TyKind::Adt(def, _) = ty.pointee().unwrap_or(ty).kind() else { return "_".to_owned() };
    let adt = cx.adt_def(def);
    let is_variant = |name: &str| adt.variants.iter().any(|variant| variant.def.name() == name);

    // Of `Color::Red(shade)`, that is `Color::` and `Red`.
    let path = path_of(example);
    let (qualifier, name) = path.split_at(path.rfind(':').map_or(0, |colon| colon + 1));
    let has_no_inner_names =
        |value: &&str| !value[path_of(value).len()..].contains(char::is_alphabetic);
    let values: Vec<&str> = missing.iter().map(|value| value.trim_start_matches('&')).collect();
    let can_be_named = adt.is_enum()
        && missing.len() <= MOST_NAMED
        && is_variant(name)
        && values.iter().all(|value| is_variant(path_of(value)) && has_no_inner_names(value));
    if !can_be_named {
        return "_".to_owned();
    }
    values.iter().map(|value| format!("{qualifier}{value}")).collect::<Vec<_>>().join(" | ")
}

/// The path that a pattern starts with.
fn path_of(pattern: &str) -> &str {
    pattern.split(['(', '{', ' ', '|']).next().unwrap_or(pattern)
}

/// Gives an `else` to the `let` that declares `variable`.
pub(crate) fn add_else(cx: &Cx, variable: HirId) -> Option<Edit> {
    let body = cx.hir_body(variable.owner)?;
    let written = Written::new(cx, variable.owner, &body);
    let Declarer::Let(local) = written.declarations(variable).first()?.declarer else {
        return None;
    };
    // Rust allows no `}` just before this `else`.
    let value = written.span(local.init.as_ref()?)?;
    (!text_at(cx, value).ends_with('}')).then(|| Edit::after(value, " else { todo!() }"))
}
