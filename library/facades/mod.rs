//! What other crates know as `core` and `alloc`.
//!
//! In Rust, `std` re-exports those two: `core` needs nothing from outside, and `alloc` needs only
//! a heap. Here it is the other way round, and each is a module that re-exports its share.

mod alloc;
pub(crate) mod core;

/// What procedural macros know as the crate `proc_macro`.
mod proc_macro {
    pub use crate::proc_macro::{
        Delimiter, Group, Ident, LexError, Literal, Punct, Spacing, Span, TokenStream, TokenTree,
        is_available,
    };

    pub mod token_stream {
        pub use crate::proc_macro::IntoIter;
    }
}
