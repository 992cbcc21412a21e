//! Finds what must outlive what.
//!
//! ```text
//! let r: &'1 u8 = &'0 x;          '0: '1        a reference may only get shorter
//! let s: &'2 u8 = r;              '1: '2
//! return s;                       '2: 'a        'a is from the signature
//! ```
//!
//! A lifetime is called a *region* here, as in rustc. Type checking erased them all, so each one in
//! the body gets a new variable, and every statement is checked again, to collect *constraints*.
//! They form a graph, and every later question is a search in it: above, `'0` reaches `'a`, so `x`
//! would have to outlive the function.

mod constraints;
mod errors;
mod free;
mod graph;
mod opaque;
mod outlives;
mod returned;
mod signature;
mod statements;
mod subtyping;

pub use constraints::{Category, Cause, Constraints};
pub use errors::{Unmet, check, unmet};
pub use graph::Reach;
pub use outlives::declared_bounds;
pub use statements::{BodyRegions, of_body};
