//! What only one kind of processor can do.

#[cfg(target_arch = "aarch64")]
pub mod aarch64;
mod aes;
#[cfg(target_arch = "x86_64")]
mod detect;
mod operands;
mod sha;
#[cfg(target_arch = "x86_64")]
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

#[cfg(target_arch = "aarch64")]
pub use self::aarch64::detect::is_aarch64_feature_detected;
#[cfg(target_arch = "x86_64")]
pub use crate::is_x86_feature_detected;
pub use {asm, global_asm, naked_asm};
