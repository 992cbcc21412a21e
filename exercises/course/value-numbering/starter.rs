//! Replaces an operation by a copy, if the block has computed the same value already.

use base::IndexMap;
use mir::dataflow::{BitSet, borrowed_locals};
use mir::*;
use optimize::{Journal, MirPass, PassContext};
use query::Providers;

pub fn provide(providers: &mut Providers) {
    optimize::add_pass(providers, "ValueNumbering", &ValueNumbering);
}

struct ValueNumbering;

impl MirPass for ValueNumbering {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        for (_, statement) in statements_mut(&mut body.blocks) {
            statement.edit_operands(|operand| *operand = operand.copied());
        }
        // Your code goes here.
    }
}
