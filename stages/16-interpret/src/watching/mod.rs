//! Runs a program for a reader, who may stop it at any step, and go back.
//!
//! The `watcher` takes the machine's steps until one of them is worth showing: an *event*. `lines`
//! says which steps those are, and `notes` keeps what the machine has no need to know, such as that
//! a variable was moved from. `futures` does that for the variables of `async` code.
//!
//! A machine cannot run backwards. But in the `sandbox` a program does the same each time, so
//! `replay` goes back by running forwards again, from the nearest of its `checkpoints`.

mod checkpoints;
mod futures;
mod lines;
mod notes;
mod plumbing;
mod replay;
mod sandbox;
mod watcher;

pub(crate) use futures::Waiting;
pub use lines::{SourceLine, next_line_with_code};
pub(crate) use notes::{Holding, Loss, Notes, Way};
pub use replay::{Arrival, Motion, Replay};
pub(crate) use sandbox::Sandbox;
pub use watcher::Grain;
pub(crate) use watcher::{Event, MirStep, Watcher};
