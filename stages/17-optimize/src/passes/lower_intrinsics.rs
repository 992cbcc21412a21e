//! Replaces a call of an intrinsic by the MIR that means the same.
//!
//! ```text
//! _0 = wrapping_add(a, b) -> bb1        =>      _0 = Add(a, b); goto -> bb1
//! _0 = size_of::<u64>() -> bb1          =>      _0 = 8; goto -> bb1
//! ```
//!
//! An intrinsic is a function with no body, which the compiler itself must supply. Other passes
//! can see nothing through a call, but they understand an assignment, and it cannot unwind.
//! The library's wrappers make these calls, so a program meets them once those are inlined.
//!
//! rustc has a pass of the same name.

use hir::HirQueries;
use mir::*;
use types::{Foldable, GenericArgs, LayoutQueries, Ty, TyKind};

use crate::journal::Journal;
use crate::manager::{MirPass, PassContext};

pub struct LowerIntrinsics;

impl MirPass for LowerIntrinsics {
    fn run(&self, cx: &PassContext, body: &mut Body, journal: &Journal) {
        for (block, data) in body.blocks.iter_mut_enumerated() {
            let TerminatorKind::Call { callee, ref args, destination, target, .. } =
                data.terminator.kind
            else {
                continue;
            };
            let Some((name, types)) = intrinsic(cx, callee.ty(&body.locals)) else { continue };
            let assign = |place, value| StatementKind::Assign(place, value);
            let give = |operand| assign(destination, Rvalue::Use(operand));
            let unit = Operand::zero_sized(Ty::unit());
            let statements = match (name, &args[..]) {
                (_, &[left, right]) if let Some(op) = BinOp::of_intrinsic(name) => {
                    vec![assign(destination, Rvalue::Binary(op, left, right))]
                }
                ("read", [pointer]) if let Some(pointer) = pointer.place() => {
                    vec![give(Operand::Copy(pointer.deref()))]
                }
                ("write", &[pointer, value]) if let Some(pointer) = pointer.place() => {
                    vec![assign(pointer.deref(), Rvalue::Use(value)), give(unit)]
                }
                ("forget", _) => vec![give(unit)],
                ("unreachable", _) => Vec::new(),
                ("size_of" | "align_of" | "needs_drop", _) => {
                    let ty = cx.revealed(types.type_at(0));
                    let Some(answer) = fact_about(cx, ty, name) else {
                        journal.declined(block, |_| {
                            format!("`{name}` has no answer yet: it depends on what `{ty}` is")
                        });
                        continue;
                    };
                    vec![give(answer)]
                }
                _ => {
                    journal.declined(block, |_| {
                        format!("MIR has no way to say `{name}`, so it is left to the back end")
                    });
                    continue;
                }
            };
            journal.applied(block, |_| format!("`{name}` is built in, and needs no call"));
            data.statements.extend(statements.into_iter().map(|it| data.terminator.statement(it)));
            data.terminator.kind = TerminatorKind::goto_or_unreachable(target);
        }
    }
}

fn intrinsic(cx: &PassContext, callee: Ty) -> Option<(&'static str, GenericArgs)> {
    let TyKind::FnDef(def, args) = callee.kind() else { return None };
    cx.queries.owned_item(def)?.attributes.intrinsic.then(|| (def.name().as_str(), args))
}

fn fact_about(cx: &PassContext, ty: Ty, question: &str) -> Option<Operand> {
    if ty.has_params() {
        return None;
    }
    if question == "needs_drop" {
        return Some(Operand::scalar(Ty::bool(), cx.needs_drop(ty).into()));
    }
    let layout = cx.queries.layout_of(cx.env, ty).ok()?;
    let bytes = if question == "size_of" { layout.size } else { layout.align };
    Some(Operand::scalar(Ty::usize(), bytes.into()))
}
