//! Joins the stages into a compiler, and checks a crate.
//!
//! ```
//! use std::rc::Rc;
//!
//! use base::Options;
//! use cutaway_session::{OneFile, Session, Setup};
//!
//! let program = Rc::new(OneFile::new("fn main( {}"));
//! let session = Session::new(Setup::new(Options::new("hello", OneFile::NAME), program));
//! assert!(session.check().is_err());
//! assert!(session.diagnostics()[0].is_error());
//! ```
//!
//! There is little to schedule, since each query asks for what it needs. `stages` fills the table
//! of providers, and `analysis` asks about every item, so that unused code is checked too.
//!
//! **Invariant:** nothing here touches a file, a process, a thread or a clock, so the crate builds
//! for WebAssembly. Text comes in through [`Inputs`], and a back end through the provider table.
//!
//! rustc's is `rustc_interface`.

mod analysis;
mod code;
mod crashes;
mod errors;
mod failure;
mod inputs;
pub mod library;
mod observer;
mod session;
mod setup;
mod stages;
mod turns;

pub use failure::{Failure, Fallible};
pub use inputs::{Inputs, OneFile};
pub use observer::Milestone;
pub use session::Session;
pub use setup::{Setup, built_in_cfg};
pub use stages::pass_names;
