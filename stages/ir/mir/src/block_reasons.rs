//! Reasons about the ends of blocks, in a body that is still being written.
//!
//! One `match` has many switches, and one closing brace many drops, all with the same origin. So a
//! reason about one of them also names its block. That gets its final number only when the body is
//! finished, and until then the reason waits here.

use std::panic::Location;

use base::{HashMap, Origin, Outcome, Reason};
use query::Cx;

use crate::BasicBlock;

#[derive(Default)]
pub struct BlockReasons(Vec<(BasicBlock, Reason)>);

impl BlockReasons {
    /// `origin` is that of the terminator of `block`.
    #[track_caller]
    pub fn add(&mut self, block: BasicBlock, origin: Origin, outcome: Outcome, sentence: String) {
        let reason = Reason::new(origin.into(), outcome, sentence.into(), Location::caller());
        self.0.push((block, reason));
    }

    /// Hands them to the journal. `kept` is what [`sort_blocks`](crate::Body::sort_blocks) returned.
    pub fn write(self, cx: &Cx, kept: &[BasicBlock]) {
        if self.0.is_empty() {
            return;
        }
        let new_numbers: HashMap<_, _> = kept.iter().zip((0..).map(BasicBlock::new)).collect();
        for (block, reason) in self.0 {
            if let Some(number) = new_numbers.get(&block) {
                cx.journal().push(Reason { block: Some(number.to_string()), ..reason });
            }
        }
    }
}
