//! Programs in; their MIR as it is built, out.

mod matches;
mod reasons;
mod scopes;
