//! Wires the stages together; file I/O and caches.

pub mod render;
