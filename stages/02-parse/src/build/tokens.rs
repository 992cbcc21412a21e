//! Finds the tokens that an item was parsed from, which is what a procedural macro is given.
//!
//! The grammar has read terminals. Some tokens were split into several of those, and some were
//! folded into one, so both are undone here.

use query::InputQueries;
use syntax::ast::Item;
use syntax::token::{Token, TokenKind, TokenTree};

use super::{Builder, Purpose};
use crate::terminal::{Located, Terminal};

impl Builder<'_> {
    /// `item` is made of the terminals from `left` up to `right`.
    pub fn with_tokens(&self, mut item: Box<Item>, left: usize, right: usize) -> Box<Item> {
        if self.purpose == Purpose::Build && self.cx.options().has_procedural_macros {
            item.tokens = Some(trees_of(&self.terminals[left..right]).into());
        }
        item
    }
}

fn trees_of(mut terminals: &[Located]) -> Vec<TokenTree> {
    let mut trees = Vec::new();
    while let Some(first) = terminals.first() {
        let source = first.source.expect("only the start terminal has no source");
        unfold(first, source, &mut trees);
        terminals = &terminals[terminals_of(source, terminals)..];
    }
    trees
}

/// How many of `terminals` stand for `source`. Those of a group go on to its closing bracket.
fn terminals_of(source: &TokenTree, terminals: &[Located]) -> usize {
    let is_its = |located: &Located| located.source.is_some_and(|it| std::ptr::eq(it, source));
    let opens = matches!(terminals[0].terminal, Terminal::Fixed("(" | "pub (" | "[" | "{"));
    match terminals[1..].iter().position(is_its) {
        Some(closing) if opens => closing + 2,
        _ => terminals.iter().take_while(|located| is_its(located)).count(),
    }
}

/// Adds the trees of one terminal, whose first or only tree is `source`.
fn unfold(located: &Located, source: &TokenTree, trees: &mut Vec<TokenTree>) {
    let token = |kind, text| TokenTree::Token(Token::new(kind, text, located.span));
    if let Terminal::Fixed("pub (") = located.terminal {
        trees.push(token(TokenKind::Ident, "pub"));
    }
    trees.push(source.clone());
    match located.terminal {
        Terminal::Fixed("macro_rules") => trees.push(token(TokenKind::Punct, "!")),
        Terminal::Attribute(group)
        | Terminal::MacroArguments(group)
        | Terminal::BracedMacroArguments(group)
            if source.token().is_some() =>
        {
            trees.push(TokenTree::Group(group.clone()));
        }
        _ => {}
    }
}
