//! Sends a jump past a switch whose value is known on the way to it.

use base::HashMap;
use mir::dataflow::{BitSet, borrowed_locals};
use mir::*;
use optimize::{Journal, MirPass, PassContext};
use query::Providers;

pub fn provide(providers: &mut Providers) {
    optimize::add_pass(providers, "JumpThreading", &JumpThreading);
}

struct JumpThreading;

impl MirPass for JumpThreading {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        // Your code goes here.
    }
}
