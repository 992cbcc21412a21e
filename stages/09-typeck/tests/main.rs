//! The hard parts of type checking, each on programs of a few lines.

mod captures;
mod coercion;
mod method_lookup;
mod why_this_type;
