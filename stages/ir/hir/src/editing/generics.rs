//! Edits to an item's generic parameters.
//!
//! ```text
//! fn show<T>(value: T)        =>      fn show<T: Debug>(value: T)
//! struct Parser<T>            =>      struct Parser<'a, T>
//! ```

use base::{DefId, Edit, Span};
use query::{Cx, InputQueries};

use super::text_at;
use crate::{HirLookups, HirQueries};

/// Whether the function's signature is its own affair, and not fixed by a trait.
pub fn may_change_signature(cx: &Cx, function: DefId) -> bool {
    let container = cx.container_of(function);
    container.is_none_or(|it| it.as_impl().is_some_and(|block| block.of_trait.is_none()))
}

/// Adds `bound` to a type parameter, or to the `impl Trait` that it stands for.
pub fn add_bound(cx: &Cx, param: DefId, bound: &str) -> Option<Edit> {
    let declarer = cx.owned_item(param.parent()?)?;
    if !may_change_signature(cx, declarer.def) {
        return None;
    }
    let written = declarer.generics.params.iter().find(|it| it.def == param)?;
    let span = cx.span_of(written.id.into())?;
    let text = text_at(cx, span);

    let has_default = matches!(written.kind, crate::GenericParamKind::Type { default: Some(_) });
    let is_behind_reference = written.synthetic && follows_ampersand(cx, span);
    if has_default || text.ends_with([':', '+']) {
        None
    } else if is_behind_reference {
        Some(Edit::replace(span, format!("({text} + {bound})")))
    } else if text.contains(':') || written.synthetic {
        Some(Edit::after(span, format!(" + {bound}")))
    } else {
        Some(Edit::after(span, format!(": {bound}")))
    }
}

/// Gives `function` a `where` clause, or one more `predicate` in the one that it has.
pub fn add_where_clause(cx: &Cx, function: DefId, predicate: &str) -> Option<Edit> {
    let output = cx.span_of(cx.item(function).as_fn()?.decl.output.id.into())?;
    let follows_a_trait = cx.container_of(function).is_some_and(|it| it.as_impl().is_some());
    if follows_a_trait && !may_change_signature(cx, function) {
        return None;
    }
    let file = cx.source_file(output.file).ok()?;
    let rest = file.text.get(output.end as usize..)?;
    if rest.trim_start().starts_with("where") {
        let keyword = output.last_byte().part(1 + rest.find("where")?, "where".len());
        return Some(Edit::after(keyword, format!(" {predicate},")));
    }
    Some(Edit::after(output, format!(" where {predicate}")))
}

fn follows_ampersand(cx: &Cx, ty: Span) -> bool {
    let before = text_at(cx, Span { start: ty.start.saturating_sub(4), end: ty.start, ..ty });
    before.ends_with('&') || before == "mut "
}

/// Puts `lifetime` first in the angle brackets after `name`, which may have none yet.
pub fn add_lifetime(cx: &Cx, name: Span, lifetime: &str) -> Edit {
    let next = Span { start: name.end, end: name.end + 1, ..name };
    if text_at(cx, next) == "<" {
        Edit::after(next, format!("{lifetime}, "))
    } else {
        Edit::after(name, format!("<{lifetime}>"))
    }
}

/// Writes `lifetime` at a `gap` where one is left out: a `&`, a `'_` or the name of a type.
pub fn add_lifetime_argument(cx: &Cx, gap: Span, lifetime: &str) -> Edit {
    let text = text_at(cx, gap);
    if text.starts_with('&') {
        Edit::after(gap.part(0, 1), format!("{lifetime} "))
    } else if text == "'_" {
        Edit::replace(gap, lifetime)
    } else {
        add_lifetime(cx, gap.part(0, text.find('<').unwrap_or(text.len())), lifetime)
    }
}
