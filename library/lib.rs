//! cutaway's standard library, in one crate. `core` and `alloc` are views of it, in `facades`.
//!
//! It is ordinary Rust, compiled by cutaway like any program, with three ways
//! of speaking to the compiler:
//!
//! - `#[lang = "add"]` marks an item that the language itself refers to;
//! - `#[intrinsic]` marks a function whose body the compiler supplies;
//! - `#[builtin_macro]` marks a macro that the compiler expands by itself.
//!
//! Other crates see only what is `pub`, and stable. The standard macros see everything.
//!
//! - `#[unstable]` marks what only nightly Rust has, and all inside it that is not `#[stable]`;
//! - `#[internal]` makes a member of a trait private;
//! - `#[pub_macro]` lets a `pub use` export a macro, which is then not at the root.
//!
//! Everything that touches the operating system goes through `sys`.

mod facades;
mod macros;
pub mod prelude;

// What the language is built on.
pub mod clone;
pub mod cmp;
#[unstable]
pub mod intrinsics;
pub mod marker;
pub mod ops;

// Vocabulary.
pub mod any;
pub mod borrow;
pub mod convert;
pub mod default;
pub mod error;
pub mod fmt;
pub mod future;
pub mod hash;
pub mod iter;
pub mod net;
pub mod option;
pub mod range;
pub mod result;
pub mod task;

// Primitive types.
pub mod array;
pub mod ascii;
mod bool;
pub mod char;
pub mod num;
pub use self::num::modules::*;
pub mod primitive;
pub mod slice;
pub mod str;
mod tuple;

// The processor.
pub mod arch;

// Memory.
pub mod alloc;
pub mod boxed;
pub mod cell;
pub mod collections;
pub mod hint;
pub mod mem;
pub mod pin;
pub mod ptr;
pub mod rc;
pub mod string;
pub mod vec;

// The running process.
pub mod backtrace;
pub mod env;
pub mod ffi;
pub mod fs;
pub mod io;
pub mod os;
pub mod panic;
mod panic_info;
mod panicking;
pub mod path;
mod proc_macro;
pub mod process;
mod profiling;
mod rt;
pub mod sync;
mod sys;
mod test;
pub mod thread;
pub mod time;
