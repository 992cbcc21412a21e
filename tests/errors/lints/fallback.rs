//@ flags: --edition 2021
//! Code that depends on what a diverging expression falls back to.

fn setting<T: Default>() -> Option<T> {
    None
}

fn needs_unit() -> Option<u8> { setting()?; None } //~ dependency_on_unit_never_type_fallback

fn says_which() -> Option<u8> {
    setting::<()>()?;
    None
}

fn makes_a_never(done: bool) {
    if done { return } else { unsafe { std::mem::zeroed() } }; //~ never_type_fallback_flowing_into_unsafe
}

fn main() {}
