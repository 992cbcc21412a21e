//! Runs MIR, one statement at a time, on a memory that remembers more than a real one.
//!
//! ```text
//! const AREA: u32 = square(3) + 1;        =>        AREA = 0a 00 00 00
//! unsafe { drop(boxed); *pointer }        =>        error: memory is used after it was freed
//! ```
//!
//! Each byte knows whether it was ever written, and each pointer which allocation it came from.
//! That is how a constant's pointers can be handed to the linker, and how undefined behaviour is
//! caught where it happens.
//!
//! One machine runs both constants and whole programs. A program also has a `process` around it:
//! a heap, threads and a C library, which reach the world only through a [`Host`].
//!
//! A program is also held to the rules about which references may alias, and which accesses may
//! race. Those need a `history` of each allocation.
//!
//! Start at `machine`, which takes the steps, and `memory`. `errors` lists all that can go wrong.
//! `watching` runs a program for a reader, and `picture` and `trace` draw what it finds.
//!
//! **Invariant:** the interpreter uses the same layouts as the back end, so the bytes of a constant
//! can be copied into the executable as they are.
//!
//! rustc's is `rustc_const_eval`, on which Miri is built. Ours keeps every local in memory.

mod aliasing;
mod calls;
mod constants;
mod describe;
mod errors;
mod export;
mod final_value;
mod functions;
mod globals;
mod history;
mod intrinsics;
mod leaks;
mod machine;
mod memory;
mod padding;
mod per_byte;
mod picture;
mod places;
mod process;
mod races;
mod report;
mod rvalues;
mod signatures;
mod trace;
mod unwinding;
mod validity;
mod watching;

pub use picture::Picture;
pub use process::{Answer, Change, Ending, FileCall, Host, run};
pub use trace::{listing, trace};
pub use watching::{Arrival, Grain, Motion, Replay, SourceLine, next_line_with_code};

use query::Providers;
use types::queries;

pub fn provide(providers: &mut Providers) {
    providers.set::<queries::eval_const>(constants::eval_const);
    providers.set::<queries::eval_static>(constants::eval_static);
    providers.set::<queries::eval_to_tree>(constants::eval_to_tree);
}
