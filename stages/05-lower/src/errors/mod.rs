//! The words of every error that lowering gives.

pub mod attributes;
pub mod expressions;
pub mod lifetimes;
pub mod types;
