//! Holds everything that `library/` offers to what rustc's library offers.
//!
//! These tests have no list of names. Each reads the compiled library, writes one line of Rust for
//! each thing that it finds, and gives those lines to rustc.

mod complaints;
mod locale;
mod names;
mod printer;
#[path = "../../conformance/src/coverage/probes.rs"]
mod probes;
mod properties;
mod signatures;
#[allow(dead_code, reason = "no program here is a file under `tests/`")]
#[path = "../support/mod.rs"]
mod support;
mod surface;
