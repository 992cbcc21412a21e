//! THIR to MIR.
