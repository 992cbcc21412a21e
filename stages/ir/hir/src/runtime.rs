//! What a program runs on: which crates are linked into it, and who supplies its *hooks*.
//!
//! ```text
//! Box::new(1)     calls    __rust_alloc            the library's, or a `#[global_allocator]`'s
//! panic!()        calls    __rust_panic_handler    the library's, or a `#[panic_handler]`
//! ```
//!
//! The library is compiled before any crate that could choose these. So it calls each by a fixed
//! symbol, and its own definition is *weak*: the linker takes it only if there is no other.

use base::{DefId, Symbol};
use serde::{Deserialize, Serialize};

/// A function that the library calls, and that one crate of a program may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hook {
    Alloc,
    AllocZeroed,
    Dealloc,
    Realloc,
    PanicHandler,
}

/// That of one crate, or of a crate together with all that is linked into it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Runtime {
    /// The crates that are named. One that is only given with `--extern` is not linked.
    pub crates: Vec<DefId>,
    pub has_std: bool,
    pub has_alloc: bool,
    pub has_proc_macro: bool,
    /// `#![no_main]`, of the crate itself.
    pub has_own_start: bool,
    /// The functions that replace the library's. Two for one hook are an error.
    pub hooks: Vec<(Hook, DefId)>,
}

impl Hook {
    const ALL: [Hook; 5] =
        [Hook::Alloc, Hook::AllocZeroed, Hook::Dealloc, Hook::Realloc, Hook::PanicHandler];

    pub fn symbol(self) -> &'static str {
        match self {
            Hook::Alloc => "__rust_alloc",
            Hook::AllocZeroed => "__rust_alloc_zeroed",
            Hook::Dealloc => "__rust_dealloc",
            Hook::Realloc => "__rust_realloc",
            Hook::PanicHandler => "__rust_panic_handler",
        }
    }

    pub fn with_symbol(symbol: Symbol) -> Option<Hook> {
        Hook::ALL.into_iter().find(|hook| symbol == hook.symbol())
    }
}

impl Runtime {
    /// The functions that replace the library's `hook`, the local crate's first.
    pub fn replacements(&self, hook: Hook) -> impl Iterator<Item = DefId> {
        self.hooks.iter().filter(move |&&(replaced, _)| replaced == hook).map(|&(_, def)| def)
    }
}

impl crate::Item {
    /// The hook that this function is a definition of.
    pub fn hook(&self) -> Option<Hook> {
        let hook = Hook::with_symbol(self.attributes.symbol?)?;
        self.as_fn().is_some_and(|function| !function.foreign).then_some(hook)
    }
}
