//! Finds the structure in a list of tokens.
//!
//! ```text
//! 1 + 2 * x      =>      Binary(+, 1, Binary(*, 2, x))
//! ```
//!
//! The language is described in `grammar/`, from which LALRPOP generates the tables of an LR(1)
//! parser. That parser reads from left to right, keeps what it has seen on a stack, and looks one
//! token ahead to choose between pushing that token and replacing the top of the stack by a node.
//! LALRPOP refuses a grammar in which one token is not always enough, so this one is unambiguous.
//!
//! **Invariant:** parsing always gives a tree. What could not be parsed is reported, and is left
//! out or stands in the tree as an `Error` node.
//!
//! rustc's parser, `rustc_parse`, is written by hand as recursive descent. That lets it recognise
//! hundreds of particular mistakes, where ours says what it expected, and then tries edits out.

mod anonymous_params;
mod build;
mod diagnose;
mod errors;
mod listing;
mod lookahead;
mod measure;
mod members;
mod suggestions;
mod terminal;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all)]
    grammar
);

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use base::{Diagnostic, Span, Symbol};
use query::{Cx, InputQueries, Providers};
use syntax::ast::{Block, Crate, Expr, Fragment, FragmentKind, Item, Pat, Path, Stmt, Ty};
use syntax::token::{Specifier, TokenTree};
use syntax::{Handle, Parser, SyntaxQueries};

use build::{Builder, Contents, MOST_MENDED, Purpose};
pub use listing::listing;
use terminal::{Located, Terminal};

pub fn provide(providers: &mut Providers) {
    providers.set::<syntax::parser>(|_, ()| Handle(Rc::new(LrParser)));
    providers.set::<syntax::parse_file>(|cx, file| Arc::new(parse_file(cx, file)));
}

/// What the grammar's start rule gives back.
enum Parsed {
    File(Contents),
    Item(Box<Item>),
    Stmts(Vec<Stmt>),
    Block(Box<Block>),
    Expr(Box<Expr>),
    Ty(Box<Ty>),
    Path(Path),
    Pat(Box<Pat>),
}

fn parse_file(cx: &Cx, file: Symbol) -> Crate {
    let lexed = cx.tokens(file);
    let end = lexed.trees.last().map_or(Span::new(file, 0, 0), |last| last.span().last_byte());
    let (parsed, errors) = parse(cx, "start file", &lexed.trees, end);
    // The lexer has guessed at what was meant, and a syntax error may be the fault of its guess.
    if !lexed.has_errors {
        for error in errors {
            cx.emit(error);
        }
    }
    let Contents { attributes, items } = match parsed {
        Some(Parsed::File(contents)) => contents,
        _ => Contents::default(),
    };
    Crate { attributes, items, span: Span { start: 0, ..end } }
}

/// `start` is the terminal that tells the grammar what kind of thing to parse.
fn parse(
    cx: &Cx,
    start: &'static str,
    trees: &[TokenTree],
    end: Span,
) -> (Option<Parsed>, Vec<Diagnostic>) {
    let mut terminals = terminal::flatten(start, trees, cx.options().edition);
    let mut errors = Vec::new();
    loop {
        let builder = Builder::new(cx, &terminals, end, Purpose::Build);
        let parsed = builder.run().map_err(|error| builder.report_rejected(&error));

        // In `if p == Point { x: 1 } {}`, what was meant is plain, so that is what is parsed.
        if errors.len() < MOST_MENDED
            && let Some((literal, error)) = builder.bare_struct_literal.take()
        {
            errors.push(error);
            parenthesize(&mut terminals, literal);
        } else if errors.len() < MOST_MENDED
            && let Some((member, error)) = builder.broken_member.take()
        {
            errors.push(error);
            terminals.drain(member);
        } else {
            errors.extend(builder.take_errors());
            return (parsed.ok(), errors);
        }
    }
}

/// Adds parentheses, which take up no text, around the terminals at these positions.
fn parenthesize(terminals: &mut Vec<Located>, inside: Range<usize>) {
    let last = terminals[inside.end - 1];
    let span = Span { start: last.span.end, ..last.span };
    terminals.insert(inside.end, Located { terminal: Terminal::Fixed(")"), span, ..last });

    let first = terminals[inside.start];
    let span = Span { end: first.span.start, ..first.span };
    terminals.insert(inside.start, Located { terminal: Terminal::Fixed("("), span, ..first });
}

struct LrParser;

impl Parser for LrParser {
    fn parse(&self, cx: &Cx, trees: &[TokenTree], end: Span, kind: FragmentKind) -> Fragment {
        let (start, trees) = match (kind, trees) {
            (FragmentKind::Items, _) => ("start file", trees),
            (FragmentKind::Stmts, _) => ("start stmts", trees),
            // A macro whose body ends in `;` may still be called as an expression.
            (FragmentKind::Expr, [expr @ .., last]) if last.is(";") => ("start expr", expr),
            (FragmentKind::Expr, _) => ("start expr", trees),
            (FragmentKind::Ty, _) => ("start ty", trees),
            (FragmentKind::Pat, _) => ("start pat", trees),
        };

        let (parsed, errors) = parse(cx, start, trees, end);
        for error in errors {
            cx.emit(error);
        }

        match parsed {
            Some(Parsed::File(contents)) => {
                if let Some(inner) = contents.attributes.first() {
                    cx.emit(errors::parsed::inner_attribute_from_macro(inner.span));
                }
                Fragment::Items(contents.items)
            }
            Some(Parsed::Stmts(stmts)) => Fragment::Stmts(stmts),
            Some(Parsed::Expr(expr)) => Fragment::Expr(expr),
            Some(Parsed::Ty(ty)) => Fragment::Ty(ty),
            Some(Parsed::Pat(pat)) => Fragment::Pat(pat),
            _ => Fragment::error(kind, end),
        }
    }

    fn measure(
        &self,
        cx: &Cx,
        trees: &[TokenTree],
        end: Span,
        specifier: Specifier,
    ) -> Result<usize, Diagnostic> {
        measure::measure(cx, trees, end, specifier)
    }
}

#[cfg(test)]
mod tests;
