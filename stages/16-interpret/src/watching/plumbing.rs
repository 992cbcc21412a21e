//! The steps of `async` code that stand for nothing on a line, and so are not shown.
//!
//! ```text
//! async fn brew(minutes: u32) {       a call shows this line alone: it only makes the future
//!     boil();                         the first poll starts here
//!     pause().await;                  and the next one here, not at the switch on the state
//! }
//! ```

use std::sync::Arc;

use base::Part;
use hir::Asyncness;
use mir::*;
use query::Cx;
use types::Ty;

pub(super) struct AsyncPlumbing<'a> {
    body: &'a Body,
    /// Set if the body is a `poll` function.
    machine: Option<Arc<StateMachine>>,
    /// The body is that of an `async fn`, around its future.
    only_makes_a_future: bool,
}

impl<'a> AsyncPlumbing<'a> {
    pub fn of(cx: &Cx, body: &'a Body) -> AsyncPlumbing<'a> {
        let machine = if body.kind == BodyKind::Poll { cx.state_machine(body.def) } else { None };
        let only_makes_a_future = body.statements().any(|(_, it)| makes_own_future(&it.kind));
        AsyncPlumbing { body, machine, only_makes_a_future }
    }

    pub fn has(&self, statement: &StatementKind) -> bool {
        if self.only_makes_a_future {
            return !makes_own_future(statement);
        }
        let (Some(machine), StatementKind::Assign(place, value)) = (&self.machine, statement)
        else {
            return false;
        };
        let source = if let Rvalue::Use(operand) = value { operand.place() } else { None };
        let read = source.and_then(|source| self.body.field_of_future(source));
        let written = self.body.field_of_future(*place);

        let is_state = |field| field == machine.state_field();
        let is_argument =
            |field: usize| machine.captures.get(field).is_some_and(|it| it.is_argument);
        let is_drop_flag = |field: usize| {
            let position = field.checked_sub(machine.saved_field(0));
            position.is_some_and(|it| machine.states.saved[it].origin.part == Part::ClosingBrace)
        };
        let is_unit = written.is_some() && place.ty(&self.body.locals) == Ty::unit();
        read.is_some_and(|field| is_state(field) || is_argument(field))
            || written.is_some_and(|field| is_state(field) || is_drop_flag(field))
            || is_unit
    }

    /// Whether the terminator of `block` is such a step.
    pub fn ends(&self, block: BasicBlock) -> bool {
        self.only_makes_a_future || (self.machine.is_some() && block == START_BLOCK)
    }
}

fn makes_own_future(statement: &StatementKind) -> bool {
    matches!(
        statement,
        StatementKind::Assign(_, Rvalue::Aggregate(AggregateKind::Coroutine(def, _), _))
            if Asyncness::of(*def) == Some(Asyncness::Function)
    )
}
