//! Programs in; the lives of their loans, or their errors, out.

mod causes;
mod graph;
mod loans;
mod moves;
mod regions;
mod rights;
