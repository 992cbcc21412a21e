//! Expands the macro calls that stand as values in an item's attributes.
//!
//! ```text
//! #[link_name = concat!("sqrt", "f")]      =>      #[link_name = "sqrtf"]
//! ```
//!
//! No name depends on these, so they wait until every other call has been expanded.

use syntax::ast::{Attribute, ExprKind, Item, ItemKind, Literal, Meta, MetaArgs, NodeId};
use syntax::token::{Token, TokenTree};

use crate::collect::Surroundings;
use crate::errors;
use crate::expander::{Attempt, Expander, Stop};

pub(crate) fn has_call(item: &mut Item) -> bool {
    let mut has_call = false;
    for_each_list(item, |attributes| {
        has_call |= attributes.iter().any(|attribute| value_to_expand(&attribute.meta).is_some());
    });
    has_call
}

pub(crate) fn expand_item(expander: &mut Expander, item: &mut Item, surroundings: &Surroundings) {
    let id = item.id;
    for_each_list(item, |attributes| expand(expander, attributes, id, surroundings));
}

/// The attributes of the item, of each of its variants, and of each field.
pub(crate) fn for_each_list(item: &mut Item, mut visit: impl FnMut(&mut Vec<Attribute>)) {
    visit(&mut item.attributes);
    if let ItemKind::Struct(_, fields) | ItemKind::Union(_, fields) = &mut item.kind {
        for field in &mut fields.fields {
            visit(&mut field.attributes);
        }
    } else if let ItemKind::Enum(_, variants) = &mut item.kind {
        for variant in variants {
            visit(&mut variant.attributes);
            for field in &mut variant.fields.fields {
                visit(&mut field.attributes);
            }
        }
    }
}

/// The value in `name = value`, unless it is one token. A module's file is loaded too early to
/// wait for its `path`.
fn value_to_expand(meta: &Meta) -> Option<&[TokenTree]> {
    let MetaArgs::Value(trees) = &meta.args else { return None };
    let is_one_token = matches!(&**trees, [only] if only.unwrapped().token().is_some());
    (!is_one_token && !meta.is("path")).then_some(trees)
}

/// An attribute whose value cannot be had is reported, and removed.
pub(crate) fn expand(
    expander: &mut Expander,
    attributes: &mut Vec<Attribute>,
    item: NodeId,
    surroundings: &Surroundings,
) {
    let attempt =
        Attempt { site: item, surroundings, depth: surroundings.depth, last_chance: true };
    attributes.retain_mut(|attribute| match expand_value(expander, &mut attribute.meta, attempt) {
        Ok(()) => true,
        Err(Stop::Error(error)) => {
            expander.cx.emit(*error);
            false
        }
        Err(Stop::NotYet | Stop::AlreadyReported) => false,
    });
}

fn expand_value(expander: &mut Expander, meta: &mut Meta, attempt: Attempt) -> Result<(), Stop> {
    let Some(trees) = value_to_expand(meta) else { return Ok(()) };
    let value = expander.expand_eagerly(trees, meta.span, attempt)?;
    let ExprKind::Literal(literal) = value.kind else {
        return Err(errors::value_is_no_literal(value.span).into());
    };
    // Any other literal is left as it is. Validation refuses it wherever text is due.
    if let Literal::Str(text) = literal {
        let token = TokenTree::Token(Token::string(text.as_str(), value.span));
        meta.args = MetaArgs::Value([token].into());
    }
    Ok(())
}
