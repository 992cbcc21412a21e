//! A run that a reader can move through, in both directions.
//!
//! Each event of the run is a *moment*. The timeline keeps a few bytes about each: enough to find
//! "the last time that line 9 ran" with no running. The machine itself is at one moment only.

use std::cell::RefCell;
use std::rc::Rc;

use base::{IndexSet, Listing};
use query::Cx;

use super::checkpoints::Checkpoints;
use super::{Event, Grain, Sandbox, SourceLine, Watcher};
use crate::errors::Unwatchable;
use crate::machine::Machine;
use crate::picture::{self, Picture};
use crate::process::Ending;
use crate::trace;

const MOST_MOMENTS: usize = 1 << 22;
const DEEPEST_CALL: u32 = 10_000;
/// A guess at the bytes of a frame, with its notes, and of the machine's tables.
const FRAME_WEIGHT: u64 = 2 << 10;
const TABLES_WEIGHT: u64 = 256 << 10;

/// Where to go from some moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Motion {
    Stay,
    Next,
    Previous,
    /// As `Next` and `Previous`, but past whatever happens in deeper calls or in other threads.
    Over,
    BackOver,
    /// To when the line is next come to, or was last, or is first of all.
    OnTo(SourceLine),
    BackTo(SourceLine),
    FirstTo(SourceLine),
    /// To the latest panic so far.
    BackToPanic,
    Start,
    End,
}

impl Motion {
    pub fn map_line(self, change: impl FnOnce(SourceLine) -> SourceLine) -> Motion {
        match self {
            Motion::OnTo(line) => Motion::OnTo(change(line)),
            Motion::BackTo(line) => Motion::BackTo(change(line)),
            Motion::FirstTo(line) => Motion::FirstTo(change(line)),
            Motion::Stay
            | Motion::Next
            | Motion::Previous
            | Motion::Over
            | Motion::BackOver
            | Motion::BackToPanic
            | Motion::Start
            | Motion::End => self,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Arrived,
    /// The machine has taken all the steps that it was allowed. Asking again goes on from there.
    NotYet,
    /// There is no such moment. Forwards the run has gone to its end, and backwards it has stayed.
    Never,
}

pub struct Replay<'a> {
    run: Run<'a>,
    sandbox: Rc<RefCell<Sandbox>>,
    checkpoints: Checkpoints<'a>,
    timeline: Vec<Moment>,
    /// The lines that moments are on. `None` stands for no line.
    lines: IndexSet<Option<SourceLine>>,
    is_complete: bool,
}

/// A run at one of its moments.
#[derive(Clone)]
pub(super) struct Run<'a> {
    pub index: usize,
    pub watcher: Watcher,
    machine: Machine<'a>,
    event: Event,
}

#[derive(Clone, Copy)]
struct Moment {
    /// Its position in [`Replay::lines`].
    line: u32,
    depth: u32,
    thread: u16,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// The run comes to its line.
    Entry,
    Panic,
    Other,
}

impl Run<'_> {
    pub fn weight(&self) -> u64 {
        let waiting: usize = self.machine.other_threads().map(|(_, stack)| stack.len()).sum();
        let frames = (self.machine.stack.len() + waiting) as u64;
        let Machine { memory, clocks, .. } = &self.machine;
        memory.weight() + clocks.weight() + frames * FRAME_WEIGHT + TABLES_WEIGHT
    }

    fn line(&self) -> Option<SourceLine> {
        let frame = self.machine.stack.last()?;
        match &self.event {
            Event::Line(line) => Some(*line),
            Event::Step(step) => frame.notes.as_ref()?.table.line_at(step.block, step.statement),
            Event::StillBusy | Event::Panic | Event::End(_) => {
                SourceLine::of(self.machine.cx, frame.users_origin()?)
            }
        }
    }
}

impl<'a> Replay<'a> {
    /// At the first moment. The crate has a `main`.
    pub fn new(cx: &'a Cx, grain: Grain) -> Replay<'a> {
        let sandbox = Rc::new(RefCell::new(Sandbox::new(cx)));
        let mut machine = Machine::for_sandbox(cx, sandbox.clone());
        let mut watcher = Watcher::start(&mut machine, grain);
        watcher.deepest = DEEPEST_CALL;
        let event = watcher.next_event(&mut machine);

        let run = Run { index: 0, watcher, machine, event };
        let checkpoints = Checkpoints::starting_with(&run, &sandbox.borrow());
        let mut replay = Replay {
            run,
            sandbox,
            checkpoints,
            timeline: Vec::new(),
            lines: IndexSet::default(),
            is_complete: false,
        };
        replay.record();
        replay
    }

    /// The number of the present moment, counted from 0.
    pub fn index(&self) -> usize {
        self.run.index
    }

    /// How many moments the run has, once it has been to its end.
    pub fn length(&self) -> Option<usize> {
        self.is_complete.then_some(self.timeline.len())
    }

    /// Where the program's own code has got to.
    pub fn line(&self) -> Option<SourceLine> {
        self.run.line()
    }

    /// If this is the last moment.
    pub fn ending(&self) -> Option<&Ending> {
        if let Event::End(ending) = &self.run.event { Some(ending) } else { None }
    }

    /// The stack and the heap. `shows_all` unfolds temporaries, and long lists.
    pub fn picture(&mut self, shows_all: bool) -> Picture {
        let Run { machine, event, watcher, .. } = &mut self.run;
        picture::take(machine, event, &watcher.waiting, &self.sandbox.borrow(), shows_all)
    }

    /// The block of MIR that is running, and the locals of its function.
    pub fn mir_listing(&mut self) -> Listing {
        let Run { machine, event, watcher, .. } = &mut self.run;
        trace::snapshot(machine, event, &watcher.waiting, &self.sandbox.borrow())
    }

    /// Makes `motion` from the moment `from`. What is new of the run may take `patience` steps.
    pub fn seek(&mut self, from: usize, motion: Motion, patience: u64) -> Arrival {
        // After an edit, a reader may stand at a moment that this run has yet to come to.
        if from >= self.timeline.len() {
            let arrival = self.forwards(from, patience, |_, _| true);
            if arrival != Arrival::Arrived {
                return arrival;
            }
        }

        match motion {
            Motion::Stay => self.forwards(from, patience, |_, _| true),
            Motion::Start => self.forwards(0, patience, |_, _| true),
            Motion::End => {
                let is_last = |replay: &Self, index| replay.length() == Some(index + 1);
                self.forwards(from, patience, is_last)
            }

            Motion::Next => self.forwards(from + 1, patience, |_, _| true),
            Motion::Over => self.forwards(from + 1, patience, |it, to| it.is_level_with(from, to)),
            Motion::OnTo(line) => self.forwards(from + 1, patience, |it, to| it.enters(line, to)),
            Motion::FirstTo(line) => self.forwards(0, patience, |it, to| it.enters(line, to)),

            Motion::Previous => self.backwards(from, |_, _| true),
            Motion::BackOver => self.backwards(from, |it, to| it.is_level_with(from, to)),
            Motion::BackTo(line) => self.backwards(from, |it, to| it.enters(line, to)),
            Motion::BackToPanic => {
                self.backwards(from, |it, to| it.timeline[to].kind == Kind::Panic)
            }
        }
    }

    /// Whether the moment `to` is in the same call as `from`, or in one further out.
    fn is_level_with(&self, from: usize, to: usize) -> bool {
        let (from, to) = (self.timeline[from], self.timeline[to]);
        to.thread == from.thread && to.depth <= from.depth
    }

    fn enters(&self, line: SourceLine, index: usize) -> bool {
        let moment = self.timeline[index];
        moment.kind == Kind::Entry && self.lines[moment.line as usize] == Some(line)
    }

    fn forwards(
        &mut self,
        first: usize,
        patience: u64,
        is_wanted: impl Fn(&Self, usize) -> bool,
    ) -> Arrival {
        if let Some(known) = (first..self.timeline.len()).find(|&index| is_wanted(self, index)) {
            self.go_to(known);
            return Arrival::Arrived;
        }

        self.go_to(self.timeline.len() - 1);
        let deadline = self.run.watcher.steps + patience;
        while !self.is_complete {
            if self.run.watcher.steps >= deadline {
                return Arrival::NotYet;
            }
            self.advance();
            if self.run.index >= first && is_wanted(self, self.run.index) {
                return Arrival::Arrived;
            }
        }
        Arrival::Never
    }

    fn backwards(&mut self, from: usize, is_wanted: impl Fn(&Self, usize) -> bool) -> Arrival {
        let found = (0..from).rfind(|&index| is_wanted(self, index));
        self.go_to(found.unwrap_or(from));
        if found.is_some() { Arrival::Arrived } else { Arrival::Never }
    }

    /// `index` is on the timeline.
    fn go_to(&mut self, index: usize) {
        let (nearest, sandbox) = self.checkpoints.before(index);
        if !(nearest.index..=index).contains(&self.run.index) {
            self.run.clone_from(nearest);
            self.sandbox.replace(sandbox.clone());
        }
        while self.run.index < index {
            self.advance();
        }
    }

    fn advance(&mut self) {
        let Run { index, watcher, machine, event } = &mut self.run;
        *index += 1;
        if *index == MOST_MOMENTS - 1 {
            let stop = Unwatchable::Length(MOST_MOMENTS).into();
            *event = Event::End(Rc::new(machine.ending(&stop)));
        } else {
            *event = watcher.next_event(machine);
        }

        if self.run.index == self.timeline.len() {
            self.record();
        }
        self.checkpoints.offer(&self.run, &self.sandbox.borrow());
    }

    fn record(&mut self) {
        let line = self.lines.insert_full(self.run.line()).0 as u32;
        let Run { machine, event, .. } = &self.run;
        let innermost = machine.stack.iter().rev().find_map(|frame| frame.notes.as_deref());
        let depth = innermost.map_or(0, |notes| notes.depth);

        // A line is several steps of MIR, of which only the first enters it.
        let goes_on = self.timeline.last().is_some_and(|last| last.line == line);
        let kind = match event {
            Event::Step(_) if goes_on => Kind::Other,
            Event::Line(_) | Event::Step(_) => Kind::Entry,
            Event::Panic => Kind::Panic,
            Event::StillBusy | Event::End(_) => Kind::Other,
        };
        self.is_complete = matches!(event, Event::End(_));
        self.timeline.push(Moment { line, depth, thread: machine.running_thread() as u16, kind });
    }
}
