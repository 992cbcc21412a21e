//! Monomorphization: generic MIR in, self-contained codegen units out.
//!
//! ```text
//! fn main() { twice(1_u8); twice(2.0) }     =>     main, twice::<u8>, twice::<f64>
//! ```
//!
//! A generic function was checked once, but machine code needs sizes, so it is copied for each
//! set of arguments that is really used. `collect` finds those *mono items*, `partition` sorts
//! them into units, and `unit` packs each unit with all that a back end must know.
//!
//! **Invariant:** no type in a unit has a generic parameter, and every error that depends on the
//! arguments has been reported by the time `mono_items` answers.
//!
//! rustc does this in `rustc_monomorphize` and `rustc_symbol_mangling`. Its back end
//! substitutes as it goes; ours is handed finished bodies. We have no link-time optimisation, so
//! an optimised build is one unit unless it is asked to be more.

mod body;
mod collect;
mod debug_futures;
mod debug_info;
mod errors;
mod items;
mod large_moves;
mod listing;
mod mentioned;
mod needs;
mod partition;
mod profile;
mod reasons;
mod symbol;
mod unit;

use mir::unit as queries;
use query::Providers;

pub use listing::{mono_listing, units_listing};
pub use mir::unit::{CodegenUnit, MonoItems, UnitPlan};
pub use profile::counts_listing;

pub fn provide(providers: &mut Providers) {
    profile::provide(providers);
    providers.set::<queries::codegen_mir>(body::codegen_mir);
    providers.set::<queries::mono_items>(|cx, ()| collect::mono_items(cx));
    providers.set::<queries::partition>(|cx, ()| partition::partition(cx));
    providers.set::<queries::unit_alone>(unit::unit_alone);
    providers.set::<queries::symbol_name>(symbol::symbol_name);
    providers.set::<queries::codegen_unit>(|cx, (name, lines)| unit::codegen_unit(cx, name, lines));
}
