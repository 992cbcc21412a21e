//! Checks what a matcher puts after each fragment.
//!
//! `$e:expr [..]` is refused, because `a [0]` is an expression itself. Only tokens that could never
//! continue a fragment may follow one, so that a macro keeps its meaning as the language grows.

use base::{Diagnostic, Span, with_stack};
use syntax::token::{Specifier, TokenKind};

use super::template::{Count, Template};
use crate::errors::rules as errors;

/// Something that the matcher may ask for next.
#[derive(Clone, Copy)]
enum Follower {
    Token(&'static str, TokenKind, Span),
    Fragment(Specifier, Span),
}

pub(super) fn check(matcher: &[Template]) -> Result<(), Diagnostic> {
    check_sequence(matcher, &[])
}

/// `after` is what may come once the whole sequence is over.
fn check_sequence(sequence: &[Template], after: &[Follower]) -> Result<(), Diagnostic> {
    for (position, template) in sequence.iter().enumerate() {
        let followers = || first_of(&sequence[position + 1..], after);
        match template {
            Template::Declaration { name, specifier, .. } => {
                for follower in followers() {
                    if !can_follow(*specifier, follower) {
                        return Err(errors::cannot_follow(*name, *specifier, follower.span()));
                    }
                }
            }
            // A closing bracket can follow anything.
            Template::Group { inside, .. } => with_stack(|| check_sequence(inside, &[]))?,
            Template::Repetition(repetition) => {
                let mut followers = followers();
                followers.extend(repetition.separator.map(Follower::from));
                with_stack(|| check_sequence(&repetition.inside, &followers))?;
            }
            Template::Token(_) | Template::Use { .. } => {}
        }
    }
    Ok(())
}

impl Follower {
    fn span(self) -> Span {
        let (Follower::Token(_, _, span) | Follower::Fragment(_, span)) = self;
        span
    }
}

impl From<syntax::token::Token> for Follower {
    fn from(token: syntax::token::Token) -> Follower {
        Follower::Token(token.text.as_str(), token.kind, token.span)
    }
}

/// Everything that `sequence` can start with, and `after` too if it can be empty.
fn first_of(sequence: &[Template], after: &[Follower]) -> Vec<Follower> {
    match sequence {
        [] | [Template::Use { .. }, ..] => after.to_vec(),
        [Template::Token(token), ..] => vec![Follower::from(*token)],
        [Template::Group { delimiter, span, .. }, ..] => {
            vec![Follower::Token(delimiter.brackets().0, TokenKind::Punct, *span)]
        }
        [Template::Declaration { specifier, span, .. }, ..] => {
            vec![Follower::Fragment(*specifier, *span)]
        }
        [Template::Repetition(repetition), rest @ ..] => {
            let later = first_of(rest, after);
            let mut first = first_of(&repetition.inside, &later);
            if repetition.count != Count::AtLeastOne {
                first.extend(later);
            }
            first
        }
    }
}

fn can_follow(fragment: Specifier, follower: Follower) -> bool {
    use Specifier::*;
    let allowed: &[&str] = match fragment {
        Block | Ident | Item | Lifetime | Literal | Meta | Tt => return true,
        Expr | Expr2021 | Stmt => &["=>", ",", ";"],
        Pat => &["=>", ",", "=", "if", "in"],
        PatParam => &["=>", ",", "=", "if", "in", "|"],
        Path | Ty => &["=>", ",", "=", ";", ":", ">", ">>", "|", "[", "{", "as", "where"],
        Vis => &[",", "(", "[", "!", "*", "&", "&&", "?", "<", "<<", "::"],
    };
    match (fragment, follower) {
        (Path | Ty, Follower::Fragment(Block, _)) => true,
        (Vis, Follower::Fragment(Ident | Ty | Path, _)) => true,
        (
            Vis,
            Follower::Token(text, TokenKind::Ident | TokenKind::RawIdent | TokenKind::Lifetime, _),
        ) => text != "priv",
        (_, Follower::Token(text, ..)) => allowed.contains(&text),
        (_, Follower::Fragment(..)) => false,
    }
}
