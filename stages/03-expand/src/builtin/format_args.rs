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
use std::sync::Arc;

use base::{Diagnostic, IndexSet, SourceFile, Span};
use query::{Cx, InputQueries};
use syntax::ast::{self, ExprKind, Ident, Literal};
use syntax::token::{Delimiter, Group, Specifier, TokenTree};

use super::format_string::{self, Count, Mistake, Piece, Placeholder, Reference, Spec};
use super::format_suggestions::{add_placeholders, mend_placeholder, supply_format_string};
use super::{Builtin, stringify};
use crate::errors::builtin::{no_format_string, no_string_literal};
use crate::errors::format as errors;
use crate::expander::Stop;
use crate::quote::{self, Quote, Tokens};

struct FormatString {
    value: &'static str,
    span: Span,
    /// It is a literal, and not the result of a macro such as `concat!`.
    is_written_out: bool,
    file: Option<Arc<SourceFile>>,
}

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
    /// The position of an argument, and the expression that says how to show it.
    Shown(usize, Tokens),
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
    match argument {
        [name, equals, ..] if equals.is("=") => name.ident(),
        _ => None,
    }
}

impl Builtin<'_, '_> {
    pub(super) fn format_args(&mut self) -> Result<Tokens, Stop> {
        let all = self.arguments()?;
        let Some((first, arguments)) = all.split_first() else {
            return Err(no_format_string(self.name, self.call.span).into());
        };
        let string = self.format_string(first, arguments.len())?;
        let pieces = string.parse()?;
        let mut formatter =
            Formatter::new(self.quote, read_arguments(arguments)?, string.is_written_out);

        let mut parts = Vec::new();
        for piece in &pieces {
            let part = match piece {
                Piece::Text(text) => Part::Text(text.to_string()),
                Piece::Placeholder(hole) => {
                    self.part(&mut formatter, hole, string.locate(hole.range.clone()))?
                }
            };
            // An argument that has become text joins the text around it.
            match (parts.last_mut(), part) {
                (Some(Part::Text(earlier)), Part::Text(later)) => *earlier += &later,
                (_, part) => parts.push(part),
            }
        }
        formatter.check_all_used(&string)?;

        formatter.explain(self.expander.cx, &parts, self.call.span);
        Ok(match parts.as_slice() {
            [] => formatter.plain_text(""),
            [Part::Text(text)] => formatter.plain_text(text),
            _ => formatter.assemble(parts),
        })
    }

    /// `others` is the number of arguments after it.
    fn format_string(
        &mut self,
        argument: &[TokenTree],
        others: usize,
    ) -> Result<FormatString, Stop> {
        let is_written_out = matches!(argument, [only] if only.unwrapped().token().is_some());
        let ast::Expr { kind, span, .. } = *self.expand_eagerly(argument)?;
        let ExprKind::Literal(Literal::Str(value)) = kind else {
            let fix = supply_format_string(&kind, span, 1 + others);
            return Err(no_string_literal(span).fix(fix).into());
        };
        let file = self.expander.cx.source_file(span.file).ok();
        Ok(FormatString { value: value.as_str(), span, is_written_out, file })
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
        Ok(Part::Shown(position, formatter.placeholder(placeholder, position, &precision, span)?))
    }
}

impl FormatString {
    fn parse(&self) -> Result<Vec<Piece<'static>>, Diagnostic> {
        format_string::parse(self.value).map_err(|Mistake { problem, offset }| {
            let length = self.value[offset..].chars().next().map_or(0, char::len_utf8);
            let at = self.locate(offset..offset + length);
            let fix =
                self.written().and_then(|text| mend_placeholder(&problem, text, self.span, at));
            errors::malformed_string(problem, at).fixes(fix)
        })
    }

    /// The literal, with its quotes and escapes.
    fn written(&self) -> Option<&str> {
        if self.is_written_out { Some(self.file.as_ref()?.snippet(self.span)) } else { None }
    }

    /// Where a part of the value was written, or else the span of the whole string.
    fn locate(&self, range: Range<usize>) -> Span {
        let Some(offset) = self.offset_in_source(range.clone()) else { return self.span };
        let start = self.span.start + offset as u32;
        Span { start, end: start + range.len() as u32, ..self.span }
    }

    /// The opening quote and any escapes can only have pushed the part to the right.
    fn offset_in_source(&self, range: Range<usize>) -> Option<usize> {
        let written = self.written()?;
        let earliest = range.start + 1;
        Some(earliest + written.get(earliest..)?.find(&self.value[range])?)
    }
}

/// The arguments after the string: first those with no name, then those with one each.
fn read_arguments(written: &[&[TokenTree]]) -> Result<Vec<Argument>, Diagnostic> {
    let mut arguments: Vec<Argument> = Vec::new();
    for trees in written {
        let name = name_of(trees);
        let trees = if name.is_some() { &trees[2..] } else { trees };
        let span = trees[0].span().to(trees[trees.len() - 1].span());

        let mut earlier_names = arguments.iter().filter_map(|argument| argument.name);
        match name {
            Some(name) if earlier_names.any(|earlier| earlier.name == name.name) => {
                return Err(errors::duplicate_name(name, name.span));
            }
            None if earlier_names.next().is_some() => {
                return Err(errors::positional_after_named(span));
            }
            _ => {}
        }

        // Invisible brackets keep `a + b` in one piece when a `&` is put before it.
        let whole =
            Group { delimiter: Delimiter::Invisible(Specifier::Expr), trees: trees.into(), span };
        arguments.push(Argument { name, value: vec![TokenTree::Group(whole)], span });
    }
    Ok(arguments)
}

impl<'a> Formatter<'a> {
    fn new(quote: Quote<'a>, arguments: Vec<Argument>, can_capture: bool) -> Formatter<'a> {
        Formatter {
            quote,
            written: arguments.len(),
            arguments,
            next_position: 0,
            uses: IndexSet::default(),
            folded: Vec::new(),
            can_capture,
        }
    }

    /// The `Piece` that shows the argument at `position`.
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

        let fill = spec.fill.unwrap_or(' ');
        let align = spec.align.unwrap_or("Unset");
        let flags = spec.flags;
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

    /// The variant of `rt::Count` for a width or a precision.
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
        Err(errors::missing_argument(position, self.written, span))
    }

    /// A name that no argument has is a variable, in the scope where the string was written.
    fn named(&mut self, name: &str, placeholder: Span) -> Result<usize, Diagnostic> {
        let is_it = |argument: &Argument| argument.name.is_some_and(|other| other.name == name);
        if let Some(position) = self.arguments.iter().position(is_it) {
            return Ok(position);
        }
        if !self.can_capture {
            return Err(errors::cannot_capture(name, placeholder));
        }
        let start = placeholder.start + 1;
        let span =
            Span { start, end: placeholder.end.min(start + name.len() as u32), ..placeholder };
        let ident = Ident::new(name, span);
        self.arguments.push(Argument { name: Some(ident), value: quote::name(ident), span });
        Ok(self.arguments.len() - 1)
    }

    fn check_all_used(&self, string: &FormatString) -> Result<(), Diagnostic> {
        let is_used = |position| {
            self.folded.contains(&position) || self.uses.iter().any(|&(used, _)| used == position)
        };
        let mut unused = (0..self.written).filter(|&position| !is_used(position));
        let Some(first) = unused.next() else { return Ok(()) };

        let count = 1 + unused.count();
        let fix = string.written().and_then(|text| add_placeholders(text, string.span, count));
        Err(errors::unused_argument(self.arguments[first].span).fixes(fix))
    }

    fn explain(&self, cx: &Cx, parts: &[Part], call: Span) {
        let describe = |part: &Part| match part {
            Part::Text(text) => format!("`{text:?}`"),
            Part::Shown(position, _) => match &self.arguments[*position] {
                Argument { name: Some(name), .. } => format!("the value of `{name}`"),
                Argument { value, .. } => format!("the value of `{}`", stringify(value)),
            },
        };
        cx.journal().applied(call, || {
            let parts = parts.iter().map(describe).collect::<Vec<_>>().join(", ");
            let parts = if parts.is_empty() { "`\"\"`" } else { &parts };
            if !self.uses.is_empty() {
                format!("the format string is taken apart at compile time: {parts}")
            } else if self.folded.is_empty() {
                format!("{parts} has no placeholder, so it is plain text")
            } else {
                format!("each argument is a literal, so it is written into the text: {parts}")
            }
        });
    }

    /// The whole expansion, when nothing is left to be shown at run time.
    fn plain_text(&self, text: &str) -> Tokens {
        let function = if self.folded.is_empty() { "text" } else { "folded" };
        self.quote.with(&format!("$crate::fmt::rt::{function}($0)"), &[&self.quote.string(text)])
    }

    /// The whole expansion otherwise: the block at the top of this file.
    fn assemble(&self, parts: Vec<Part>) -> Tokens {
        let quote = self.quote;
        let borrow = |argument: &Argument| quote.at(argument.span).with("&$0", &[&argument.value]);
        let borrows = quote.join(",", self.arguments.iter().map(borrow));
        let entries = quote.join(
            ",",
            self.uses.iter().map(|&(position, usage)| self.write_entry(position, usage)),
        );
        let pieces = quote.join(",", parts.into_iter().map(|part| self.write_piece(part)));

        let template = "{
            super let args = ($0,);
            super let args = [$1];
            $crate::fmt::rt::arguments(const { &[$2] }, &args)
        }";
        quote.with(template, &[&borrows, &entries, &pieces])
    }

    /// If the argument lacks the trait, the error points at the argument.
    fn write_entry(&self, position: usize, usage: Usage) -> Tokens {
        let call = match usage {
            Usage::Shown(name) => format!("new(args.{position}, $crate::fmt::{name}::fmt)"),
            Usage::Count => format!("count(args.{position})"),
        };
        let quote = self.quote.at(self.arguments[position].span);
        quote.text(&format!("$crate::fmt::rt::Argument::{call}"))
    }

    fn write_piece(&self, part: Part) -> Tokens {
        match part {
            Part::Text(text) => {
                self.quote.with("$crate::fmt::rt::Piece::Text($0)", &[&self.quote.string(&text)])
            }
            Part::Shown(_, piece) => piece,
        }
    }
}
