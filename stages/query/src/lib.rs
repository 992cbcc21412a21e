//! Work is asked for, not scheduled: a *query* is a function whose results are remembered.
//!
//! ```
//! use cutaway_query::{Cx, Providers};
//!
//! cutaway_query::queries! {
//!     pub trait Arithmetic;
//!     fn fibonacci(n: u32) -> u64;
//! }
//!
//! let mut providers = Providers::default();
//! providers.set::<fibonacci>(|cx, n| match n {
//!     0 | 1 => u64::from(n),
//!     _ => cx.fibonacci(n - 1) + cx.fibonacci(n - 2),
//! });
//! assert_eq!(Cx::new(providers).fibonacci(90), 2_880_067_194_370_816_120);
//! ```
//!
//! The crates in `ir/` *declare* queries, the stages *provide* them, and the driver fills the
//! table that joins the two. So a stage can ask for the work of a later one without depending on
//! it. The engine notes which queries each result read, and after an edit runs again only those
//! whose inputs really changed. A declaration also says how long the results [live](Lifespan), and
//! which of them go in the crate's [metadata](Metadata), so no stage keeps track of either.
//!
//! **Invariant:** a provider's result depends only on its key and on the queries that it asks.
//!
//! rustc's version is `rustc_query_system`. Ours runs on one thread and keeps its dependency
//! graph in memory only.

mod context;
mod declare;
mod engine;
mod errors;
mod history;
mod inputs;
mod key_text;
mod lifespan;
mod metadata;
mod printing;
mod providers;
mod results;
mod timing;

pub use context::Cx;
pub use declare::{Key, Query, Slot};
pub use history::{Fate, Record};
pub use inputs::{
    InputQueries, environment_variable, file_bytes, files_read, kept_source, options, source_file,
};
pub use key_text::rename_impls;
pub use lifespan::{Lifespan, Mode};
pub use metadata::{Metadata, Storage};
pub use providers::{Provide, Providers};
pub use timing::{Clock, Stopwatch, Task, Timing};

#[cfg(test)]
mod tests;
