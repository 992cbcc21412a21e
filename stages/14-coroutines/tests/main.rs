//! Programs in; what their futures save, and the functions that poll and drop them, out.

mod bounds;
mod saving;
