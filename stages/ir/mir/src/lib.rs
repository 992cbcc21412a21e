//! The mid-level IR: a function as a graph of basic blocks.
//!
//! ```text
//! bb0: {
//!     _3 = AddWithOverflow(x, 7_i32)
//!     assert(!_3.1, "attempt to add with overflow") -> bb1
//! }
//! ```
//!
//! No expression nests, every temporary has a name, and every jump, drop and way of unwinding is
//! written out. That makes MIR the place to check borrows, to evaluate constants and to optimise.
//!
//! **Invariant:** types in MIR are normalized, and a body that leaves a stage passes the
//! validator.
//!
//! rustc's is `rustc_middle::mir`.

mod alignment;
pub mod arithmetic;
mod back_end;
mod block_reasons;
mod body;
mod closures;
pub mod dataflow;
mod describe;
mod dominators;
mod edit;
mod futures;
mod mentions;
mod print;
pub mod profile;
pub mod queries;
mod shapes;
mod statement;
mod terminator;
mod typing;
pub mod unit;
mod validate;
pub mod views;
mod visit;

pub use back_end::*;
pub use block_reasons::BlockReasons;
pub use body::*;
pub use dominators::Dominators;
pub use futures::{CapturedField, FutureVariable, StateMachine};
pub use mentions::Mention;
pub use print::{BodyPrinter, listing, title};
pub use queries::{BorrowckResult, MirQueries, runnable_mir};
pub use shapes::statements_mut;
pub use statement::*;
pub use terminator::*;
pub use typing::PlaceTy;
pub use validate::{check_body, validate};
pub use visit::{Access, Location};
