//! Moves variables out of the stack frame, and into values that are set once.
//!
//! ```text
//! block0:  store 0, total                  block0:  jump block1(0)
//!          jump block1
//! block1:  v1 = load total          =>     block1(v1):
//!          v2 = iadd v1, 7                          v2 = iadd v1, 7
//!          store v2, total                          brif .., block1(v2), block2
//!          brif .., block1, block2
//! ```
//!
//! `codegen` gives a stack slot to any local that is assigned twice, and Cranelift would leave it
//! there. But if all that is done with a slot is to load and store, each load can be replaced by the
//! value that was last stored. Where paths with different stores join, the block gets a *parameter*,
//! and each jump to it passes the value that it has. LLVM calls that a `phi`, and this `mem2reg`.
//!
//! It takes three steps, as Cytron and others laid them out in 1991: find the `variables`, decide on
//! the `placement` of parameters, and do the `renaming`.

mod placement;
mod renaming;
mod variables;

use base::Reasons;
use cranelift_codegen::dominator_tree::DominatorTree;
use cranelift_codegen::flowgraph::ControlFlowGraph;
use cranelift_codegen::ir::Function;

use crate::translate::Names;
use variables::Variables;

/// Every block must be reachable.
pub(crate) fn promote_slots(
    function: &mut Function,
    graph: &ControlFlowGraph,
    dominators: &DominatorTree,
    names: &mut Names,
    journal: &Reasons,
) {
    let variables = Variables::of(function, names, journal);
    if !variables.all.is_empty() {
        let parameters = placement::add_parameters(function, graph, dominators, &variables);
        renaming::rename(function, dominators, &variables, &parameters, names);
    }
    for &slot in &variables.emptied {
        function.sized_stack_slots[slot].size = 0;
    }
}
