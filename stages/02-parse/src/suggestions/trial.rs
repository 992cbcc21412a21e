//! Parses the terminals as a guess would leave them, to see how far the parser gets.

use base::{Edition, Span};
use query::Cx;
use syntax::ast::{BinaryOp, Ident};
use syntax::token::{Token, TokenKind, is_keyword};

use super::{Guess, Scene};
use crate::build::{Builder, Purpose};
use crate::terminal::{Located, Terminal};

/// How many terminals are parsed beyond the last change.
const HORIZON: usize = 40;
/// How many of those must be taken, for a guess to count.
const ENOUGH: usize = 2;

/// The position, among the terminals as they are written, of the next syntax error. `None` if that
/// comes so soon that the guess has mended nothing.
pub(super) fn reach(cx: &Cx, scene: &Scene, guess: &Guess) -> Option<usize> {
    let first_change = guess.changes.first()?.old.start;
    let mended_until = guess.changes.last()?.old.end.max(scene.at);
    let end = scene.terminals.len().min(mended_until + HORIZON);
    let terminals = with_changes(scene, guess, end);

    let anywhere = scene.terminals[0].span;
    let builder = Builder::new(cx, &terminals, anywhere, Purpose::Trial);
    let last_error = builder.run().err().map(|error| builder.position_of(&error));

    // An error before the first change is another mistake. Nor is the horizon the guess's fault.
    let is_horizon = |position| position == terminals.len() && end < scene.terminals.len();
    let mut errors = builder.rejected.take().into_iter().chain(last_error);
    let Some(next) = errors.find(|&position| position >= first_change && !is_horizon(position))
    else {
        return Some(usize::MAX);
    };

    let next = end.checked_sub(terminals.len() - next)?;
    let is_alike = scene.text(next) == scene.text(scene.at)
        || (scene.is_name(next) && scene.is_name(scene.at));
    let is_same_mistake_again = is_alike && next > mended_until;
    (next > mended_until + ENOUGH || is_same_mistake_again).then_some(next)
}

/// The terminals up to `end`, with the changes made.
fn with_changes<'s>(scene: &Scene<'s>, guess: &Guess, end: usize) -> Vec<Located<'s>> {
    let mut terminals = scene.terminals[..end].to_vec();
    for change in guess.changes.iter().rev() {
        let neighbour = scene.terminals[change.old.start - 1];
        let new = words(&change.text).map(|word| terminal(word, neighbour.span));
        terminals.splice(change.old.clone(), new.map(|terminal| Located { terminal, ..neighbour }));
    }
    terminals
}

/// Cuts up the text of a change. The lexer cannot, since it may hold one half of a pair of brackets.
fn words(text: &str) -> impl Iterator<Item = &str> {
    const OPERATORS: [&str; 13] =
        ["..=", "..", "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "+=", "-="];
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let is_in_word = |character: char| character.is_alphanumeric() || "_'#".contains(character);
        let length = if is_in_word(first) {
            rest.find(|character| !is_in_word(character)).unwrap_or(rest.len())
        } else {
            let operator = OPERATORS.iter().find(|&operator| rest.starts_with(operator));
            operator.map_or(first.len_utf8(), |operator| operator.len())
        };
        let word;
        (word, rest) = rest.split_at(length);
        Some(word)
    })
}

fn terminal(word: &str, span: Span) -> Terminal<'static> {
    let ident = Ident::new(word, span);
    if word.starts_with('\'') {
        Terminal::Lifetime(ident)
    } else if word.starts_with(|first: char| first.is_ascii_digit()) {
        Terminal::Integer(Token::new(TokenKind::Integer, word, span))
    } else if word.starts_with(char::is_alphabetic) && !is_keyword(word, Edition::E2024) {
        Terminal::Name(ident)
    } else if matches!(word, "+=" | "-=") {
        Terminal::CompoundAssign(BinaryOp::Add)
    } else if word == ">=" {
        // The grammar has this one in two pieces. Any comparison parses alike.
        Terminal::Fixed("<=")
    } else {
        Terminal::Fixed(ident.name.as_str())
    }
}
