//! Linking: object files in, an executable out, or a library for C.
//!
//! ```text
//! cc main.o std.o -Wl,--gc-sections -lm -o main
//! ```
//!
//! Each object defines some symbols and leaves holes for others. The linker lays the objects side
//! by side, fills every hole with an address, and drops the functions that nothing reaches. We
//! start it through the C compiler, which knows where the system keeps libc and the start-up code
//! that calls `main`.
//!
//! **Invariant:** the output is replaced in one step or not at all. A failed link leaves an
//! earlier executable whole.
//!
//! rustc does this in `rustc_codegen_ssa::back::link`, for a dozen families of linker. We know one.

mod command;
mod contents;
mod errors;
mod run;

use query::Providers;

pub use command::{EXPORTS, listing};
pub use contents::contents_listing;
pub use mir::LinkJob;
pub use run::link;

pub fn provide(providers: &mut Providers) {
    providers.set::<mir::linker>(|_, ()| mir::Linker(link));
}

#[cfg(test)]
mod tests;
