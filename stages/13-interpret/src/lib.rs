//! The MIR interpreter, which evaluates constants.
