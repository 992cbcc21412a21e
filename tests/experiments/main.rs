//! Tests reasons by experiment. A reason blames some code for an effect, so with that code taken
//! away the effect must go, and with only what comes after it taken away the effect must stay.
//!
//! The subjects are the programs in `tests/programs/`. Every fact about a type is tried, and each
//! use that keeps a loan alive from a statement of its own. A destructor cannot be taken away like
//! that. A variable has rights on every line, so those are sampled: `RIGHTS=1000` tries up to that many in
//! each program.

mod loans;
mod program;
mod rights;
mod types;

/// What became of the experiments of one kind.
#[derive(Default)]
struct Tally {
    tried: usize,
    /// Facts about a part of one statement, which cannot be taken away by itself.
    passed_over: usize,
    refuted: Vec<String>,
}

impl Tally {
    /// `at_least` keeps a change that loses the facts from passing for want of experiments.
    fn conclude(self, at_least: usize) {
        println!("{} experiments, and {} facts passed over", self.tried, self.passed_over);
        assert!(self.refuted.is_empty(), "{}", self.refuted.join("\n"));
        assert!(self.tried >= at_least, "only {} experiments were made", self.tried);
    }

    fn record(&mut self, holds: bool, failure: impl FnOnce() -> String) {
        self.tried += 1;
        if !holds {
            self.refuted.push(failure());
        }
    }
}
