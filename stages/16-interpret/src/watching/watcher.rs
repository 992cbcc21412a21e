//! Takes the machine's steps, one after another, until something is worth showing.

use std::collections::VecDeque;
use std::rc::Rc;

use base::HashMap;
use mir::{BasicBlock, Operand, StatementKind, TerminatorKind};
use types::{Instance, TyKind};

use super::futures::{Polled, Waiting};
use super::lines::{LineTable, SourceLine};
use super::notes::Notes;
use crate::errors::Unwatchable;
use crate::machine::{Fallible, Frame, Machine, Stop};
use crate::process::{Ending, UNWINDER};

/// So many steps in a row with nothing to show are an event themselves. A reader can then stop a
/// program that is stuck inside the library.
const LONGEST_SILENCE: u64 = 2_000_000;

/// How finely a run is cut up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    /// An event each time that the program's own code comes to another line.
    Lines,
    /// One for each assignment and terminator in its MIR.
    Statements,
}

#[derive(Clone)]
pub(crate) enum Event {
    /// The innermost call is about to run this line.
    Line(SourceLine),
    Step(MirStep),
    StillBusy,
    /// A panic has printed its message, and is about to unwind the stack.
    Panic,
    End(Rc<Ending>),
}

/// In the innermost call: a statement that has just run, a terminator that is about to, or a call
/// that has returned.
#[derive(Clone, Copy)]
pub(crate) struct MirStep {
    pub block: BasicBlock,
    pub statement: usize,
    pub is_return: bool,
    /// The place that now has a new value.
    pub wrote: Option<mir::Place>,
}

#[derive(Clone)]
pub(crate) struct Watcher {
    grain: Grain,
    /// The machine's own steps so far, the library's among them.
    pub steps: u64,
    /// Calls of the program's own code may nest this deep.
    pub deepest: u32,
    pub waiting: Waiting,
    last_event_at: u64,
    /// The events that the machine's present state has, and that have not been given out.
    due: VecDeque<Event>,
    /// The thread that takes the next step has been chosen, and that step has been looked at.
    is_poised: bool,
    is_panic_starting: bool,
    tables: HashMap<Option<Instance>, Rc<LineTable>>,
}

impl Watcher {
    /// Starts the program on a machine that has not run yet.
    pub fn start(machine: &mut Machine, grain: Grain) -> Watcher {
        let mut watcher = Watcher {
            grain,
            steps: 0,
            deepest: u32::MAX,
            waiting: Waiting::default(),
            last_event_at: 0,
            due: VecDeque::new(),
            is_poised: false,
            is_panic_starting: false,
            tables: HashMap::default(),
        };
        if let Err(stop) = machine.start_main() {
            watcher.end(machine, &stop);
        }
        watcher
    }

    /// Not to be called again after [`Event::End`].
    pub fn next_event(&mut self, machine: &mut Machine) -> Event {
        loop {
            if let Some(event) = self.due.pop_front() {
                self.last_event_at = self.steps;
                return event;
            }
            let outcome =
                if self.is_poised { self.step(machine) } else { self.look_ahead(machine) };
            self.is_poised = !self.is_poised;
            if let Err(stop) = outcome {
                self.end(machine, &stop);
            }
        }
    }

    pub fn end(&mut self, machine: &Machine, stop: &Stop) {
        self.due.push_back(Event::End(Rc::new(machine.ending(stop))));
    }

    fn look_ahead(&mut self, machine: &mut Machine) -> Fallible {
        machine.schedule()?;
        if self.steps - self.last_event_at >= LONGEST_SILENCE {
            self.due.push_back(Event::StillBusy);
        }
        if !machine.frame().function.is_users {
            self.look_for_a_panic(machine.frame());
            return Ok(());
        }

        if machine.frame().notes.is_none() {
            self.begin_notes(machine)?;
        }
        self.look_at_own_code(machine.frame());
        Ok(())
    }

    fn look_for_a_panic(&mut self, frame: &Frame) {
        self.is_panic_starting |= frame.function.starts_panic;
        if self.is_panic_starting && is_about_to_unwind(frame) {
            self.is_panic_starting = false;
            self.due.push_back(Event::Panic);
        }
    }

    fn begin_notes(&mut self, machine: &mut Machine) -> Fallible {
        let caller = machine.stack.iter().rev().find_map(|frame| frame.notes.as_deref());
        let depth = caller.map_or(0, |notes| notes.depth + 1);
        if depth >= self.deepest {
            return Err(Unwatchable::Depth(self.deepest).into());
        }

        let cx = machine.cx;
        let function = machine.frame().function.clone();
        let new_table = || Rc::new(LineTable::new(cx, &function.body, self.grain));
        let table = self.tables.entry(function.instance).or_insert_with(new_table).clone();
        let mut notes = Notes::new(&function.body, table, depth);

        let frame = machine.frame().clone();
        if let Some(place) = machine.future_polled_by(&frame)
            && let Ok(future) = machine.future_at(place)
        {
            notes.lost_parts = self.waiting.losses(&future).to_vec();
            notes.polled = Some(Polled::new(future, &function.body));
        }
        machine.frame().notes = Some(Box::new(notes));
        Ok(())
    }

    fn look_at_own_code(&mut self, frame: &mut Frame) {
        let Frame { ref function, ref mut notes, block, statement, .. } = *frame;
        let body = &function.body;
        let notes = notes.as_mut().expect("they have been begun");
        let came_from = notes.awaited.take();
        if let Some(from) = came_from {
            notes.after_terminator(body, from, block);
        }
        if let Some(polled) = &mut notes.polled {
            let data = &body.blocks[block];
            let next = data.statements.get(statement);
            polled.move_to(body, next.map_or(data.terminator.scope, |next| next.scope));
        }

        if self.grain == Grain::Lines {
            if let Some(line) = notes.table.line_at(block, statement)
                && notes.line.replace(line) != Some(line)
                && !function.is_derived
            {
                self.due.push_back(Event::Line(line));
            }
            return;
        }

        if let Some(call) = came_from
            && let Some(result) = body.call_result_on(call, block)
        {
            let statement = body.blocks[call].statements.len();
            let returned = MirStep { block: call, statement, is_return: true, wrote: Some(result) };
            self.due.push_back(Event::Step(returned));
        }
        // A terminator is shown before it runs, since it may leave the function.
        if statement == body.blocks[block].statements.len() {
            let next = MirStep { block, statement, is_return: false, wrote: None };
            self.due.push_back(Event::Step(next));
        }
    }

    fn step(&mut self, machine: &mut Machine) -> Fallible {
        self.steps += 1;
        let frame = machine.frame();
        let Some(notes) = &mut frame.notes else { return machine.step() };

        let function = frame.function.clone();
        let Frame { block, statement: index, .. } = *frame;
        let data = &function.body.blocks[block];
        let Some(statement) = data.statements.get(index) else {
            notes.before_terminator(block, &data.terminator);
            if data.terminator.kind == TerminatorKind::Return {
                self.remember_future(machine);
            }
            return machine.step();
        };

        let outcome = machine.step();
        if outcome.is_ok()
            && let Some(notes) = &mut machine.frame().notes
        {
            notes.after_statement(&function.body, statement);
        }
        // An assignment is shown after it has run, with what it wrote.
        if self.grain == Grain::Statements
            && let StatementKind::Assign(place, _) = statement.kind
        {
            let wrote = outcome.is_ok().then_some(place);
            let done = MirStep { block, statement: index, is_return: false, wrote };
            self.due.push_back(Event::Step(done));
        }
        outcome
    }

    /// The notes of a `poll` end with its call, but its future lives on.
    fn remember_future(&mut self, machine: &mut Machine) {
        let Frame { function, notes: Some(notes), .. } = machine.frame() else { return };
        let Some(place) = notes.polled.as_ref().map(|polled| polled.future.place) else { return };
        let body = function.body.clone();
        let losses = notes.lost_parts.clone();
        if let Ok(future) = machine.future_at(place) {
            self.waiting.suspend(&future, &body, &losses);
        }
    }
}

fn is_about_to_unwind(frame: &Frame) -> bool {
    let block = &frame.function.body.blocks[frame.block];
    let TerminatorKind::Call { callee: Operand::Constant(callee), .. } = block.terminator.kind
    else {
        return false;
    };
    let is_unwinder = matches!(callee.ty.kind(), TyKind::FnDef(def, _) if def.name() == UNWINDER);
    is_unwinder && frame.statement == block.statements.len()
}
