//! Adds branches that are never taken, for the borrow checker to follow.
//!
//! ```text
//! match ready {
//!     true if consume(name) => a,      // When the guard says no, `ready` is known to be true.
//!     false => print(name),            // So this arm cannot come next. It is an error all the same.
//!     true => c,
//! }
//! ```
//!
//! Whether a program is valid must not depend on how cleverly its patterns were sorted. So the
//! borrow checker is shown a plainer match, in which every arm can be reached, and any later arm
//! can follow a guard. rustc has a terminator for this, `FalseEdge`. Here it is a switch on a
//! constant.

use base::{HashMap, HashSet, Origin};
use mir::*;
use types::Ty;
use types::thir::Arm;

use super::Leaf;
use crate::builder::Builder;

impl Builder<'_> {
    /// Gives a way in to each leaf that the tests from `start` never reach, and to `otherwise`.
    pub(super) fn reach_every_leaf(
        &mut self,
        origin: Origin,
        start: BasicBlock,
        leaves: &mut [Leaf],
        otherwise: Option<BasicBlock>,
    ) {
        // The usual `let` has no test at all.
        if otherwise.is_none() && matches!(leaves, [only] if only.block == start) {
            return;
        }
        let reached = self.reached_by_tests(start, leaves, otherwise);
        let ends = leaves.iter().map(|leaf| leaf.block).chain(otherwise);
        let missed: Vec<BasicBlock> = ends.filter(|end| !reached.contains(end)).collect();
        if missed.is_empty() {
            return;
        }

        // The first leaf is sure to be reached, so the false edges start just before it.
        let real = self.new_block();
        self.block = std::mem::replace(&mut leaves[0].block, real);
        self.explain_end_of(self.block, origin, |_, code| {
            format!("no value reaches some case of `{code}`, so a false edge gets it checked too")
        });
        self.terminate(origin, false_edges(real, missed));
    }

    /// Lets each guard be followed by the later leaves, up to the next guard, which goes on.
    pub(super) fn follow_guards(&mut self, arms: &[Arm], leaves: &mut [Leaf]) {
        leaves.sort_by_key(|leaf| leaf.arm);
        let mut next_guard = leaves.len().saturating_sub(1);
        for position in (0..leaves.len()).rev() {
            if let Some(guard) = &arms[leaves[position].arm].guard {
                self.follow_guard(guard.origin, &mut leaves[position..=next_guard]);
                next_guard = position;
            }
        }
    }

    /// Lets the guard of the first leaf be followed by each of the others.
    fn follow_guard(&mut self, guard: Origin, leaves: &mut [Leaf]) {
        let Some(real) = leaves[0].otherwise else { return };
        let reached = self.reached_by_tests(real, leaves, None);
        let later = leaves[1..].iter().map(|leaf| leaf.block);
        let missed: Vec<BasicBlock> = later.filter(|block| !reached.contains(block)).collect();
        if missed.is_empty() {
            return;
        }
        let fork = self.add_block(guard, false_edges(real, missed), false);
        self.explain_end_of(fork, guard, |_, code| {
            format!("a false edge leads on to later arms, which are checked as if `{code}` had run")
        });
        leaves[0].otherwise = Some(fork);
    }

    /// The blocks that `start` leads to while no arm is built, if each guard of `leaves` says no.
    fn reached_by_tests(
        &self,
        start: BasicBlock,
        leaves: &[Leaf],
        end: Option<BasicBlock>,
    ) -> HashSet<BasicBlock> {
        let after_guard: HashMap<BasicBlock, BasicBlock> =
            leaves.iter().filter_map(|leaf| Some((leaf.block, leaf.otherwise?))).collect();
        let mut reached = HashSet::default();
        let mut waiting = vec![start];
        while let Some(block) = waiting.pop() {
            let data = &self.body.blocks[block];
            if reached.insert(block) && Some(block) != end && !data.is_cleanup {
                waiting.extend(data.terminator.kind.successors());
                waiting.extend(after_guard.get(&block));
            }
        }
        reached
    }
}

/// Always goes to `real`.
fn false_edges(real: BasicBlock, imagined: Vec<BasicBlock>) -> TerminatorKind {
    let value = Operand::scalar(Ty::usize(), 0);
    TerminatorKind::SwitchInt { value, cases: (1..).zip(imagined).collect(), otherwise: real }
}
