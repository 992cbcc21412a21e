//! The last changes to a body, which had to wait until its types were known.
//!
//! ```text
//! _1 = T::LIMIT                  =>     _1 = 255_u8
//! drop(_2) -> bb1                =>     goto -> bb1          // _2 turned out to be a u8
//! assert(!overflowed) -> bb2     =>     goto -> bb2          // overflow checks are off
//! ```

use std::sync::Arc;

use base::Origin;
use hir::HirLookups;
use hir::intrinsic::{Intrinsic, TypeFact, ValueOp};
use mir::*;
use query::{Cx, InputQueries};
use types::{ConstKind, ConstQueries, Instance, LayoutQueries, TraitQueries};
use types::{Ty, TyKind, TypingEnv, reflection};

use crate::errors;
use crate::large_moves::forward_large_moves;

pub(crate) fn codegen_mir(cx: &Cx, instance: Instance) -> Arc<Body> {
    let mut body = Arc::unwrap_or_clone(cx.instance_mir(instance));
    body.promoted.clear();
    for block in &mut body.blocks {
        let terminator = &mut block.terminator.kind;
        if cx.options().panic_aborts {
            remove_unwind_edge(terminator);
        }
        if let Some(target) = next_if_idle(cx, terminator, &body.locals) {
            *terminator = TerminatorKind::Goto { target };
        }
        answer_question_about_type(cx, block, &body.locals);
        body.has_errors |= !evaluate_constants(cx, block);
    }
    forward_large_moves(cx, &mut body);
    Arc::new(body)
}

fn remove_unwind_edge(terminator: &mut TerminatorKind) {
    if let Some(unwind) = terminator.unwind_mut() {
        *unwind = UnwindAction::Continue;
    }
}

/// Where to jump in place of a drop that has nothing to drop, or of a check that is turned off.
fn next_if_idle(cx: &Cx, terminator: &TerminatorKind, locals: &Locals) -> Option<BasicBlock> {
    if let TerminatorKind::Drop { place, target, .. } = *terminator
        && !cx.needs_drop(TypingEnv::monomorphic(), place.ty(locals))
    {
        return Some(target);
    }
    if let TerminatorKind::Assert { check, target, .. } = *terminator
        && check.is_optional()
        && !cx.options().overflow_checks
    {
        return Some(target);
    }
    None
}

/// Returns whether all of them have a value. One that has none has reported why.
fn evaluate_constants(cx: &Cx, block: &mut BasicBlockData) -> bool {
    let mut all_have_values = true;
    block.edit_operands(|operand| {
        if let Operand::Constant(constant) = operand {
            match evaluate(cx, constant.kind) {
                Some(kind) => constant.kind = kind,
                None => all_have_values = false,
            }
        }
    });
    all_have_values
}

fn evaluate(cx: &Cx, constant: ConstantKind) -> Option<ConstantKind> {
    match constant {
        ConstantKind::Unevaluated(id) => cx.eval_const(id).map(ConstantKind::Evaluated),
        ConstantKind::Generic(argument) => {
            let ConstKind::Value(_, bits) = argument.evaluated(cx).kind() else { return None };
            Some(ConstantKind::Scalar(bits))
        }
        ConstantKind::Scalar(_)
        | ConstantKind::ZeroSized
        | ConstantKind::Bytes(_)
        | ConstantKind::Static(_)
        | ConstantKind::Evaluated(_) => Some(constant),
    }
}

/// Replaces a call of an intrinsic that only the compiler's tables can answer by its answer.
fn answer_question_about_type(cx: &Cx, block: &mut BasicBlockData, locals: &Locals) {
    let terminator = &mut block.terminator;
    let TerminatorKind::Call { callee, destination, target: Some(target), .. } = terminator.kind
    else {
        return;
    };
    let TyKind::FnDef(def, args) = callee.ty(locals).kind() else { return };
    let Some(intrinsic) = cx.intrinsic(def) else { return };

    if intrinsic == Intrinsic::Value(ValueOp::Transmute) {
        check_transmute(cx, args.type_at(0), args.type_at(1), terminator.origin);
    } else if let Intrinsic::Type(fact) = intrinsic
        && let Some(kind) = fact_from_tables(cx, fact, args.type_at(0))
    {
        let answer = Operand::Constant(Constant { ty: destination.ty(locals), kind });
        let assign = StatementKind::Assign(destination, Rvalue::Use(answer));
        block.statements.push(terminator.statement(assign));
        terminator.kind = TerminatorKind::Goto { target };
    }
}

fn fact_from_tables(cx: &Cx, fact: TypeFact, ty: Ty) -> Option<ConstantKind> {
    Some(match fact {
        TypeFact::NeedsDrop => {
            ConstantKind::Scalar(cx.needs_drop(TypingEnv::monomorphic(), ty).into())
        }
        TypeFact::TypeId => ConstantKind::Scalar(reflection::type_id(ty).into()),
        TypeFact::TypeName => ConstantKind::Bytes(reflection::type_name(ty)),
        // A back end has the layouts, which is all that these need.
        TypeFact::SizeOf | TypeFact::AlignOf | TypeFact::OffsetOf => return None,
        TypeFact::SizeOfVal | TypeFact::AlignOfVal => return None,
    })
}

fn check_transmute(cx: &Cx, from: Ty, to: Ty, at: Origin) {
    let size = |ty| cx.layout_of(TypingEnv::monomorphic(), ty).map(|layout| layout.size);
    if let (Ok(from_size), Ok(to_size)) = (size(from), size(to))
        && from_size != to_size
    {
        cx.emit(errors::transmute_changes_size(at, (from, from_size), (to, to_size)));
    }
}
