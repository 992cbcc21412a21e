//! Input that nobody should write: programs past every limit, and programs damaged at random.

mod damage;
mod limits;
#[path = "../support/project.rs"]
pub mod project;
mod round_trips;
mod survival;
