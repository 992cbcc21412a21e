//! The high-level IR: the program with its names resolved and its sugar gone.
//!
//! The AST is one tree for the whole crate. HIR is cut up by *owner*: each item has its own
//! [`Item`], perhaps a [`Body`], and a [`SourceMap`]. Only the source map holds spans, so moving
//! a function changes nothing that a later stage reads.
//!
//! **Invariant:** every node has a [`HirId`](base::HirId) that its owner's source map can turn
//! into a span, and every path has a [`Res`].
//!
//! rustc's is `rustc_hir`. Ours gives constructors and fields no `DefId` of their own.

mod asyncness;
mod body;
mod def;
pub mod editing;
mod errors;
mod excerpt;
pub mod intrinsic;
mod item;
pub mod keys;
mod lang_item;
mod operator;
mod processor;
pub mod queries;
mod resolved;
mod runtime;
mod source_map;
mod ty;
mod walk;

pub use asyncness::{Asyncness, by_value_twin, closure_in_words, written_body};
pub use body::*;
pub use def::*;
pub use excerpt::{excerpt, excerpt_of, line_of_origin};
pub use intrinsic::Intrinsic;
pub use item::*;
pub use lang_item::LangItem;
pub use operator::{BinOp, Mutability, UnOp};
pub use processor::{Assembly, Features, Placement, takes_constant_last};
pub use queries::{HirLookups, HirQueries, LangItems, LoweredCrate};
pub use resolved::*;
pub use runtime::{Hook, Runtime};
pub use source_map::{Desugaring, NodeSource, SourceMap};
pub use ty::*;
pub use walk::tuple_position;
