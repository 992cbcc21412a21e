//! Rewrites a body into a simpler one that does the same, one small pass at a time.
//!
//! ```text
//! switchInt(a) -> [42: bb1, otherwise: bb2]
//! bb1: b = true                                   =>      b = Eq(a, 42)
//! bb2: b = false
//! ```
//!
//! LLVM would find most of this by itself, but only after each generic function had been copied for
//! every type. A pass here runs once for all of them.
//!
//! **Invariant:** a pass keeps what the program does, and leaves a body that the validator accepts.
//!
//! rustc's is `rustc_mir_transform`.

mod diff;
mod manager;
mod passes;

use mir::queries;
use query::Providers;

pub use diff::listing;
pub use manager::{Step, Trace, pass_names, trace};
pub use mir::Body;

pub fn provide(providers: &mut Providers) {
    providers.set::<queries::optimized_mir>(manager::optimized_mir);
    providers.set::<queries::instance_mir>(manager::instance_mir);
}
