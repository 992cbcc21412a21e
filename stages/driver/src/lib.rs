//! Wires the stages together; file I/O and caches.
