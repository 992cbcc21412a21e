//! The rules of `asm!` that its expansion could not state as types.
//!
//! ```text
//! in(ymm_reg) lanes       the function must be sure that the processor has such registers
//! sym LIMIT               a constant has no symbol
//! label { *pointer }      the `unsafe` around the `asm!` does not reach in here
//! ```

use base::{DefId, HashSet, HirId};
use hir::{Assembly, Features, HirLookups, Intrinsic};
use query::{Cx, InputQueries};
use types::TyKind;
use types::thir::*;

use super::unsafety;
use crate::errors;

pub(super) fn check(cx: &Cx, owner: DefId, thir: &Thir, unsafe_blocks: &HashSet<HirId>) {
    // Each `asm!` is in an `unsafe`, or is the body of a naked function.
    let item = cx.item(owner);
    let is_unsafe_fn = item.as_fn().is_some_and(|function| function.decl.is_unsafe);
    if unsafe_blocks.is_empty() && !is_unsafe_fn && !item.attributes.naked {
        return;
    }

    for body in thir.bodies.values() {
        body.value.walk(&mut |expr| {
            if let Some((def, assembly, operands)) = as_assembly(cx, expr) {
                check_features(cx, &item, def, expr);
                for constant in &operands[operands.len() - assembly.constants..] {
                    check_symbol(cx, thir, constant);
                }
            }
            for label in labels(cx, expr) {
                unsafety::check_as_safe(cx, owner, thir, unsafe_blocks, &label.body);
            }
        });
    }
}

fn as_assembly<'thir>(cx: &Cx, expr: &'thir Expr) -> Option<(DefId, Assembly, &'thir [Expr])> {
    let ExprKind::Call(callee, operands) = &expr.kind else { return None };
    let TyKind::FnDef(def, _) = callee.ty.kind() else { return None };
    let Intrinsic::Assembly(assembly) = cx.intrinsic(def)? else { return None };
    Some((def, assembly, operands))
}

/// The arms of `match assembly(..).0`, which is what an `asm!` with labels becomes.
fn labels<'thir>(cx: &Cx, expr: &'thir Expr) -> &'thir [Arm] {
    let ExprKind::Match(scrutinee, arms) = &expr.kind else { return &[] };
    let mut inner = &**scrutinee;
    while let ExprKind::Field(base, _) | ExprKind::Scope(base) = &inner.kind {
        inner = base;
    }
    if as_assembly(cx, inner).is_some() { arms } else { &[] }
}

fn check_features(cx: &Cx, user: &hir::Item, assembly: DefId, call: &Expr) {
    let options = cx.options();
    // Only LLVM knows what a processor has that `-C target-cpu` names, and it will say so.
    if options.processor.name.is_some() {
        return;
    }
    let needed = cx.item(assembly).attributes.features;
    if !Features::of_whole_crate(&options).with(user.attributes.features).includes(needed) {
        let is_widest = needed.names(options.target).any(|name| name == "avx512f");
        let name = if is_widest { "avx512f" } else { "avx" };
        cx.emit(errors::register_needs_feature(name, call.origin));
    }
}

/// A `const` operand is an integer, so a constant that is a pointer is a `sym`.
fn check_symbol(cx: &Cx, thir: &Thir, constant: &Expr) {
    if !matches!(constant.ty.kind(), TyKind::RawPtr(..)) {
        return;
    }
    let mut has_symbol = false;
    constant.walk(&mut |expr| {
        if let ExprKind::Const(id) = expr.kind
            && let Some(block) = thir.bodies.get(&id.def)
        {
            block.value.walk(&mut |part| {
                has_symbol |= matches!(part.kind, ExprKind::Function | ExprKind::Static(_));
            });
        }
    });
    if !has_symbol {
        cx.emit(errors::no_symbol(constant.origin));
    }
}
