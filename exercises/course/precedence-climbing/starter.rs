//! The built-in macro `tree!`, which parses a sum and gives the text of its tree.

use base::Diagnostic;
use query::{Cx, Providers};
use syntax::LexedFile;
use syntax::token::{Delimiter, Group, Token, TokenKind, TokenStream, TokenTree};

enum Tree {
    /// A number or a name.
    Operand(Token),
    Negation(Box<Tree>),
    Binary(Box<Tree>, Token, Box<Tree>),
}

/// `tokens[0].is("+")` tests for an operator, and `.group(Delimiter::Parenthesis)` for brackets.
fn parse(tokens: &[TokenTree]) -> Option<Tree> {
    // Your code goes here.
    None
}

fn spell(tree: &Tree) -> String {
    match tree {
        Tree::Operand(token) => token.to_string(),
        Tree::Negation(inner) => format!("(-{})", spell(inner)),
        Tree::Binary(left, operator, right) => {
            format!("({} {operator} {})", spell(left), spell(right))
        }
    }
}

pub fn provide(providers: &mut Providers) {
    providers.wrap::<syntax::tokens>(|cx, _, lexed| LexedFile {
        trees: expand(cx, &lexed.trees),
        ..lexed
    });
}

/// Replaces each `tree!(..)` by a string.
fn expand(cx: &Cx, mut trees: &[TokenTree]) -> TokenStream {
    let mut output = Vec::new();
    while let Some(first) = trees.split_off_first() {
        output.push(match (first, trees) {
            (name, [bang, TokenTree::Group(call), rest @ ..])
                if name.is("tree") && bang.is("!") =>
            {
                trees = rest;
                let text = parse(&call.trees).as_ref().map(spell);
                if text.is_none() {
                    cx.emit(Diagnostic::error(call.span, "this is not one expression"));
                }
                TokenTree::Token(Token::string(&text.unwrap_or_default(), call.span))
            }
            (TokenTree::Group(group), _) => {
                TokenTree::Group(Group { trees: expand(cx, &group.trees), ..*group })
            }
            (token, _) => token.clone(),
        });
    }
    output.into()
}
