//! What the declarations of a small program come to, as types.

mod declarations;
mod variance;
