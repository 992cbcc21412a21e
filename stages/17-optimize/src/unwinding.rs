//! What a panic at some point would really drop, for a reason to say.
//!
//! ```text
//! flag = false
//! consume(move text) -> [unwind: bb7]       bb7 (cleanup): if flag { drop(text) }
//! ```
//!
//! Many calls share one cleanup, so it has a drop for each value that any of them needs dropped.
//! Here that of `text` cannot run. To see so takes following the drop flags.

use std::collections::VecDeque;

use base::IndexMap;
use mir::dataflow::{Analysis, Facts, Solution, solve_forward};
use mir::*;

use crate::known::Known;

pub(crate) struct Unwinding {
    body: Body,
    flags: Solution<Known<u128>>,
}

impl Unwinding {
    pub fn of(body: &Body) -> Unwinding {
        Unwinding { body: body.clone(), flags: solve_forward(&Flags(&body.locals), body) }
    }

    /// What may be dropped when `block` panics into `pad`: a place for each local, the nearest first.
    pub fn drops(&self, block: BasicBlock, pad: BasicBlock) -> Vec<Place> {
        let mut known = self.flags[block].clone().unwrap_or_else(Known::nothing);
        Flags(&self.body.locals).statements(&mut known, &self.body, block);
        self.drops_given(pad, known)
    }

    /// The same, if the flags might be anything.
    pub fn all_drops(&self, pad: BasicBlock) -> Vec<Place> {
        self.drops_given(pad, Known::nothing())
    }

    fn drops_given(&self, pad: BasicBlock, known: Known<u128>) -> Vec<Place> {
        let mut dropped = IndexMap::default();
        for reached in self.reached_from(pad, known) {
            if let TerminatorKind::Drop { place, .. } = self.body.blocks[reached].terminator.kind {
                dropped.entry(place.local).or_insert(place);
            }
        }
        dropped.into_values().collect()
    }

    /// A switch on a flag that is known goes only one way.
    fn reached_from(&self, pad: BasicBlock, known: Known<u128>) -> Vec<BasicBlock> {
        let mut reached = IndexMap::from_iter([(pad, known)]);
        let mut waiting = VecDeque::from([pad]);
        while let Some(block) = waiting.pop_front() {
            let mut known = reached[&block].clone();
            Flags(&self.body.locals).statements(&mut known, &self.body, block);
            for next in possible_successors(&self.body.blocks[block].terminator.kind, &known) {
                let is_news = match reached.get_mut(&next) {
                    Some(earlier) => earlier.join(&known),
                    None => reached.insert(next, known.clone()).is_none(),
                };
                if is_news {
                    waiting.push_back(next);
                }
            }
        }
        reached.into_keys().collect()
    }
}

fn possible_successors(kind: &TerminatorKind, known: &Known<u128>) -> Vec<BasicBlock> {
    if let Some((value, cases, otherwise)) = kind.as_switch()
        && let Some(bits) = value.place().and_then(|flag| known.about(flag))
    {
        return vec![switch_target(cases, otherwise, bits)];
    }
    kind.successors().into_iter().collect()
}

/// The analysis: the values of the drop flags. Only statements set them.
struct Flags<'a>(&'a Locals);

impl Analysis for Flags<'_> {
    type Facts = Known<u128>;

    fn start(&self) -> Known<u128> {
        Known::nothing()
    }

    fn statement(&self, known: &mut Known<u128>, statement: &Statement, _: Location) {
        let Some((flag, value)) = statement.as_assignment() else { return };
        if self.0[flag.local].purpose != Purpose::DropFlag {
            return;
        }
        known.forget(|local, _| local == flag.local);
        if let Rvalue::Use(Operand::Constant(constant)) = *value
            && let Some(bits) = constant.bits()
        {
            known.learn(flag, bits);
        }
    }

    fn terminator(&self, _: &mut Known<u128>, _: &Terminator, _: Location) {}
}
