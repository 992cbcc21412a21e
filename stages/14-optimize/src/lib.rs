//! The MIR pass manager and its passes.
