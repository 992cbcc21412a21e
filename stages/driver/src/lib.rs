//! The driver: joins the stages into a compiler, and does all of its reading and writing.
//!
//! ```no_run
//! use cutaway_driver::{Compiler, Config, Emit, Selection, Stage};
//!
//! let mut compiler = Compiler::new(Config::new("hello.rs"));
//! print!("{}", compiler.listing(Stage::Mir, &Selection::default())?);
//! compiler.build(&[Emit::Link], None)?;
//! # Ok::<(), cutaway_driver::Failure>(())
//! ```
//!
//! There is little to schedule, since each query asks for what it needs. `stages` fills the table
//! of providers. `analysis` asks about every item, so that unused code is checked too. `build`
//! asks for codegen units and turns them into files, and `show` asks for one stage's output.
//!
//! **Invariant:** nothing that this crate exports mentions an IR, and a file is replaced whole or
//! not at all.
//!
//! rustc's are `rustc_driver` and `rustc_interface`.

mod analysis;
mod build;
mod compiler;
mod config;
mod dep_info;
mod explain;
mod externs;
mod failure;
mod files;
mod identity;
mod interpreting;
mod library;
mod objects;
mod observer;
mod outputs;
mod profile;
mod render;
mod rlib;
mod sealed;
mod session;
mod show;
mod stages;
mod timings;

pub use compiler::{Callbacks, Compiler};
pub use config::Config;
pub use explain::Explanation;
pub use failure::Failure;
pub use files::own_file;
pub use interpret::Ending;
pub use library::{compiler_build, is_library_file};
pub use observer::Milestone;
pub use outputs::Emit;
pub use render::ErrorFormat;
pub use show::{Function, MirView, Selection, Stage};
pub use stages::{pass_names, try_llvm};
