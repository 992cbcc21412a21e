//! Tokens of a text that is not, or not yet, part of a crate.

use std::rc::Rc;

use base::Options;
use session::{OneFile, Session, Setup};
use syntax::SyntaxQueries;
use syntax::token::TokenStream;

/// Errors are left for whoever compiles the text to find.
pub fn tokens_of(text: &str) -> TokenStream {
    let options = Options::new("text", OneFile::NAME);
    let file = options.root_file;
    let session = Session::new(Setup::new(options, Rc::new(OneFile::new(text))));
    session.guarded(|cx| Ok(cx.tokens(file).trees.clone())).unwrap_or_default()
}
