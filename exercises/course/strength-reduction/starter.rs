//! Replaces `*`, `/` and `%` by a power of two with a shift or a mask.

use mir::*;
use optimize::{Journal, MirPass, PassContext};
use query::Providers;

pub fn provide(providers: &mut Providers) {
    optimize::add_pass(providers, "StrengthReduction", &StrengthReduction);
}

struct StrengthReduction;

impl MirPass for StrengthReduction {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        // Your code goes here.
    }
}
