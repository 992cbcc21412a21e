//! Definitions, resolutions and HIR.
