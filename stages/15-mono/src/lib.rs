//! Layouts, mono item collection, partitioning and symbols.
