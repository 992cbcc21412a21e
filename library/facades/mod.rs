//! What other crates know as `core` and `alloc`.
//!
//! In Rust, `std` re-exports those two: `core` needs nothing from outside, and `alloc` needs only
//! a heap. Here it is the other way round, and each is a module that re-exports its share.

mod alloc;
mod core;
