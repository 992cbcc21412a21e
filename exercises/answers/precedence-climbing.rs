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
fn parse(mut tokens: &[TokenTree]) -> Option<Tree> {
    let tree = climb(&mut tokens, 0)?;
    tokens.is_empty().then_some(tree)
}

const NEGATION: u8 = 3;

fn level_of(operator: &str) -> Option<u8> {
    match operator {
        "<" | "==" => Some(0),
        "+" | "-" => Some(1),
        "*" | "/" => Some(2),
        "^" => Some(4),
        _ => None,
    }
}

/// Takes the longest expression whose operators are of the level `least`, or tighter.
fn climb(tokens: &mut &[TokenTree], least: u8) -> Option<Tree> {
    let mut left = match tokens.split_off_first()? {
        minus if minus.is("-") => Tree::Negation(Box::new(climb(tokens, NEGATION)?)),
        TokenTree::Token(token) if token.kind != TokenKind::Punct => Tree::Operand(*token),
        other => parse(&other.group(Delimiter::Parenthesis)?.trees)?,
    };
    let mut has_compared = false;
    while let Some(&token) = tokens.first().and_then(TokenTree::token) {
        let operator = token.text.as_str();
        let Some(level) = level_of(operator).filter(|&level| level >= least) else { break };
        if level == 0 && has_compared {
            return None;
        }
        has_compared = level == 0;
        tokens.split_off_first();
        let right = climb(tokens, if operator == "^" { level } else { level + 1 })?;
        left = Tree::Binary(Box::new(left), token, Box::new(right));
    }
    Some(left)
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
