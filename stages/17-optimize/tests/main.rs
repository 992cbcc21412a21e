//! Small functions before and after the passes. `examples/passes` has a program for each single pass.

mod pipeline;
mod propagation;
mod reasons;

use cutaway_optimize::{touched_blocks, trace};

/// The blocks of the function `f` that the first run of `pass` changed, or gave a reason about.
fn run(pass: &str, program: &str) -> String {
    testing::answer(program, |cx| {
        let trace = trace(cx, testing::item(cx, "f"));
        let index = trace.steps.iter().position(|run| run.name == pass).expect("it is a pass");
        let mut listing = touched_blocks(cx, &trace, index);
        listing.lines.retain(|line| line.noise.is_none());
        listing
    })
}
