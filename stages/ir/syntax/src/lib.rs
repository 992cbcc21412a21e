//! The program as it was written: tokens, token trees and the abstract syntax tree.
//!
//! ```text
//! 1 + f(x)      tokens:  1  +  f  ( x )         AST:  Binary(+, 1, Call(f, [x]))
//! ```
//!
//! The lexer makes [`token`]s, the parser makes the [`ast`], and expansion rewrites that tree until
//! no macro call is left, asking a [`Resolver`] which macro each call names. [`mod@print`] turns
//! a tree back into text.
//!
//! **Invariant:** nothing here knows what a name refers to. Every node has a span, and after
//! expansion every node has a [`NodeId`](ast::NodeId) of its own.
//!
//! rustc's version is `rustc_ast`. Ours has one type of item for modules, traits, impls and extern
//! blocks, and turns doc comments into attributes as early as the lexer.

pub mod ast;
mod attribute;
pub mod built_in;
mod errors;
mod literal;
mod local_calls;
mod macros;
pub mod print;
mod queries;
pub mod token;
mod visitors;

pub use literal::BadLiteral;
pub use macros::{AttributeLookup, MacroDefinition, MacroKind, MacroLookup, Procedural, Resolver};
pub use queries::{
    Expander, Handle, LexedFile, Lexer, MacroPrograms, MacroRun, Parser, SyntaxQueries, expander,
    lexer, macro_programs, parse_file, parser, tokens,
};
pub use visitors::{visit, visit_mut};

/// The name of the `main` that the compiler writes for this crate, if it writes one.
pub fn name_of_harness(options: &base::Options) -> Option<&'static str> {
    if options.test {
        Some("{test harness}")
    } else if options.macro_crate == Some(base::MacroCrate::Program) {
        Some("{macro server}")
    } else {
        None
    }
}
