//! What a back end must be able to build.
//!
//! The lowering calls a [`Builder`] once for each instruction. A call adds to the end of the
//! *current block*, and gives a [`Value`] that later calls take as an operand. Each value is set
//! once, by an instruction that every path to its uses passes.
//!
//! ```text
//! fn twice(n: u32) -> u32 { n ^ n }      =>      [n] = begin_function(twice)
//!                                                sum = binary(Xor, n, n)
//!                                                ret([sum])
//!                                                end_function()
//! ```
//!
//! Nothing is declared: a function or a static is named by its symbol, defined here or not. The
//! methods take `&self`, so that one call can be an argument of another. A back end keeps what it
//! has built in a `RefCell`.

mod hints;
mod items;
mod operations;
mod shorthands;
mod signature;
mod values;

use base::Few;
pub use hir::intrinsic::{AtomicUpdate, BitOp, FloatOp};

pub use hints::{Hints, Promise, Variable};
pub use items::{Data, Definition, InlineAssembly, Piece, Unsupported};
pub use operations::*;
pub use signature::{Parameter, Role, Signature};
pub use values::{Block, Location, Type, Value, ValueKind, Where};

pub trait Builder: Hints {
    // Items.

    /// Adds bytes to the object. This may come in the middle of a function.
    fn define_data(&self, data: &Data);
    /// Enters the first block of a new function, and gives its parameters.
    fn begin_function(&self, function: &Definition) -> Vec<Value>;
    fn end_function(&self);

    // Blocks. One may be left unfinished and entered again, and the first is finished last.

    fn new_block(&self, name: &str, position: Where) -> Block;
    fn enter(&self, block: Block);
    fn current_block(&self) -> Block;

    // Arithmetic. Two operands have the same type.

    fn unary(&self, op: Unary, value: Value) -> Value;
    fn binary(&self, op: Binary, left: Value, right: Value) -> Value;
    /// Gives the wrapped result, and whether that is not the true one.
    fn with_overflow(&self, op: Checked, sign: Sign, left: Value, right: Value) -> (Value, Value);
    /// With a NaN on either side, only `NotEqual` holds.
    fn compare(&self, op: Comparison, sign: Sign, left: Value, right: Value) -> Value;
    fn select(&self, test: Value, yes: Value, no: Value) -> Value;
    fn convert(&self, how: Conversion, value: Value, to: Type) -> Value;
    fn float_function(&self, op: FloatOp, arguments: &[Value]) -> Value;

    // Memory.

    /// The address of bytes in the stack frame. They are reserved once, even from inside a loop.
    fn stack_slot(&self, size: u64, align: u64, name: &str) -> Value;
    /// The address `index * stride` bytes further on. `in_bounds` promises the same allocation.
    fn element(&self, pointer: Value, stride: u64, index: Value, in_bounds: bool) -> Value;
    fn load(&self, ty: Type, from: Location, how: Access) -> Value;
    fn store(&self, value: Value, to: Location, how: Access);
    fn copy(&self, to: Location, from: Location, size: Value, how: Copying);
    fn fill(&self, to: Location, byte: Value, size: Value);
    fn atomic(&self, op: Atomic) -> Few<Value>;

    /// The address of a word that starts as zero, and of which each thread has its own. A back end
    /// may give null, and `thread_local!` is then slower.
    fn thread_word(&self) -> Value {
        Value::null()
    }

    // Calls.

    /// If the callee panics, control goes to `landing_pad`, or else leaves this function too.
    /// Building goes on where the call returns, which may be in a new block.
    fn call(
        &self,
        signature: &Signature,
        callee: Value,
        arguments: &[Value],
        landing_pad: Option<Block>,
    ) -> Few<Value>;
    /// Starts a block that only a panic reaches, and gives the exception. One that `catches` need
    /// not resume.
    fn landing_pad(&self, catches: bool) -> Value;
    /// Stops the process with an illegal instruction.
    fn abort(&self);

    // The ends of a block.

    fn jump(&self, to: Block);
    fn branch(&self, test: Value, yes: Block, no: Block);
    fn switch(&self, on: Value, cases: &[(u128, Block)], otherwise: Block);
    fn ret(&self, results: &[Value]);
    /// Hands an exception back to the unwinder.
    fn resume(&self, exception: Value);
    fn unreachable(&self);

    // The program's own instructions, for a back end that has an assembler.

    /// An `asm!`. Gives its outputs, and then if it has labels, the number of the one that it
    /// jumped to. They count from 1.
    fn inline_assembly(&self, _call: &InlineAssembly) -> Result<Vec<Value>, Unsupported> {
        Err(Unsupported)
    }

    /// A naked function or a `global_asm!`.
    fn bare_assembly(&self, _function: &mir::unit::Function) -> Result<(), Unsupported> {
        Err(Unsupported)
    }
}
