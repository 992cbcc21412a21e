//! Writes tokens from a template, for the macros that are built into the compiler.
//!
//! ```text
//! quote.with("$crate::clone::Clone::clone($0)", &[field])
//! ```
//!
//! A template is to a built-in macro what a rule's body is to `macro_rules!`. Its own tokens get
//! the expansion's mark, so its variables are hygienic and `$crate` is the library. The tokens
//! that fill the holes `$0`, `$1` and so on keep their spans.

use base::{Expansion, Interned, SourceFile, Span, Symbol, SyntaxContext};
use query::Cx;
use syntax::SyntaxQueries;
use syntax::ast::{Fragment, FragmentKind, Ident, Item};
use syntax::token::{Group, Token, TokenKind, TokenTree};

pub(crate) type Tokens = Vec<TokenTree>;

#[derive(Clone, Copy)]
pub(crate) struct Quote<'a> {
    cx: &'a Cx,
    pub span: Span,
}

impl<'a> Quote<'a> {
    pub fn new(cx: &'a Cx, expansion: Interned<Expansion>) -> Quote<'a> {
        let context = SyntaxContext::ROOT.marked(expansion);
        Quote { cx, span: Span { context, ..expansion.call_site } }
    }

    /// Makes tokens that an error will blame on the source at `span`.
    pub fn at(self, span: Span) -> Quote<'a> {
        Quote { span: Span { context: self.span.context, ..span }, ..self }
    }

    pub fn text(self, template: &str) -> Tokens {
        self.with(template, &[])
    }

    pub fn with(self, template: &str, holes: &[&[TokenTree]]) -> Tokens {
        // The lexer's reasons would be about a file that the reader cannot see.
        let file = SourceFile::new(Symbol::new("template"), template);
        let lexed = self.cx.journal().muted(|| self.cx.lexer().lex(self.cx, &file));
        self.fill(&lexed.trees, holes)
    }

    /// Parses a template that is one item.
    pub fn item(self, template: &str, holes: &[&[TokenTree]]) -> Item {
        let tokens = self.with(template, holes);
        match self.cx.parser().parse(self.cx, &tokens, self.span, FragmentKind::Items) {
            Fragment::Items(mut items) if items.len() == 1 => items.remove(0),
            _ => base::bug!("the template should be one item"),
        }
    }

    pub fn string(self, value: &str) -> Tokens {
        vec![TokenTree::Token(Token::string(value, self.span))]
    }

    pub fn join(self, separator: &str, parts: impl IntoIterator<Item = Tokens>) -> Tokens {
        let separator = TokenTree::Token(Token::new(TokenKind::Punct, separator, self.span));
        parts.into_iter().collect::<Vec<_>>().join(&separator)
    }

    fn fill(self, template: &[TokenTree], holes: &[&[TokenTree]]) -> Tokens {
        let span = self.span;
        let mut output = Vec::new();
        let mut unread = template.iter();
        while let Some(tree) = unread.next() {
            match tree {
                TokenTree::Token(_) if tree.is("$") => {
                    let name = unread.next().and_then(TokenTree::token).expect("a hole has a name");
                    self.fill_hole(name.text.as_str(), holes, &mut output);
                }
                TokenTree::Token(token) => output.push(TokenTree::Token(Token { span, ..*token })),
                TokenTree::Group(group) => {
                    let trees = self.fill(&group.trees, holes).into();
                    output.push(TokenTree::Group(Group { trees, span, ..*group }));
                }
            }
        }
        output
    }

    /// Writes what `$0` or `$crate` stands for.
    fn fill_hole(self, name: &str, holes: &[&[TokenTree]], output: &mut Tokens) {
        match name.parse::<usize>() {
            Ok(number) => output.extend_from_slice(holes[number]),
            Err(_) => {
                output.push(TokenTree::Token(Token::new(TokenKind::Ident, "$crate", self.span)))
            }
        }
    }
}

/// A name or a lifetime from the user's code, as a token again.
pub(crate) fn name(ident: Ident) -> Tokens {
    let kind = if ident.name.as_str().starts_with('\'') {
        TokenKind::Lifetime
    } else {
        TokenKind::RawIdent
    };
    vec![TokenTree::Token(Token { kind, text: ident.name, span: ident.span })]
}
