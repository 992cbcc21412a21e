//! cutaway as a library: a Rust compiler that can show, and explain, each of its stages.
//!
//! ```no_run
//! use cutaway::{Compiler, Config, Selection, Stage};
//!
//! let mut compiler = Compiler::new(Config::new("hello.rs"));
//! print!("{}", compiler.listing(Stage::Mir, &Selection::default())?);
//! # Ok::<(), cutaway::Failure>(())
//! ```

pub use base::{CrateType, Diagnostic, Edition, Listing};
pub use driver::{Callbacks, Compiler, Config, Emit, ErrorFormat, Failure, Selection, Stage};
