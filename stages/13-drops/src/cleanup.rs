//! Removes what was in a body for the borrow checker alone.
//!
//! ```text
//! _2 = &fake _1                                 gone
//! AscribeUserType(_1)                           gone
//! _3 = move _4 as &mut dyn Write (Unsize)       _3 = move _4, if only a lifetime changed
//! ```
//!
//! None of it may be run: a fake borrow can be of a variant that the value does not have.

use std::sync::Arc;

use mir::*;
use types::{Foldable, PointerCoercion};

pub(crate) fn cleaned_up(mut body: Arc<Body>) -> Arc<Body> {
    if needs_cleanup(&body) {
        clean_up(Arc::make_mut(&mut body));
    }
    body
}

fn needs_cleanup(body: &Body) -> bool {
    let mut statements = body.blocks.iter().flat_map(|block| &block.statements);
    statements.any(|it| is_only_for_checking(it) || idle_cast(it, &body.locals).is_some())
        || body.promoted.iter().any(needs_cleanup)
}

fn clean_up(body: &mut Body) {
    for block in &mut body.blocks {
        block.statements.retain(|statement| !is_only_for_checking(statement));
        for statement in &mut block.statements {
            if let Some((place, pointer)) = idle_cast(statement, &body.locals) {
                statement.kind = StatementKind::Assign(place, Rvalue::Use(pointer));
            }
        }
    }
    for promoted in &mut body.promoted {
        clean_up(promoted);
    }
}

fn is_only_for_checking(statement: &Statement) -> bool {
    matches!(
        statement.kind,
        StatementKind::Assign(_, Rvalue::Ref(BorrowKind::Fake, _))
            | StatementKind::AscribeUserType(..)
    )
}

/// The two sides of a cast between pointers that changes nothing but lifetimes.
fn idle_cast(statement: &Statement, locals: &Locals) -> Option<(Place, Operand)> {
    let StatementKind::Assign(place, Rvalue::Cast(kind, pointer, to)) = statement.kind else {
        return None;
    };
    let is_idle = matches!(kind, CastKind::PtrToPtr | CastKind::Coercion(PointerCoercion::Unsize))
        && pointer.ty(locals).erase_all_regions() == to.erase_all_regions();
    is_idle.then_some((place, pointer))
}
