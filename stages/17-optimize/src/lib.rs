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
//! Start at the table in `passes/mod.rs`. No pass does much: each makes one kind of change and
//! leaves the litter to later ones, and the results come from their working together. In a debug
//! build, `library_instances` runs a few of them again on the library's code.
//!
//! **Invariant:** a pass keeps what the program does, leaves a body that the validator accepts, and
//! renumbers no block and no local.
//!
//! rustc's is `rustc_mir_transform`.

mod diff;
mod enum_switch;
mod journal;
mod known;
mod library_instances;
mod manager;
mod passes;
mod trace;
mod unwinding;

use mir::queries;
use query::Providers;

pub use diff::{listing, touched_blocks};
pub use journal::Journal;
pub use manager::{MirPass, PassContext, PassQueries, add_pass, pass_names};
pub use mir::Body;
pub use trace::{PassRun, Trace, trace};

pub fn provide(providers: &mut Providers) {
    providers.set::<queries::inlines>(manager::inlines);
    providers.set::<queries::mir_before_inlining>(manager::mir_before_inlining);
    providers.set::<queries::optimized_mir>(manager::optimized_mir);
    providers.set::<manager::added_passes>(|_, ()| Vec::new());
    providers.set::<queries::instance_mir>(manager::instance_mir);
}
