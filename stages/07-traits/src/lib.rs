//! Unification, trait solving and instances.
