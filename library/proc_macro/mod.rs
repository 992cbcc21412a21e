//! Tokens, as a procedural macro sees them.
//!
//! A crate of macros is compiled to a program, which the compiler runs once for each call. The
//! program gets the call's tokens as plain data, and sends others back. What only the compiler
//! knows, such as how to read text as tokens, it is asked on the way: see `server`.

mod leaves;
mod literal;
pub(crate) mod server;
mod span;
mod stream;
mod tree;
mod wire;

pub use leaves::{Ident, Punct, Spacing};
pub use literal::Literal;
pub use server::is_available;
pub use span::Span;
pub use stream::{IntoIter, LexError, TokenStream};
pub use tree::{Delimiter, Group, TokenTree};
