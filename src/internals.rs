//! The compiler's own data and queries, for a tool that adds a MIR pass or replaces a provider.
//!
//! **These follow the compiler.** The names in this module stay, but a new feature of Rust adds a
//! variant to an IR, and a better algorithm changes a query. A tool that uses them should name an
//! exact version of cutaway.
//!
//! Each query is a method of a trait such as [`mir::MirQueries`], which [`Cx`] implements, and a
//! type of the same name, which [`Providers::set`] takes.

#[doc(no_inline)]
pub use optimize::{Journal, MirPass, PassContext, add_pass};
#[doc(no_inline)]
pub use query::{Cx, Providers};
#[doc(no_inline)]
pub use {base, hir, mir, query, syntax, types};
