//! The last changes to a body, which had to wait until its types were known.
//!
//! ```text
//! _1 = T::LIMIT                  =>     _1 = 255_u8
//! drop(_2) -> bb1                =>     goto -> bb1          // _2 turned out to be a u8
//! assert(!overflowed) -> bb2     =>     goto -> bb2          // overflow checks are off
//! ```

use std::sync::Arc;

use base::{Diagnostic, Origin};
use mir::*;
use query::{Cx, InputQueries};
use types::{ConstKind, ConstQueries, Instance, LayoutQueries, TraitQueries};
use types::{Ty, TyKind, TypingEnv, reflection};

pub(crate) fn codegen_mir(cx: &Cx, instance: Instance) -> Arc<Body> {
    let mut body = Arc::unwrap_or_clone(cx.instance_mir(instance));
    body.promoted.clear();
    let overflow_checks = cx.options().overflow_checks;
    for block in &mut body.blocks {
        let kind = &mut block.terminator.kind;
        if let Some(unwind) = kind.unwind_mut().filter(|_| cx.options().panic_aborts) {
            *unwind = UnwindAction::Continue;
        }
        match *kind {
            TerminatorKind::Drop { place, target, .. }
                if !cx.needs_drop(TypingEnv::monomorphic(), place.ty(&body.locals)) =>
            {
                *kind = TerminatorKind::Goto { target };
            }
            TerminatorKind::Assert { check, target, .. }
                if check.is_optional() && !overflow_checks =>
            {
                *kind = TerminatorKind::Goto { target };
            }
            _ => answer_question_about_type(cx, block, &body.locals),
        }
        block.edit_operands(|operand| {
            if let Operand::Constant(constant) = operand {
                match evaluate(cx, constant.kind) {
                    Some(kind) => constant.kind = kind,
                    None => body.has_errors = true,
                }
            }
        });
    }
    crate::large_moves::forward_large_moves(cx, &mut body);
    Arc::new(body)
}

fn evaluate(cx: &Cx, constant: ConstantKind) -> Option<ConstantKind> {
    match constant {
        ConstantKind::Unevaluated(id) => cx.eval_const(id).map(ConstantKind::Evaluated),
        ConstantKind::Generic(argument) => match argument.evaluated(cx).kind() {
            ConstKind::Value(_, bits) => Some(ConstantKind::Scalar(bits)),
            _ => None,
        },
        known => Some(known),
    }
}

/// Replaces a call of an intrinsic that only the compiler's tables can answer by its answer.
fn answer_question_about_type(cx: &Cx, block: &mut BasicBlockData, locals: &Locals) {
    let Terminator { kind, origin, scope } = &mut block.terminator;
    let TerminatorKind::Call { callee, destination, target: Some(target), .. } = *kind else {
        return;
    };
    let TyKind::FnDef(def, args) = callee.ty(locals).kind() else { return };
    let env = TypingEnv::monomorphic();
    let Some(Instance::Intrinsic(..)) = cx.resolve_instance(env, def, args) else { return };
    let answer = match def.name().as_str() {
        "needs_drop" => ConstantKind::Scalar(cx.needs_drop(env, args.type_at(0)).into()),
        "type_id" => ConstantKind::Scalar(reflection::type_id(args.type_at(0)).into()),
        "type_name" => ConstantKind::Bytes(reflection::type_name(args.type_at(0))),
        "transmute" => return check_transmute(cx, args.type_at(0), args.type_at(1), *origin),
        _ => return,
    };
    let answer = Operand::Constant(Constant { ty: destination.ty(locals), kind: answer });
    let assign = StatementKind::Assign(destination, Rvalue::Use(answer));
    block.statements.push(Statement { kind: assign, origin: *origin, scope: *scope });
    *kind = TerminatorKind::Goto { target };
}

fn check_transmute(cx: &Cx, from: Ty, to: Ty, at: Origin) {
    let size = |ty| cx.layout_of(TypingEnv::monomorphic(), ty).map(|layout| layout.size);
    if let (Ok(from_size), Ok(to_size)) = (size(from), size(to))
        && from_size != to_size
    {
        let error =
            Diagnostic::coded("E0512", at, "cannot transmute between types of different sizes");
        cx.emit(
            error.note(format!("`{from}` takes {from_size} bytes, and `{to}` takes {to_size}")),
        );
    }
}
