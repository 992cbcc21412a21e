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

use hir::HirLookups;
use hir::intrinsic::{ControlOp, Intrinsic, MemoryOp, TypeFact, ValueOp};
use mir::*;
use types::{Foldable, GenericArgs, LayoutQueries, Ty, TyKind, item_path};

use crate::journal::Journal;
use crate::manager::{MirPass, PassContext};

pub struct LowerIntrinsics;

/// Why a call must stay.
enum Obstacle {
    DependsOn(Ty),
    NotInMir,
}

impl MirPass for LowerIntrinsics {
    fn run(&self, cx: &PassContext, body: &mut Body, journal: &Journal) {
        journal.tell_librarys_misses();
        for (block, data) in body.blocks.iter_mut_enumerated() {
            let TerminatorKind::Call { callee, ref args, destination, target, .. } =
                data.terminator.kind
            else {
                continue;
            };
            let TyKind::FnDef(def, types) = callee.ty(&body.locals).kind() else { continue };
            let Some(intrinsic) = cx.queries.intrinsic(def) else { continue };

            let name = || item_path(cx.queries, def, types);
            match lower(cx, intrinsic, types, args, destination) {
                Ok(kinds) => {
                    journal.applied(block, |_| {
                        format!("`{}` is an intrinsic whose work MIR can do with no call", name())
                    });
                    let statements = kinds.into_iter().map(|kind| data.terminator.statement(kind));
                    data.statements.extend(statements);
                    data.terminator.kind = TerminatorKind::goto_or_unreachable(target);
                }
                Err(Obstacle::DependsOn(ty)) => journal.declined(block, |_| {
                    format!("`{}` has no answer yet: it depends on what `{ty}` is", name())
                }),
                // These are left to the back end in every program.
                Err(Obstacle::NotInMir) => {}
            }
        }
    }
}

/// The statements that do what the call does. To leave a call alone is always right.
fn lower(
    cx: &PassContext,
    intrinsic: Intrinsic,
    types: GenericArgs,
    args: &[Operand],
    destination: Place,
) -> Result<Vec<StatementKind>, Obstacle> {
    let give = |operand| StatementKind::Assign(destination, Rvalue::Use(operand));
    let give_unit = || give(Operand::zero_sized(Ty::unit()));
    // A pointer that is a constant is in no place, so it cannot be dereferenced.
    let pointee = || args[0].place().map(Place::deref).ok_or(Obstacle::NotInMir);
    Ok(match intrinsic {
        Intrinsic::Integer(op) => {
            vec![StatementKind::Assign(destination, Rvalue::Binary(op.into(), args[0], args[1]))]
        }
        Intrinsic::Type(fact) => vec![give(fact_about(cx, cx.revealed(types.type_at(0)), fact)?)],
        Intrinsic::Memory(MemoryOp::Read) => vec![give(Operand::Copy(pointee()?))],
        Intrinsic::Memory(MemoryOp::Write) => {
            vec![StatementKind::Assign(pointee()?, Rvalue::Use(args[1])), give_unit()]
        }
        Intrinsic::Value(ValueOp::Forget) => vec![give_unit()],
        // The call has no target, so the block now ends in `unreachable`.
        Intrinsic::Control(ControlOp::Unreachable) => Vec::new(),
        Intrinsic::Memory(_)
        | Intrinsic::Value(_)
        | Intrinsic::Control(_)
        | Intrinsic::Pointer(_)
        | Intrinsic::Bits(_)
        | Intrinsic::Float(_)
        | Intrinsic::Assembly(_)
        | Intrinsic::Atomic(_)
        | Intrinsic::AtomicUpdate(_) => return Err(Obstacle::NotInMir),
    })
}

fn fact_about(cx: &PassContext, ty: Ty, fact: TypeFact) -> Result<Operand, Obstacle> {
    let concrete = || if ty.has_params() { Err(Obstacle::DependsOn(ty)) } else { Ok(ty) };
    let layout = || cx.queries.layout_of(cx.env, concrete()?).map_err(|_| Obstacle::DependsOn(ty));
    match fact {
        TypeFact::SizeOf => Ok(Operand::scalar(Ty::usize(), layout()?.size.into())),
        TypeFact::AlignOf => Ok(Operand::scalar(Ty::usize(), layout()?.align.into())),
        TypeFact::NeedsDrop => Ok(Operand::scalar(Ty::bool(), cx.needs_drop(concrete()?).into())),
        TypeFact::SizeOfVal | TypeFact::AlignOfVal | TypeFact::OffsetOf => Err(Obstacle::NotInMir),
        TypeFact::TypeName | TypeFact::TypeId => Err(Obstacle::NotInMir),
    }
}
