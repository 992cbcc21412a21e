//! Hands a large value on from where it is, and not by way of a temporary.
//!
//! ```text
//! _3 = move value
//! _0 = Box::new(move _3)        =>        _0 = Box::new(move value)
//! ```
//!
//! MIR is built with a temporary for each operand, and a debug build keeps them all. For an array of
//! a megabyte, a few calls would then overflow the stack. Only now are sizes known.
//!
//! It is safe because nothing between the two moves mentions `value`, and after the first nothing
//! may read it.

use mir::*;
use query::Cx;
use types::{LayoutQueries, TypingEnv};

/// In bytes. A smaller value is left as the programmer would expect to find it.
const LARGE: u64 = 1024;

pub(crate) fn forward_large_moves(cx: &Cx, body: &mut Body) {
    let is_large = |local: &LocalDecl| {
        !local.ty.is_scalar()
            && cx
                .layout_of(TypingEnv::monomorphic(), local.ty)
                .is_ok_and(|layout| layout.size >= LARGE)
    };
    if !body.locals.iter().any(is_large) {
        return;
    }

    let mut mentions = vec![0; body.locals.len()];
    body.visit_places(|place, _| mentions[place.local.index()] += 1);
    // One mention fills it, and the other empties it.
    let is_go_between = |local: Local| {
        let declaration = &body.locals[local];
        let is_temporary = declaration.name.is_none() && local.index() > body.arg_count;
        is_temporary && mentions[local.index()] == 2 && is_large(declaration)
    };

    let mut gone = Vec::new();
    for block in &mut body.blocks {
        for position in 0..block.statements.len() {
            if let Some((temporary, source)) = move_between_locals(&block.statements[position])
                && is_go_between(temporary)
                && forward(block, position, temporary, source)
            {
                block.statements[position].kind = StatementKind::Nop;
                gone.push(temporary);
            }
        }
    }
    body.retain_locals(|local| !gone.contains(&local));
}

fn move_between_locals(statement: &Statement) -> Option<(Local, Local)> {
    let (_, Rvalue::Use(Operand::Move(_))) = statement.as_assignment()? else { return None };
    statement.as_transfer()
}

/// Makes whatever moves `temporary`, later in the block, move `source`. Returns whether it could.
fn forward(block: &mut BasicBlockData, position: usize, temporary: Local, source: Local) -> bool {
    let mut is_done = false;
    for statement in &mut block.statements[position + 1..] {
        let mut touches_source = statement.marked_local() == Some(source);
        statement.visit_places(|place, _| touches_source |= place.local == source);
        if touches_source {
            return false;
        }
        statement.edit_operands(|operand| is_done |= replace_move(operand, temporary, source));
        if is_done {
            return true;
        }
    }

    let mut touches_source = false;
    block.terminator.visit_places(|place, _| touches_source |= place.local == source);
    if touches_source {
        return false;
    }
    block.terminator.edit_operands(|operand| is_done |= replace_move(operand, temporary, source));
    is_done
}

/// Returns whether the operand was a move of `old`.
fn replace_move(operand: &mut Operand, old: Local, new: Local) -> bool {
    let is_old = *operand == Operand::Move(old.into());
    if is_old {
        *operand = Operand::Move(new.into());
    }
    is_old
}
