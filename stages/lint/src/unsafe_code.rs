//! `unsafe_code`: every place where the programmer, and not the compiler, answers for safety.
//!
//! It is allowed unless asked for. `#![forbid(unsafe_code)]` promises that a crate has none.

use query::Cx;
use syntax::ast::*;

use crate::warnings::unsafety::{UnsafeCode, unsafe_code};

pub(crate) fn check_item(cx: &Cx, item: &Item, is_foreign: bool) {
    match &item.kind {
        ItemKind::Fn(function) if function.header.safety == Safety::Unsafe && !is_foreign => {
            cx.emit(unsafe_code(function.signature_span, UnsafeCode::Function));
        }
        ItemKind::Trait(declaration) if declaration.is_unsafe => {
            cx.emit(unsafe_code(item.span, UnsafeCode::Trait))
        }
        ItemKind::Impl(block) if block.is_unsafe => {
            cx.emit(unsafe_code(item.span, UnsafeCode::Impl))
        }
        ItemKind::ExternBlock { is_unsafe: true, .. } => {
            cx.emit(unsafe_code(item.span, UnsafeCode::ExternBlock))
        }
        ItemKind::Fn(_)
        | ItemKind::Struct(..)
        | ItemKind::Union(..)
        | ItemKind::Enum(..)
        | ItemKind::Trait(_)
        | ItemKind::Impl(_)
        | ItemKind::TypeAlias { .. }
        | ItemKind::Const { .. }
        | ItemKind::Static { .. }
        | ItemKind::Module { .. }
        | ItemKind::Use(_)
        | ItemKind::ExternCrate { .. }
        | ItemKind::ExternBlock { .. }
        | ItemKind::MacroRules(_)
        | ItemKind::MacroCall(_)
        | ItemKind::Refused(_) => {}
    }

    // Two definitions of one symbol can break a program that has no `unsafe` block.
    if matches!(item.kind, ItemKind::Fn(_) | ItemKind::Static { .. }) && !is_foreign {
        for Attribute { meta, .. } in &item.attributes {
            if meta.is("no_mangle") || meta.is("export_name") {
                cx.emit(unsafe_code(meta.span, UnsafeCode::Symbol));
            }
        }
    }
}

pub(crate) fn check_block(cx: &Cx, block: &Block) {
    if block.is_unsafe {
        cx.emit(unsafe_code(block.span, UnsafeCode::Block));
    }
}
