//! Types, instances, layouts, constants, typeck results and THIR.
