//! `unsafe_code`: every place where the programmer, and not the compiler, answers for safety.
//!
//! It is allowed unless asked for. `#![forbid(unsafe_code)]` promises that a crate has none.

use base::{Diagnostic, Span};
use query::Cx;
use syntax::ast::*;

pub(crate) fn check_item(cx: &Cx, item: &Item, is_foreign: bool) {
    match &item.kind {
        ItemKind::Fn(function) if function.header.safety == Safety::Unsafe && !is_foreign => {
            report(cx, function.signature_span, "an `unsafe fn`");
        }
        ItemKind::Trait(declaration) if declaration.is_unsafe => {
            report(cx, item.span, "an `unsafe trait`")
        }
        ItemKind::Impl(block) if block.is_unsafe => report(cx, item.span, "an `unsafe impl`"),
        ItemKind::ExternBlock { is_unsafe: true, .. } => {
            report(cx, item.span, "an `unsafe extern` block")
        }
        _ => {}
    }
    // Two definitions of one symbol can break a program that has no `unsafe` block.
    if matches!(item.kind, ItemKind::Fn(_) | ItemKind::Static { .. }) && !is_foreign {
        for Attribute { meta, .. } in &item.attributes {
            if meta.is("no_mangle") || meta.is("export_name") {
                report(cx, meta.span, "a symbol that is named by hand");
            }
        }
    }
}

pub(crate) fn check_block(cx: &Cx, block: &Block) {
    if block.is_unsafe {
        report(cx, block.span, "an `unsafe` block");
    }
}

fn report(cx: &Cx, span: Span, what: &str) {
    cx.emit(Diagnostic::lint("unsafe_code", span, format!("{what} is unsafe code")));
}
