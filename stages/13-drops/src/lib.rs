//! Decides which drops really happen, and writes the functions that nobody wrote.
//!
//! ```text
//! let s = String::new();            flag = true
//! if c { consume(s) }               if c { flag = false; consume(move s) }
//! // drop(s), if it is there        if flag { drop(s) }
//! ```
//!
//! **Invariant:** in an elaborated body, a `Drop` is reached only when its place holds a value.
//!
//! rustc's are the `ElaborateDrops` pass and `rustc_mir_transform::shim`. Its drop glue is generic,
//! and ours is written for one concrete type at a time.

mod cleanup;
mod elaborate;
mod flags;
mod futures;
mod glue;

mod shims;
mod writer;

use mir::{MirQueries, queries};
use query::Providers;

pub use mir::Body;

pub fn provide(providers: &mut Providers) {
    providers.set::<queries::elaborated_mir>(elaborate::elaborated_mir);
    providers.set::<queries::promoted_mir>(|cx, def| cx.elaborated_mir(def).promoted[..].into());
    providers.set::<queries::shim_mir>(shims::shim_mir);
}
