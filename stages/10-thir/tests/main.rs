//! Programs in; their THIR, or their errors, out.

mod exhaustiveness;
mod lowering;
