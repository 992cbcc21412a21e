//! Drop elaboration, drop glue and other shims.
