//! What only one kind of processor can do.

mod detect;
mod operands;
pub mod x86_64;

/// Runs instructions of the program's own.
#[builtin_macro]
#[pub_macro]
macro_rules! asm {
    () => {};
}

/// Adds instructions outside any function.
#[builtin_macro]
#[pub_macro]
macro_rules! global_asm {
    () => {};
}

/// The whole body of a naked function.
#[builtin_macro]
#[pub_macro]
macro_rules! naked_asm {
    () => {};
}

pub use crate::is_x86_feature_detected;
pub use {asm, global_asm, naked_asm};
