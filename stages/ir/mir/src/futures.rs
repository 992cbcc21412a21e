//! What an `async` body has become, and what is where in its future.
//!
//! ```text
//! field      0          1         2        3
//!            drink      state     label    future
//!            captures             saved locals
//! ```
//!
//! The code of `poll` needs only the numbers. The names are for pictures and for debuggers.

use std::sync::Arc;

use base::Symbol;
use query::Cx;
use serde::{Deserialize, Serialize};
use types::coroutine::{FIRST_SUSPENSION, RETURNED, States, Suspension, UNRESUMED};

use crate::*;

/// The two functions that share the work of a coroutine, and the states that they switch on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StateMachine {
    pub states: Arc<States>,
    pub poll: Arc<Body>,
    /// Its drop glue.
    pub drop: Body,
    pub captures: Vec<CapturedField>,
    pub variables: Vec<FutureVariable>,
}

/// A field that is filled when the future is made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CapturedField {
    pub name: Symbol,
    /// It is that of an `async fn`, so the first poll moves it into a variable.
    pub is_argument: bool,
    /// The field that this variable has become, if it is saved.
    pub moved_to: Option<usize>,
}

/// A variable that `poll` has no local for, since it is captured or saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FutureVariable {
    /// Its scope is one of those of `poll`.
    pub declaration: LocalDecl,
    pub field: usize,
    /// The way on from that field, such as through the reference that a capture is.
    pub path: Vec<Projection>,
}

impl StateMachine {
    pub fn state_count(&self) -> u32 {
        FIRST_SUSPENSION + self.states.suspensions.len() as u32
    }

    /// The `.await` at which a future in this state waits, if it does at one.
    pub fn suspension(&self, state: u32) -> Option<&Suspension> {
        self.states.suspensions.get(state.checked_sub(FIRST_SUSPENSION)? as usize)
    }

    /// Completes "the future ..".
    pub fn state_in_words(&self, cx: &Cx, state: u32) -> String {
        let Some(suspension) = self.suspension(state) else {
            let words = match state {
                UNRESUMED => "has not started",
                RETURNED => "has returned",
                _ => "has panicked",
            };
            return words.to_owned();
        };
        let origin = suspension.origin;
        match hir::line_of_origin(cx, origin).filter(|_| cx.is_local(origin.node.owner)) {
            Some(line) => format!("waits on line {line}"),
            None => "waits in another crate".to_owned(),
        }
    }

    pub fn state_field(&self) -> usize {
        self.captures.len()
    }

    /// The field of the saved local at this position.
    pub fn saved_field(&self, position: usize) -> usize {
        self.state_field() + 1 + position
    }

    pub fn field_name(&self, field: usize) -> String {
        match (self.captures.get(field), field.checked_sub(self.saved_field(0))) {
            (Some(capture), _) => capture.name.to_string(),
            (None, Some(position)) => self.states.field_name(position),
            (None, None) => "state".to_owned(),
        }
    }

    /// The fields that may hold something in a state, apart from the state itself.
    pub fn fields_in(&self, state: u32) -> Vec<usize> {
        let captures = 0..self.captures.len();
        if state == UNRESUMED {
            return captures.collect();
        }
        let Some(suspension) = self.suspension(state) else { return Vec::new() };
        let kept = captures.filter(|&field| !self.captures[field].is_argument);
        kept.chain(suspension.saved.iter().map(|&position| self.saved_field(position))).collect()
    }
}

impl Body {
    /// In a `poll` function, the field of the future that `place` is in, as in `(*_1.pointer).name`.
    pub fn field_of_future(&self, place: Place) -> Option<usize> {
        let [_, Projection::Deref, Projection::Field(field, _), ..] = place.projection[..] else {
            return None;
        };
        (self.kind == BodyKind::Poll && place.local == SELF_ARG).then_some(field as usize)
    }

    /// In the `poll` or the `drop` of a future, the block that its first switch picks for a state.
    pub fn entry_for(&self, state: u32) -> Option<BasicBlock> {
        let TerminatorKind::SwitchInt { cases, .. } = &self.blocks[START_BLOCK].terminator.kind
        else {
            return None;
        };
        cases.iter().find(|&&(value, _)| value == state.into()).map(|&(_, block)| block)
    }

    /// Whether code in `scope` can see a variable that is declared in `outer`.
    pub fn is_within_scope(&self, scope: SourceScope, outer: SourceScope) -> bool {
        std::iter::successors(Some(scope), |&it| self.scopes[it].parent).any(|it| it == outer)
    }
}
