//! The standard streams.

mod print;

pub(crate) use self::print::flush_stdout;
pub use self::print::{print_to_stderr, print_to_stdout};
