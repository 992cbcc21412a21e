//! The edits that take a warning away. `cargo fix` makes them unasked, so each must leave the
//! program meaning what it did.

pub mod imports;
pub mod variables;
