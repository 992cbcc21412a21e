//! Module files, cfg, macros and derives.
