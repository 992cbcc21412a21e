//! `format_args!`, on which `println!`, `format!` and `panic!` are built.
//!
//! ```text
//! format_args!("{} is {n:x}", name)
//!
//! {
//!     super let args = (&name, &n);
//!     super let args = [
//!         Argument::new(args.0, Display::fmt),
//!         Argument::new(args.1, LowerHex::fmt),
//!     ];
//!     arguments(const { &[Piece::Plain(0), Piece::Text(" is "), Piece::Plain(1)] }, &args)
//! }
//! ```
//!
//! The string is taken apart now, so that a mistake in it is found now, and so that the type
//! checker sees which trait each argument needs. The tuple evaluates each argument once and in
//! order, however often it is shown. `super let` keeps both alive for the statement around.

use std::ops::Range;

use base::{Diagnostic, IndexSet, Span};
use query::InputQueries;
use syntax::ast::Ident;
use syntax::token::{Delimiter, Group, Specifier, TokenTree};

use super::Builtin;
use super::format_string::{self, Count, Piece, Placeholder, Reference, Spec};
use crate::expander::Stop;
use crate::quote::{self, Quote, Tokens};

struct Argument {
    name: Option<Ident>,
    value: Tokens,
    span: Span,
}

/// How an argument is used: shown by a trait, or as a width or a precision.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Usage {
    Shown(&'static str),
    Count,
}

/// A piece of the output.
enum Part {
    Text(String),
    /// The expression that says how to show an argument.
    Shown(Tokens),
}

struct Formatter<'a> {
    quote: Quote<'a>,
    arguments: Vec<Argument>,
    /// How many of the arguments were written after the string. The rest are captured.
    written: usize,
    next_position: usize,
    /// The entries of the `args` array.
    uses: IndexSet<(usize, Usage)>,
    /// The arguments that were written into the text.
    folded: Vec<usize>,
    /// A string that a macro made cannot name variables, for nobody could say in whose scope.
    can_capture: bool,
}

/// The `name` of `name = value`.
pub(super) fn name_of(argument: &[TokenTree]) -> Option<Ident> {
    argument.first()?.ident().filter(|_| argument.get(1).is_some_and(|equals| equals.is("=")))
}

impl Builtin<'_, '_> {
    pub(super) fn format_args(&mut self) -> Result<Tokens, Stop> {
        let all = self.arguments()?;
        let Some((string, arguments)) = all.split_first() else {
            return Err(self.error("needs a format string"));
        };
        let can_capture = matches!(string, [only] if only.unwrapped().token().is_some());
        let (string, span) = self.string(string)?;
        let (cx, string) = (self.expander.cx, string.as_str());
        let file = cx.source_file(span.file).ok().filter(|_| can_capture);
        let locate =
            |range| locate(string, range, span, file.as_ref().map(|file| file.snippet(span)));
        let pieces = format_string::parse(string).map_err(|(message, offset)| {
            let end = offset + string[offset..].chars().next().map_or(0, char::len_utf8);
            Diagnostic::error(locate(offset..end), format!("in this format string, {message}"))
        })?;

        let arguments = read_arguments(arguments)?;
        let (quote, written, uses) = (self.quote, arguments.len(), IndexSet::default());
        let mut formatter = Formatter {
            quote,
            arguments,
            written,
            next_position: 0,
            uses,
            folded: Vec::new(),
            can_capture,
        };
        let mut parts = Vec::new();
        for piece in &pieces {
            let part = match piece {
                Piece::Text(text) => Part::Text(text.to_string()),
                Piece::Placeholder(hole) => {
                    self.part(&mut formatter, hole, locate(hole.range.clone()))?
                }
            };
            match (parts.last_mut(), part) {
                (Some(Part::Text(earlier)), Part::Text(later)) => *earlier += &later,
                (_, part) => parts.push(part),
            }
        }
        formatter.check_all_used()?;
        cx.journal().applied(self.call.span, || match formatter.uses.len() {
            0 if formatter.folded.is_empty() => {
                "the format string has no placeholder, so it is plain text".to_owned()
            }
            0 => "each argument is a literal, so it is written into the text".to_owned(),
            _ => format!(
                "the format string is cut into {} at compile time",
                base::counted(parts.len(), "piece")
            ),
        });
        let function = if formatter.folded.is_empty() { "text" } else { "folded" };
        let plain =
            |text| quote.with(&format!("$crate::fmt::rt::{function}($0)"), &[&quote.string(text)]);
        Ok(match parts.as_slice() {
            [] => plain(""),
            [Part::Text(text)] => plain(text),
            _ => formatter.assemble(parts),
        })
    }

    fn part(
        &mut self,
        formatter: &mut Formatter,
        placeholder: &Placeholder,
        span: Span,
    ) -> Result<Part, Stop> {
        let Placeholder { argument, spec, format_trait, .. } = *placeholder;
        // `{:.*}` takes its precision from the argument before its value.
        let precision = formatter.count(spec.precision, span)?;
        let position = formatter.position(argument, span)?;
        if format_trait == "Display"
            && spec == Spec::default()
            && let Some(text) = self.known_text(&formatter.arguments[position].value)?
        {
            formatter.folded.push(position);
            return Ok(Part::Text(text));
        }
        Ok(Part::Shown(formatter.placeholder(placeholder, position, &precision, span)?))
    }
}

/// Where a part of the string's value was written. Escapes can only have pushed it to the right.
fn locate(string: &str, range: Range<usize>, literal: Span, written: Option<&str>) -> Span {
    let from = range.start + 1;
    let found = written.and_then(|written| written.get(from..)?.find(&string[range.clone()]));
    found.map_or(literal, |offset| {
        let start = literal.start + (from + offset) as u32;
        Span { start, end: start + range.len() as u32, ..literal }
    })
}

fn read_arguments(written: &[&[TokenTree]]) -> Result<Vec<Argument>, Diagnostic> {
    let mut arguments: Vec<Argument> = Vec::new();
    for trees in written {
        let name = name_of(trees);
        let trees = if name.is_some() { &trees[2..] } else { trees };
        let span = trees[0].span().to(trees[trees.len() - 1].span());
        let mut earlier_names = arguments.iter().filter_map(|argument| argument.name);
        match name {
            Some(name) if earlier_names.any(|earlier| earlier.name == name.name) => {
                return Err(Diagnostic::error(
                    name.span,
                    format!("two arguments are called `{name}`"),
                ));
            }
            None if earlier_names.next().is_some() => {
                return Err(Diagnostic::error(span, "arguments with no name must come first"));
            }
            _ => {}
        }
        let whole =
            Group { delimiter: Delimiter::Invisible(Specifier::Expr), trees: trees.into(), span };
        arguments.push(Argument { name, value: vec![TokenTree::Group(whole)], span });
    }
    Ok(arguments)
}

impl Formatter<'_> {
    fn placeholder(
        &mut self,
        placeholder: &Placeholder,
        position: usize,
        precision: &str,
        span: Span,
    ) -> Result<Tokens, Diagnostic> {
        let Placeholder { spec, format_trait, .. } = *placeholder;
        let index = self.entry(position, Usage::Shown(format_trait));
        let width = self.count(spec.width, span)?;
        if spec == Spec::default() {
            return Ok(self.quote.text(&format!("$crate::fmt::rt::Piece::Plain({index})")));
        }
        let (fill, align, flags) =
            (spec.fill.unwrap_or(' '), spec.align.unwrap_or("Unset"), spec.flags);
        Ok(self.quote.text(&format!(
            "$crate::fmt::rt::Piece::Formatted({index}, $crate::fmt::rt::Spec {{
                fill: {fill:?},
                align: $crate::fmt::rt::Align::{align},
                flags: {flags},
                width: $crate::fmt::rt::Count::{width},
                precision: $crate::fmt::rt::Count::{precision},
            }})"
        )))
    }

    fn count(&mut self, count: Option<Count>, span: Span) -> Result<String, Diagnostic> {
        Ok(match count {
            None => "Absent".to_owned(),
            Some(Count::Is(number)) => format!("Is({number})"),
            Some(Count::Argument(which)) => {
                let position = self.position(which, span)?;
                format!("Argument({})", self.entry(position, Usage::Count))
            }
        })
    }

    /// The position in the `args` array of an argument that is used in the given way.
    fn entry(&mut self, position: usize, usage: Usage) -> usize {
        self.uses.insert_full((position, usage)).0
    }

    /// The position among the arguments of the one that a placeholder means.
    fn position(&mut self, which: Reference, span: Span) -> Result<usize, Diagnostic> {
        match which {
            Reference::Name(name) => self.named(name, span),
            Reference::Position(position) => self.positional(position, span),
            Reference::Next => {
                self.next_position += 1;
                self.positional(self.next_position - 1, span)
            }
        }
    }

    fn positional(&self, position: usize, span: Span) -> Result<usize, Diagnostic> {
        if position < self.written {
            return Ok(position);
        }
        let given = match self.written {
            0 => "there are none".to_owned(),
            count => format!("the last is number {}", count - 1),
        };
        Err(Diagnostic::error(
            span,
            format!("this placeholder wants argument {position}, but {given}"),
        ))
    }

    /// A name that no argument has is a variable, in the scope where the string was written.
    fn named(&mut self, name: &str, placeholder: Span) -> Result<usize, Diagnostic> {
        let is_it = |argument: &Argument| argument.name.is_some_and(|other| other.name == name);
        if let Some(position) = self.arguments.iter().position(is_it) {
            return Ok(position);
        }
        if !self.can_capture {
            let error = Diagnostic::error(placeholder, format!("no argument is called `{name}`"));
            return Err(error.note("a format string that a macro made cannot capture variables"));
        }
        let start = placeholder.start + 1;
        let span =
            Span { start, end: placeholder.end.min(start + name.len() as u32), ..placeholder };
        let ident = Ident::new(name, span);
        self.arguments.push(Argument { name: Some(ident), value: quote::name(ident), span });
        Ok(self.arguments.len() - 1)
    }

    fn check_all_used(&self) -> Result<(), Diagnostic> {
        let is_used = |position| {
            self.folded.contains(&position) || self.uses.iter().any(|&(used, _)| used == position)
        };
        match (0..self.written).find(|&position| !is_used(position)) {
            Some(unused) => Err(Diagnostic::error(
                self.arguments[unused].span,
                "no placeholder uses this argument",
            )),
            None => Ok(()),
        }
    }

    fn assemble(&self, parts: Vec<Part>) -> Tokens {
        let quote = self.quote;
        let pieces = parts.into_iter().map(|part| match part {
            Part::Text(text) => {
                quote.with("$crate::fmt::rt::Piece::Text($0)", &[&quote.string(&text)])
            }
            Part::Shown(piece) => piece,
        });
        let borrows = self
            .arguments
            .iter()
            .map(|argument| quote.at(argument.span).with("&$0", &[&argument.value]));
        let entries = self.uses.iter().map(|&(position, usage)| {
            let call = match usage {
                Usage::Shown(name) => format!("new(args.{position}, $crate::fmt::{name}::fmt)"),
                Usage::Count => format!("count(args.{position})"),
            };
            quote
                .at(self.arguments[position].span)
                .text(&format!("$crate::fmt::rt::Argument::{call}"))
        });
        let template = "{
            super let args = ($0,);
            super let args = [$1];
            $crate::fmt::rt::arguments(const { &[$2] }, &args)
        }";
        quote.with(
            template,
            &[&quote.join(",", borrows), &quote.join(",", entries), &quote.join(",", pieces)],
        )
    }
}
