//! What is noted about a call while it is watched. The machine itself never reads this.

use mir::BasicBlock;

#[derive(Clone, Default)]
pub(crate) struct Notes {
    /// The block whose terminator has begun, and has not yet come back here.
    pub awaited: Option<BasicBlock>,
}
