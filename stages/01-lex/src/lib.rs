//! Cuts text into tokens, and matches their brackets.
//!
//! ```text
//! max(a, 10) // larger      =>      max  Group( a  ,  10 )
//! ```
//!
//! Spaces and comments end here. A doc comment does not: it becomes the attribute `#[doc = r".."]`.
//!
//! **Invariant:** whatever the text, the result is a list of balanced trees. Where a bracket is
//! missing the lexer reports it and guesses.
//!
//! rustc does this in `rustc_lexer` and `rustc_parse::lexer`, by hand. Ours has logos build an
//! automaton from regular expressions, and steps in only for the tokens that none can describe.

mod errors;
mod lexeme;
mod listing;
mod open_braces;
mod scan;
mod spelling;
mod suggestions;
mod trees;

use std::cell::Cell;
use std::rc::Rc;

use base::{SourceFile, Symbol};
use query::{Cx, InputQueries, Providers};
use syntax::token::TokenStream;
use syntax::{Handle, Lexer, SyntaxQueries};

pub use listing::listing;
pub use syntax::LexedFile;

pub fn provide(providers: &mut Providers) {
    providers.set::<syntax::lexer>(|_, ()| Handle(Rc::new(LogosLexer)));
    providers.set::<syntax::tokens>(|cx, name| match cx.source_file(name) {
        Ok(file) => cx.lexer().lex(cx, &file),
        Err(_) => LexedFile::default(),
    });
}

struct LogosLexer;

impl Lexer for LogosLexer {
    fn lex(&self, cx: &Cx, file: &SourceFile) -> LexedFile {
        let _turn = cx.journal().turn_of(base::StageId::Lex);
        trees::lex(cx, file, &|error| cx.emit(error))
    }

    fn try_lex(&self, cx: &Cx, text: &str) -> Option<TokenStream> {
        let has_failed = Cell::new(false);
        let report = |found: base::Diagnostic| has_failed.set(has_failed.get() || found.is_error());
        let file = SourceFile::new(Symbol::new("macro"), text);
        // The reasons would be about a file that the reader cannot see.
        let lexed = cx.journal().muted(|| trees::lex(cx, &file, &report));
        (!has_failed.get()).then_some(lexed.trees)
    }
}

#[cfg(test)]
mod tests;
