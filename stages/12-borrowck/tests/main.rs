//! Programs in; the lives of their loans, or their errors, out.

mod loans;
mod moves;
mod regions;
mod root_causes;
