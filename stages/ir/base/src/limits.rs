//! Where the compiler gives up.
//!
//! A few lines of Rust can ask for more work than any machine can do: a macro that doubles its
//! input, a type that doubles at each step. Each such way has a [`Limit`], far above what real
//! programs reach. `docs/limits.md` lists them with the smaller ones that the stages keep.
//!
//! These are met in the innermost loops, such as making one type, from where no error could be
//! handed back up. So going past one unwinds to the driver, as a fatal error does in rustc.

use crate::{Diagnostic, Level, Span};

/// The most that there may be of something.
pub struct Limit {
    most: usize,
    counted: &'static str,
}

/// Every stage recurses over the tree, and so does dropping it.
pub const SYNTAX_DEPTH: Limit = Limit { most: 4096, counted: "levels of syntax inside each other" };
pub const MACRO_CALLS: Limit = Limit { most: 1 << 19, counted: "macro calls in one crate" };
pub const MACRO_OUTPUT: Limit = Limit { most: 1 << 23, counted: "tokens from one crate's macros" };
pub const TYPE_SIZE: Limit = Limit { most: 1 << 22, counted: "parts in one type" };
pub const TRAIT_STEPS: Limit = Limit { most: 1 << 18, counted: "steps to prove one bound" };
/// `const C: u8 = <Wrapped<Self>>::C` asks a new question at each step, and so never meets a cycle.
pub const QUERY_DEPTH: Limit = Limit { most: 2048, counted: "definitions that need each other" };
pub const PATTERN_STEPS: Limit = Limit { most: 1 << 25, counted: "steps to check one `match`" };

/// How deep brackets may nest. Later stages recurse over token trees, and even dropping one does.
pub const NESTING_LIMIT: usize = 1024;

/// How deep macros, dereferences and bounds may nest, unless `#![recursion_limit]` says otherwise.
pub const DEFAULT_RECURSION_LIMIT: usize = 128;

/// What the compiler unwinds with. Without a label, the driver blames the item being worked on.
pub struct Exceeded(pub Diagnostic);

impl Limit {
    /// Does not return if `count` is too many.
    #[inline]
    pub fn check(&self, count: usize, at: Option<Span>) {
        if count > self.most {
            self.give_up(at);
        }
    }

    #[cold]
    fn give_up(&self, at: Option<Span>) -> ! {
        let message = format!("this goes past the limit of {} {}", self.most, self.counted);
        let error = match at {
            Some(span) => Diagnostic::error(span, message),
            None => Diagnostic::new(Level::Error, message),
        };
        // Unlike a panic, this prints nothing.
        std::panic::resume_unwind(Box::new(Exceeded(error)))
    }
}
