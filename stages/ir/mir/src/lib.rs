//! MIR, dataflow, the validator and codegen units.
