//! Conditional compilation.
//!
//! ```text
//! #[cfg(windows)] fn f() {}                   =>   nothing
//! #[cfg_attr(unix, inline, cold)] fn g() {}   =>   #[inline] #[cold] fn g() {}
//! ```
//!
//! What is removed has been parsed, so it must be valid syntax, but no name in it is looked up.

use base::{Diagnostic, Edition, Span};
use query::{Cx, InputQueries};
use syntax::ast::*;
use syntax::built_in::ATTRIBUTE_MACROS;
use syntax::token::{is_keyword, stringify};

use crate::errors::cfg as errors;
use crate::placement::Container;

/// A node that `#[cfg]` can remove.
pub(crate) trait Removable {
    fn attributes_and_span(&mut self) -> (&mut Vec<Attribute>, Span);
}

macro_rules! removable {
    ($($node:ty),*) => {$(
        impl Removable for $node {
            fn attributes_and_span(&mut self) -> (&mut Vec<Attribute>, Span) {
                (&mut self.attributes, self.span)
            }
        }
    )*};
}

removable!(Item, Expr, Arm, Param, Variant, FieldDef, FieldInit, FieldPat, GenericParam);

impl Removable for Stmt {
    fn attributes_and_span(&mut self) -> (&mut Vec<Attribute>, Span) {
        let span = self.span;
        (self.attributes_mut(), span)
    }
}

pub(crate) fn strip(cx: &Cx, nodes: &mut Vec<impl Removable>) {
    nodes.retain_mut(|node| keeps(cx, node));
}

pub(crate) fn strip_inputs(cx: &Cx, pointer: &mut FnPointer) {
    let inputs = std::mem::take(&mut pointer.inputs);
    for (input, mut attributes) in inputs.into_iter().zip(std::mem::take(&mut pointer.attributes)) {
        if configure(cx, &mut attributes, input.span) {
            pointer.inputs.push(input);
            pointer.attributes.push(attributes);
        }
    }
}

pub(crate) fn keeps(cx: &Cx, node: &mut impl Removable) -> bool {
    let (attributes, span) = node.attributes_and_span();
    configure(cx, attributes, span)
}

/// A macro's expression may be conditional, if the call stands in a list or ends a block. One that
/// is not kept becomes `()` with its `cfg` still on it, for [`is_hollow`] to find later.
pub(crate) fn hollow_out(cx: &Cx, expr: &mut Expr) {
    let written = expr.attributes.clone();
    if !keeps(cx, expr) {
        expr.kind = ExprKind::Tuple(Vec::new());
        expr.attributes = written;
    }
}

pub(crate) fn is_hollow(expr: &Expr) -> bool {
    Attribute::find(&expr.attributes, "cfg").is_some()
}

pub(crate) fn keeps_item(cx: &Cx, item: &mut Item, container: Container) -> bool {
    if !keeps(cx, item) {
        return false;
    }
    // Validation refuses any other `#[test]`.
    let is_test = Attribute::find(&item.attributes, "test")
        .is_some_and(|marker| marker.args == MetaArgs::None && !marker.is_unsafe)
        && !item.attributes.iter().any(|attribute| may_be_another_test(item, attribute))
        && matches!(item.kind, ItemKind::Fn(_))
        && matches!(container, Container::Module | Container::Block);
    let is_unwanted_test = is_test && !cx.options().test;
    if is_unwanted_test {
        let reason = || format!("`{}` is a test, and this is not a `--test` build", item.name);
        cx.journal().declined(item.span, reason);
    }
    !is_unwanted_test
}

/// After `use tokio::test;`, a `#[test]` is that macro. So where there are procedural macros, it is
/// looked up before it counts as the compiler's own.
pub(crate) fn may_be_another_test(item: &Item, attribute: &Attribute) -> bool {
    item.tokens.is_some() && attribute.meta.is("test") && !attribute.is_settled
}

/// Applies and removes every `cfg` and `cfg_attr`, and says whether the node at `span` stays.
pub(crate) fn configure(cx: &Cx, attributes: &mut Vec<Attribute>, span: Span) -> bool {
    // A stack, since what a `cfg_attr` gives is read next, and may be a `cfg` itself.
    let mut unread = std::mem::replace(attributes, Vec::with_capacity(attributes.len()));
    unread.reverse();
    while let Some(mut attribute) = unread.pop() {
        shorten_prelude_path(cx, &mut attribute.meta);
        let meta = &attribute.meta;
        if meta.is_unsafe {
            // Validation will say if this one cannot be.
            attributes.push(attribute);
        } else if meta.is("cfg_attr") {
            match conditional_attributes(cx, meta) {
                Ok(metas) => unread
                    .extend(metas.into_iter().rev().map(|meta| Attribute { meta, ..attribute })),
                Err(error) => cx.emit(error),
            }
        } else if !meta.is("cfg") {
            attributes.push(attribute);
        } else if !lets_stay(cx, meta, span) {
            return false;
        }
    }
    true
}

/// Whether this `cfg` keeps the node at `span`. A malformed one does, and is reported.
fn lets_stay(cx: &Cx, cfg: &Meta, span: Span) -> bool {
    let line = || cx.line_of(span);
    match only_entry_holds(cx, cfg) {
        Ok(true) => {
            cx.journal().applied(span, || {
                format!(
                    "`{}` is true, so it does not remove the code on line {}",
                    text_of(cfg),
                    line()
                )
            });
            true
        }
        Ok(false) => {
            cx.journal().declined(span, || {
                format!("`{}` is false, so the code on line {} is removed", text_of(cfg), line())
            });
            false
        }
        Err(error) => {
            cx.emit(error);
            true
        }
    }
}

/// A careful macro writes `#[::core::prelude::v1::derive(..)]`. A `test` keeps its path where the
/// word alone could lead to a procedural macro.
fn shorten_prelude_path(cx: &Cx, meta: &mut Meta) {
    if let [krate, prelude, _, name] = meta.path[..]
        && matches!(krate.name.as_str(), "core" | "std")
        && prelude.name == "prelude"
        && ATTRIBUTE_MACROS.contains(&name.name.as_str())
        && !(name.name == "test" && cx.options().has_procedural_macros)
    {
        meta.path = vec![name];
    }
}

fn text_of(meta: &Meta) -> String {
    match &meta.args {
        MetaArgs::List(trees) => stringify(trees),
        MetaArgs::None | MetaArgs::Value(_) => meta.name().to_string(),
    }
}

/// The attributes that `cfg_attr(condition, a, b)` stands for: `a` and `b`, or none.
fn conditional_attributes(cx: &Cx, meta: &Meta) -> Result<Vec<Meta>, Diagnostic> {
    let mut metas = entries(meta)?;
    let has_comma =
        matches!(&meta.args, MetaArgs::List(trees) if trees.iter().any(|tree| tree.is(",")));
    if !has_comma {
        return Err(errors::malformed_cfg_attr(meta.span));
    }
    let condition = metas.remove(0);
    Ok(if holds(cx, &condition)? { metas } else { Vec::new() })
}

fn entries(meta: &Meta) -> Result<Vec<Meta>, Diagnostic> {
    meta.list().ok_or_else(|| errors::no_list(meta.name(), meta.span))
}

/// Whether the condition inside `cfg(..)` or `not(..)` is true.
pub(crate) fn only_entry_holds(cx: &Cx, meta: &Meta) -> Result<bool, Diagnostic> {
    match entries(meta)?.as_slice() {
        [only] => holds(cx, only),
        _ => Err(errors::not_one_condition(meta.name(), meta.span)),
    }
}

fn holds(cx: &Cx, condition: &Meta) -> Result<bool, Diagnostic> {
    let [name] = condition.path[..] else {
        return Err(errors::path_as_condition(condition.span));
    };
    let is_set = |value| cx.options().cfg.contains(&(name.name, value));
    // Every entry is looked at, so that a malformed one is found even after the answer is known.
    let each =
        || entries(condition)?.iter().map(|entry| holds(cx, entry)).collect::<Result<Vec<_>, _>>();

    let edition = edition_at(name.span, cx.options().edition).min(Edition::E2021);
    match (&condition.args, name.name.as_str()) {
        (MetaArgs::None, "true") if !is_raw(name) => Ok(true),
        (MetaArgs::None, word) if word != "false" && is_keyword(word, edition) && !is_raw(name) => {
            Err(errors::keyword_as_condition(word, name.span))
        }
        (MetaArgs::None, _) => Ok(is_set(None)),
        (MetaArgs::Value(_), _) => match condition.string() {
            Some(value) => Ok(is_set(Some(value))),
            None => Err(errors::value_is_no_string(condition.span)),
        },
        (MetaArgs::List(_), "all") => Ok(!each()?.contains(&false)),
        (MetaArgs::List(_), "any") => Ok(each()?.contains(&true)),
        (MetaArgs::List(_), "not") => Ok(!only_entry_holds(cx, condition)?),
        (MetaArgs::List(_), _) => Err(errors::unknown_operator(name, condition.span)),
    }
}

/// A name does not keep its `r#`, but its span does.
pub(crate) fn is_raw(name: Ident) -> bool {
    (name.span.end - name.span.start) as usize == "r#".len() + name.name.as_str().len()
}
