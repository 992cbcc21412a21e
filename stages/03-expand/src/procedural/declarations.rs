//! Finds the macros that a crate of them declares, and lists them for its `main`.
//!
//! ```text
//! #[proc_macro_derive(Builder)] pub fn builder(..)
//!     =>   server::main(&[("Builder", Macro::Unary(crate::builder))])
//! ```
//!
//! That list is also what checks each function's signature.

use query::Cx;
use syntax::ast::*;
use syntax::visit::{self, Visitor};
use syntax::{MacroKind, Procedural};

use crate::errors::procedural as errors;
use crate::quote::{self, Quote, Tokens};

/// The entries of the list. Whatever else the crate exports is reported.
pub(crate) fn entries(cx: &Cx, quote: Quote, krate: &Crate) -> Vec<Tokens> {
    let mut entries = Vec::new();
    for item in &krate.items {
        visit::walk_item(&mut Nested(cx), item);
        match check(item) {
            Ok(Some(declared)) => entries.push(entry(quote.at(item.name.span), item, &declared)),
            Ok(None) => {}
            Err(error) => cx.emit(error),
        }
    }
    entries
}

fn markers(item: &Item) -> impl Iterator<Item = &Attribute> {
    item.attributes.iter().filter(|attribute| MacroKind::marked_by(&attribute.meta).is_some())
}

fn is_exported_macro(item: &Item) -> bool {
    Attribute::find(&item.attributes, "macro_export").is_some()
}

/// The macro that an item at the root declares, if it declares one.
fn check(item: &Item) -> Result<Option<Procedural>, base::Diagnostic> {
    let is_public = matches!(item.visibility, Visibility::Public(_));
    match markers(item).collect::<Vec<_>>()[..] {
        [] if is_public || is_exported_macro(item) => Err(errors::exports_an_item(item.span)),
        [] => Ok(None),
        // Validation refuses the marker on anything else.
        _ if !matches!(item.kind, ItemKind::Fn(_)) => Ok(None),
        [_, second, ..] => Err(errors::marked_twice(second.span)),
        [_] if !is_public => Err(errors::not_exported(item.name.span)),
        [marker] => Procedural::of(item).map(Some).ok_or(errors::malformed_marker(marker.span)),
    }
}

fn entry(quote: Quote, function: &Item, declared: &Procedural) -> Tokens {
    let arity = if declared.kind == MacroKind::Attribute { "Binary" } else { "Unary" };
    let template = format!("($0, $crate::proc_macro::server::Macro::{arity}(crate::$1))");
    let name = quote::name(Ident { span: quote.span, ..function.name });
    quote.with(&template, &[&quote.string(declared.name.as_str()), &name])
}

/// Reports the macros that are declared below the root.
struct Nested<'a>(&'a Cx);

impl Visitor<'_> for Nested<'_> {
    fn visit_item(&mut self, item: &Item) {
        if markers(item).next().is_some() {
            self.0.emit(errors::not_exported(item.name.span));
        } else if is_exported_macro(item) {
            self.0.emit(errors::exports_an_item(item.span));
        }
        base::with_stack(|| visit::walk_item(self, item));
    }
}
