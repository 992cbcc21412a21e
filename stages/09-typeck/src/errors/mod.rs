//! The wording of everything that type checking reports, with a file for each topic.
//!
//! A function here only says what is wrong. Whether it is wrong is decided where it is called.

mod calls;
mod casts;
mod control_flow;
mod fields;
pub(crate) mod help;
mod inference;
mod names;
mod operators;
mod patterns;

pub(crate) use calls::*;
pub(crate) use casts::*;
pub(crate) use control_flow::*;
pub(crate) use fields::*;
pub(crate) use inference::*;
pub(crate) use names::*;
pub(crate) use operators::*;
pub(crate) use patterns::*;
