//! What is noted about the variables that live in a future.
//!
//! An ordinary variable has storage markers, which say when it begins and ends. A saved one is a
//! field that is always there, and may share its bytes with another. So these notes go by scopes,
//! and by the state that the future was resumed in.

use std::sync::Arc;

use base::{HashMap, Origin};
use mir::{Body, BodyKind, FutureVariable, MirQueries, Projection, SELF_ARG, SourceScope};
use mir::{OUTERMOST_SCOPE, StateMachine};
use types::Ty;

use super::notes::{Holding, Loss};
use crate::machine::{Fallible, Frame, Machine};
use crate::places::{Place, Value};

/// A future as it is at one moment.
#[derive(Clone)]
pub(crate) struct Future {
    pub place: Place,
    pub machine: Arc<StateMachine>,
    pub state: u32,
}

/// The notes of one call of a `poll` function.
#[derive(Clone)]
pub(crate) struct Polled {
    /// As it was when the call began.
    pub future: Future,
    /// That of the step that is next.
    scope: SourceScope,
    fields: Vec<Holding>,
}

/// For each future that waits, what had been moved out of it or dropped by then. A future that has
/// been polled is pinned, so its address will do to find it.
#[derive(Clone, Default)]
pub(crate) struct Waiting(HashMap<(u64, Ty), Vec<(mir::Place, Loss)>>);

impl Machine<'_> {
    pub fn future_at(&mut self, place: Place) -> Fallible<Future> {
        let machine = place.ty.coroutine_body().and_then(|body| self.cx.state_machine(body));
        let machine = machine.expect("a future that runs has no errors");
        let state = self.field(place, machine.state_field() as u32)?;
        let state = self.looking(|this| this.read_word(Value::At(state)))?.bits as u32;
        Ok(Future { place, machine, state })
    }

    /// The future that a call polls, if it is one of a `poll` function.
    pub fn future_polled_by(&mut self, frame: &Frame) -> Option<Place> {
        let body = &frame.function.body;
        if body.kind != BodyKind::Poll {
            return None;
        }
        let pin = Place::new(frame.locals[SELF_ARG]?, body.locals[SELF_ARG].ty);
        let reference = self.field(pin, 0).ok()?;
        self.looking(|this| this.project(reference, Projection::Deref)).ok()
    }

    /// Completes "the future ..". While it runs, its state is the one that a panic would leave.
    pub fn state_in_words(&mut self, future: &Future) -> String {
        if future.state == types::coroutine::PANICKED && self.is_polling(future.place) {
            return "is running".to_owned();
        }
        future.machine.state_in_words(self.cx, future.state)
    }

    fn is_polling(&mut self, future: Place) -> bool {
        let others = self.other_threads().flat_map(|(_, stack)| stack);
        let polls =
            self.stack.iter().chain(others).filter(|it| it.function.body.kind == BodyKind::Poll);
        let polls: Vec<Frame> = polls.cloned().collect();
        polls.iter().any(|frame| self.future_polled_by(frame).map(key) == Some(key(future)))
    }

    /// The memory of a variable of a `poll` function. For a capture by reference, that of the
    /// reference, since the variable itself belongs to another call.
    pub fn place_in_future(&mut self, future: Place, variable: &FutureVariable) -> Fallible<Place> {
        let field = self.field(future, variable.field as u32)?;
        let path = variable.path.strip_suffix(&[Projection::Deref]).unwrap_or(&variable.path);
        self.looking(|this| path.iter().try_fold(field, |at, &step| this.project(at, step)))
    }
}

impl Polled {
    pub fn new(future: Future, body: &Body) -> Polled {
        let machine = &future.machine;
        let mut fields = vec![Holding::Declared; machine.saved_field(machine.states.saved.len())];

        let entry =
            body.entry_for(future.state).filter(|_| machine.suspension(future.state).is_some());
        if let Some(entry) = entry {
            for variable in &machine.variables {
                let resumed_in = body.blocks[entry].terminator.scope;
                if body.is_within_scope(resumed_in, variable.declaration.scope) {
                    fields[variable.field] = Holding::NotSaved;
                }
            }
        }
        for field in machine.fields_in(future.state) {
            fields[field] = Holding::AsInMemory;
        }
        Polled { future, scope: OUTERMOST_SCOPE, fields }
    }

    /// The `.await` that this call goes on from.
    pub fn resumed_at(&self) -> Option<Origin> {
        Some(self.future.machine.suspension(self.future.state)?.origin)
    }

    /// A variable is gone when its scope is left, though its bytes stay.
    pub fn move_to(&mut self, body: &Body, scope: SourceScope) {
        let before = std::mem::replace(&mut self.scope, scope);
        if before == scope {
            return;
        }
        for variable in &self.future.machine.variables {
            let own = variable.declaration.scope;
            if body.is_within_scope(before, own) && !body.is_within_scope(scope, own) {
                self.fields[variable.field] = Holding::Declared;
            }
        }
    }

    pub fn fill(&mut self, field: usize) {
        self.fields[field] = Holding::AsInMemory;
    }

    /// Those that are in scope.
    pub fn variables(&self, body: &Body) -> Vec<(&FutureVariable, Holding)> {
        let all = self.future.machine.variables.iter();
        let in_scope = all.filter(|it| body.is_within_scope(self.scope, it.declaration.scope));
        in_scope.map(|variable| (variable, self.fields[variable.field])).collect()
    }
}

impl Waiting {
    /// Keeps those of the `losses` that are in fields which its state holds.
    pub fn suspend(&mut self, future: &Future, body: &Body, losses: &[(mir::Place, Loss)]) {
        let held = future.machine.fields_in(future.state);
        let is_held = |place| body.field_of_future(place).is_some_and(|it| held.contains(&it));
        let kept: Vec<_> = losses.iter().copied().filter(|&(place, _)| is_held(place)).collect();
        if kept.is_empty() {
            self.0.remove(&key(future.place));
        } else {
            self.0.insert(key(future.place), kept);
        }
    }

    /// As places of its `poll` function.
    pub fn losses(&self, future: &Future) -> &[(mir::Place, Loss)] {
        // One that has not started may lie where another was dropped halfway.
        let has_waited = future.machine.suspension(future.state).is_some();
        self.0.get(&key(future.place)).filter(|_| has_waited).map_or(&[], Vec::as_slice)
    }
}

fn key(future: Place) -> (u64, Ty) {
    (future.pointer.as_u64(), future.ty)
}
