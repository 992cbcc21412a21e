//! Copies of a run, from which it can be taken up again.
//!
//! ```text
//! |         |       |     |   |  | | ||^|| | |  |    |        |
//! start                            the reader
//! ```
//!
//! There is room for only so many. A reader mostly moves a few steps, so those that are kept lie
//! close together near the reader, and further apart with distance.

use super::Sandbox;
use super::replay::Run;
use super::sandbox::ROOM;

/// All of them together weigh no more than this, in bytes.
const GREATEST_SHARE: u64 = ROOM / 2;
/// They are at least so many of the machine's steps apart: a few milliseconds.
const LEAST_GAP: u64 = 50_000;
/// One step takes about as long as copying this many bytes. Copying is to be the lesser cost.
const BYTES_FOR_A_STEP: u64 = 16;

struct Checkpoint<'a> {
    run: Run<'a>,
    sandbox: Sandbox,
    weight: u64,
}

/// In the order of the run. The first is its start, and stays.
pub(super) struct Checkpoints<'a>(Vec<Checkpoint<'a>>);

impl<'a> Checkpoints<'a> {
    pub fn starting_with(run: &Run<'a>, sandbox: &Sandbox) -> Checkpoints<'a> {
        Checkpoints(vec![Checkpoint { run: run.clone(), sandbox: sandbox.clone(), weight: 0 }])
    }

    /// The last one that is not after the moment `index`.
    pub fn before(&self, index: usize) -> (&Run<'a>, &Sandbox) {
        let found = &self.0[self.count_up_to(index) - 1];
        (&found.run, &found.sandbox)
    }

    fn count_up_to(&self, index: usize) -> usize {
        self.0.partition_point(|checkpoint| checkpoint.run.index <= index)
    }

    /// Keeps a copy, if it is worth its cost.
    pub fn offer(&mut self, run: &Run<'a>, sandbox: &Sandbox) {
        let position = self.count_up_to(run.index);
        let gap = run.watcher.steps - self.steps_at(position - 1);
        if gap < LEAST_GAP {
            return;
        }
        let weight = run.weight();
        let room = GREATEST_SHARE.min(ROOM.saturating_sub(weight));
        let is_kept = gap >= weight / BYTES_FOR_A_STEP && weight <= room;

        let room_for_others = if is_kept { room - weight } else { room };
        while self.0.iter().map(|kept| kept.weight).sum::<u64>() > room_for_others {
            self.0.remove(self.least_missed(run.watcher.steps));
        }
        if !is_kept {
            return;
        }
        let new = Checkpoint { run: run.clone(), sandbox: sandbox.clone(), weight };
        self.0.insert(self.count_up_to(run.index), new);
    }

    /// The one that leaves the smallest hole, for its distance from where the reader is `now`.
    fn least_missed(&self, now: u64) -> usize {
        let loss = |position: usize| {
            let steps = self.steps_at(position);
            let next = self.0.get(position + 1).map_or(steps.max(now), |it| it.run.watcher.steps);
            let hole = next - self.steps_at(position - 1);
            hole as f64 / (steps.abs_diff(now) + 1) as f64
        };
        let least = (1..self.0.len()).min_by(|&a, &b| loss(a).total_cmp(&loss(b)));
        least.expect("the start weighs nothing, so another has taken the room")
    }

    fn steps_at(&self, position: usize) -> u64 {
        self.0[position].run.watcher.steps
    }
}
