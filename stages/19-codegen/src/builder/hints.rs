//! What a back end is told besides. A program means the same if all of this is ignored.

use base::Origin;
use mir::{LocalDecl, SourceScope};

use super::Value;

pub trait Hints {
    // For whoever reads the code, or steps through it.

    /// The instructions that are built from now on come from here, or from nowhere.
    fn locate(&self, _position: Option<(Origin, SourceScope)>) {}
    /// The value is that of a local with this name.
    fn name(&self, _value: Value, _name: &str) {}
    fn describe_variable(&self, _variable: &Variable) {}

    // For an optimiser.

    /// Something holds of the value that a load or a `select` has just given.
    fn promise(&self, _value: Value, _promise: Promise) {}
    fn assume(&self, _condition: Value) {}
    /// A stack slot comes into use, or what it holds no longer matters.
    fn mark_storage(&self, _slot: Value, _is_live: bool) {}
    /// How often the branch or the switch that has just been built went each way. A switch's
    /// `otherwise` comes first.
    fn weigh_branch(&self, _weights: &[u64]) {}
    /// The back end is to act as if unknown code read and wrote the memory at this address.
    fn expose(&self, _address: Value) {}
}

#[derive(Clone, Copy)]
pub enum Promise {
    /// It is in `first..=last`, which may wrap around.
    Range {
        first: u128,
        last: u128,
    },
    NotNull,
    /// The memory that it came from never changes.
    Invariant,
    /// The test of this `select` follows no pattern, so a branch would be slower.
    Unpredictable,
}

/// Where a debugger finds a variable: it starts at `slot`, and for each of `offsets`, follows the
/// pointer there and adds that.
pub struct Variable<'a> {
    pub declaration: &'a LocalDecl,
    /// Arguments are numbered from 1.
    pub argument: Option<u32>,
    pub slot: Value,
    pub offsets: &'a [u64],
}
