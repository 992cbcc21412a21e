//! Types, and everything else that the middle of the compiler knows about a program.
//!
//! A [`hir::Ty`] is what someone wrote, in one place. A [`Ty`] is what it means: `Vec<u8>` is the
//! same interned handle wherever and however it was spelled.
//!
//! **Invariant:** a type holds no facts about a definition, only its `DefId`. Fields, bounds and
//! signatures are asked for through [`queries`], so that an edit to them is noticed.
//!
//! rustc's is `rustc_middle::ty`. Ours keeps a function's late-bound lifetimes among its generic
//! parameters, and binds them only when the function is used as a value.

mod binder;
mod closure;
mod components;
mod constant;
pub mod coroutine;
mod display;
pub mod fn_abi;
mod fold;
mod folders;
mod generics;
mod instance;
mod item;
pub mod layout;
pub mod list;
mod lookups;
pub mod outlives;
mod paths;
mod predicate;
pub mod privacy;
pub mod queries;
pub mod reflection;
mod sizedness;
mod summary;
pub mod thir;
mod ty;
mod typeck_results;
mod variance;
mod whereabouts;

pub use closure::*;
pub use components::components;
pub use constant::*;
pub use coroutine::{AsyncClosure, CoroutineArgs, CoroutineQueries};
pub use display::scalar_literal;
pub use fold::{Foldable, Folder};
pub use generics::*;
pub use hir::{Abi, AdtKind, FloatTy, IntTy, Mutability, VariantShape};
pub use instance::*;
pub use item::*;
pub use layout::{Layout, LayoutError, LayoutQueries};
pub use list::List;
pub use lookups::TypeLookups;
pub use paths::{generic_path, item_path, short_path, user_path};
pub use predicate::*;
pub use queries::{ConstQueries, ItemQueries, SignatureQueries, TraitQueries, TypeckQueries};
pub use sizedness::Sizedness;
pub use thir::ThirQueries;
pub use ty::*;
pub use typeck_results::*;
pub use variance::Variance;
pub use whereabouts::{Whereabouts, code_in_words, written_text};
