//! The questions that the lexer and the parser answer.
//!
//! Files are lexed and parsed by queries. Macros make token streams that are in no file, so for
//! those a query hands out the lexer or the parser itself.

use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use base::{DefId, Diagnostic, SourceFile, Span, Symbol};
use query::{Cx, Lifespan};
use serde::{Deserialize, Serialize};

use crate::Resolver;
use crate::ast::{Crate, Fragment, FragmentKind};
use crate::token::{Specifier, TokenStream, TokenTree};

query::queries! {
    /// Tokens and syntax trees.
    pub trait SyntaxQueries;

    /// The token trees of a file. One that cannot be read has none; whoever names it reports that.
    fn tokens(file: Symbol) -> LexedFile, lives = Lifespan::until_taken_by::<parse_file>();
    /// The attributes and items of one file, before expansion.
    fn parse_file(file: Symbol) -> Arc<Crate>, lives = Lifespan::UntilTaken;
    fn lexer() -> Handle<dyn Lexer>;
    fn parser() -> Handle<dyn Parser>;
    /// Expansion takes turns with name resolution, whose query runs it through this handle.
    fn expander() -> Handle<dyn Expander>;
    /// No stage starts a process, so the driver provides this.
    fn macro_programs() -> Handle<dyn MacroPrograms>;
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LexedFile {
    pub trees: TokenStream,
    /// The lexer reported an error and guessed what was meant, so syntax errors may be its fault.
    pub has_errors: bool,
}

pub trait Lexer {
    /// Turns text into token trees, and reports its errors.
    fn lex(&self, cx: &Cx, file: &SourceFile) -> LexedFile;

    /// The same for text that a macro has made up. `None` if it has an error, which is not reported.
    fn try_lex(&self, cx: &Cx, text: &str) -> Option<TokenStream>;
}

pub trait Parser {
    /// Parses all of `trees`, which end at `end`, and reports any errors.
    fn parse(&self, cx: &Cx, trees: &[TokenTree], end: Span, kind: FragmentKind) -> Fragment;

    /// How many of `trees` make the longest fragment of the given kind that starts them.
    fn measure(
        &self,
        cx: &Cx,
        trees: &[TokenTree],
        end: Span,
        specifier: Specifier,
    ) -> Result<usize, Diagnostic>;
}

pub trait Expander {
    /// The whole crate, with its module files loaded and no macro call left.
    fn expand_crate(&self, cx: &Cx, resolver: &mut dyn Resolver) -> Crate;
}

/// The programs that crates of procedural macros have been compiled to.
pub trait MacroPrograms {
    /// Starts the program of `krate`, and sends it `request`. Each message that it sends back goes
    /// to `answer`, until that gives `None`.
    fn run(
        &self,
        krate: DefId,
        request: Vec<u8>,
        answer: &mut dyn FnMut(&[u8]) -> Option<Vec<u8>>,
    ) -> MacroRun;
}

pub struct MacroRun {
    /// What the program wrote to its standard output and error.
    pub printed: String,
    /// What it did in place of finishing, such as "exited with status 3".
    pub failure: Option<String>,
}

/// A query result that is code, not data. It equals only itself.
pub struct Handle<T: ?Sized>(pub Rc<T>);

impl<T: ?Sized> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Handle(self.0.clone())
    }
}

impl<T: ?Sized> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: ?Sized> Deref for Handle<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
