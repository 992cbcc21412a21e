//! Code generation: a codegen unit in, calls on a back end's [`Builder`] out.
//!
//! ```text
//! _2 = (*p).count + 7_i32      =>      at    = element(p, 1, 16)
//!                                      count = load(Int(32), at)
//!                                      _2    = binary(Add, count, 7)
//! ```
//!
//! MIR and a back end's IR are both graphs of basic blocks, so control flow carries over as it is.
//! What is lost is types: a back end knows numbers and addresses. So a field becomes an offset, a
//! variant a tag, and a `dyn` call a load from a vtable. That work is done here, once for all back
//! ends. Start with `builder`, which is all that a back end has to know, and then read `unit`.
//!
//! **Invariant:** [`lower`] asks no query, and nothing here names a back end or a processor.
//!
//! rustc does this in `rustc_codegen_ssa`, whose builder is some twenty traits. It also packs any
//! small struct into one register. We do not.

pub mod builder;
mod errors;
mod function;
mod globals;
pub mod listing;
mod registers;
mod start_up;
mod unit;

pub use builder::Builder;
pub use globals::{number_at, pieces};
pub use start_up::c_main;
pub use unit::{Addresses, Lowering, lower};
