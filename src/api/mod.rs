//! What other programs can rely on: thin wrappers over the driver, and plain copies of the IRs.
//!
//! Every struct and enum here is opaque or `non_exhaustive`, and every method of a trait has a
//! default. Flags and stages go by their names on the command line, so a new one needs nothing here.

mod callbacks;
mod compiler;
mod config;
mod diagnostic;
mod expression;
mod program;

pub use callbacks::Callbacks;
pub(crate) use callbacks::Tool;
pub use compiler::Compiler;
pub use config::Config;
pub use diagnostic::{Diagnostic, Error, Level, Location};
pub use expression::{Expression, ExpressionKind};
pub use program::{Item, ItemKind, Program};
