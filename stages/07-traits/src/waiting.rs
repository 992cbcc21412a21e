//! Spares the solver a look at the obligations that nothing has happened to.
//!
//! Each `println!("{}", 1)` leaves a goal that waits until the end of the body, and the solver runs
//! after nearly every statement. So it notes, for each variable, the first obligation that waits for
//! it. The next run begins at the first whose variable has been bound since:
//!
//! ```text
//! 0   ?a: Display       asleep
//! 1   ?b: Display       ?b has been bound: the run begins here
//! 2   ?c: Display
//! 3   u8: Copy          new, and so awake in any case
//! ```

use base::HashMap;
use types::*;

use crate::resolving::{Variable, visit_variables};
use crate::{InferCx, Obligation};

#[derive(Default)]
pub(crate) struct Waiting {
    /// How many obligations at the start of the list were stalled when the solver last looked.
    asleep: usize,
    /// How much had been learned by then.
    progress: usize,
    /// No obligation before this position has the variable in it.
    first_waiter: HashMap<Variable, usize>,
}

impl InferCx<'_> {
    /// The pending obligations, less some that cannot have the unbound variable `var` in them.
    pub fn pending_on(&self, var: InferVar) -> &[Obligation] {
        let first_waiter = self.first_waiter(Variable::Type(var.index));
        &self.pending[first_waiter.min(self.first_awake())..]
    }

    /// The position of the first obligation that may be worth another try.
    pub(crate) fn first_awake(&self) -> usize {
        if self.waiting.asleep == 0 || self.tracks_regions() {
            return 0;
        }
        let woken = self.bound_since(self.waiting.progress).map(|var| self.first_waiter(var));
        woken.fold(self.waiting.asleep, usize::min)
    }

    fn first_waiter(&self, var: Variable) -> usize {
        self.waiting.first_waiter.get(&var).copied().unwrap_or(usize::MAX)
    }

    /// Notes what the obligations from `start` on wait for. They have all just stalled.
    pub(crate) fn put_to_sleep(&mut self, start: usize) {
        // A probe may yet take back what they know, and a lifetime can wake them too.
        if self.is_in_probe() || self.tracks_regions() {
            self.wake_all();
            return;
        }
        self.waiting.asleep = self.pending.len();
        self.waiting.progress = self.progress();
        for (position, obligation) in self.pending.iter().enumerate().skip(start) {
            let note = |var| {
                let first = self.waiting.first_waiter.entry(var).or_insert(position);
                *first = position.min(*first);
            };
            visit_variables(obligation.goal, |_| true, note);
        }
    }

    /// For when the list has been rearranged.
    pub(crate) fn wake_all(&mut self) {
        self.waiting = Waiting::default();
    }
}
