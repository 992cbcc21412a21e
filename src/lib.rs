//! cutaway as a library: a Rust compiler that can show, and explain, each of its stages.
//!
//! ```no_run
//! use cutaway::{Compiler, Config};
//!
//! let config = Config::new("main.rs").source("main.rs", "fn main() { let n = 6 * 7; }");
//! let mut compiler = Compiler::new(config);
//! print!("{}", compiler.show("mir", Some("main"))?);
//! compiler.build("main")?;
//! # Ok::<(), cutaway::Error>(())
//! ```
//!
//! There are two ways in. A program that wants answers makes a [`Compiler`] and asks it. A program
//! that wants to *be* the compiler, with a lint or a pass of its own, gives its [`Callbacks`] to
//! [`main_with`]. Either sees the crate as a [`Program`] of [`Item`]s and [`Expression`]s.
//!
//! **Invariant:** outside [`internals`], a later release only adds to what is here. So nothing
//! there is one of the compiler's own types, which change as it learns more Rust.
//!
//! rustc's are `rustc_driver` and `rustc_public`.

#![warn(missing_docs)]

mod api;
mod cli;
pub mod internals;

pub use api::{
    Callbacks, Compiler, Config, Diagnostic, Error, Expression, ExpressionKind, Item, ItemKind,
    Level, Location, Program,
};
pub use cli::{main, main_with};
