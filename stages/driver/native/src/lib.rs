//! A compiler on a real machine: its files, its caches, its threads, LLVM and the linker.
//!
//! ```no_run
//! use cutaway_native::{Compiler, Config, Emit};
//!
//! let compiler = Compiler::new(Config::new("hello.rs"));
//! compiler.session().check()?;
//! compiler.build(&[Emit::Link], None)?;
//! # Ok::<(), session::Failure>(())
//! ```
//!
//! A [`Compiler`] makes a session from a [`Config`], and gives it all that a session cannot do for
//! itself: `files` reads its inputs, `library` and `externs` open the crates that it depends on, and
//! `back_end` adds LLVM. Then `build` asks it for codegen units, and turns those into files.
//!
//! **Invariant:** a file is replaced whole or not at all, and never one that is an input.
//!
//! rustc's are `rustc_driver`, `rustc_metadata` and `rustc_codegen_ssa::back`.

mod back_end;
mod build;
mod comparing;
mod compiler;
mod config;
mod dep_info;
mod errors;
mod externs;
mod files;
mod host;
mod identity;
mod interpreting;
mod library;
mod linking;
mod macro_crates;
mod macro_programs;
mod object_cache;
mod objects;
mod outputs;
mod processor_flags;
mod processors;
mod profile;
mod rlib;
#[cfg(test)]
mod round_trip;
mod sealed;
mod second_back_end;
mod timings;
mod upstream;

pub use back_end::{BackEnd, try_llvm};
pub use comparing::Against;
pub use compiler::{Callbacks, Compiler};
pub use config::Config;
pub use host::HOST;
pub use interpret::Ending;
pub use library::compiler_build;
pub use outputs::Emit;
pub use upstream::{BuildTool, Upstream};
