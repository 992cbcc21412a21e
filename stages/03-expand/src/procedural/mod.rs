//! Procedural macros: functions from tokens to tokens, in a crate that has been compiled already.
//!
//! ```text
//! sql!(SELECT 1)                  the tokens in the brackets   =>   what replaces the call
//! #[route("/")] fn home() {}      `"/"`, and the item          =>   what replaces the item
//! #[derive(Builder)] struct A;    the item                     =>   more items, to go after it
//! ```
//!
//! The crate has become a program, with a `main` from `declarations`. For each call, `session` runs
//! that and talks to it in the terms of `wire`. A macro that crashes so takes nothing with it.

mod attributes;
mod configured;
pub(crate) mod declarations;
mod session;
mod wire;

pub(crate) use attributes::{expand_attribute, first_open_attribute, remove_helpers, stand_in};
pub(crate) use session::run;
