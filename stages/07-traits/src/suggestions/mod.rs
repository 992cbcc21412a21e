//! The edits that every stage which solves goals can suggest. They are sought only after an error.

mod spelling;
mod supply;

pub use spelling::Speller;
pub use supply::{bound_by_lifetime, keep_out_of_vtable, supply_trait, supply_traits, with_itself};
