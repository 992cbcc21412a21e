//! Type inference and checking for bodies.
