//! The wording of everything that is reported of a declaration, with a file for each topic.
//!
//! A function here only says what is wrong. Whether it is wrong is decided where it is called.

mod bounds;
mod declarations;
pub(crate) mod help;
mod impls;
mod members;
pub(crate) mod runtime;

use base::{DefId, Diagnostic, HirId};

pub(crate) use bounds::*;
pub(crate) use declarations::*;
pub(crate) use impls::*;
pub(crate) use members::*;

/// An error about an item as a whole.
fn about_item(code: &str, item: DefId, message: impl Into<String>) -> Diagnostic {
    Diagnostic::coded(code, HirId::of_owner(item), message)
}
