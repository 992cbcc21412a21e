//! Parses the little language inside a format string.
//!
//! ```text
//! { argument : fill align sign # 0 width .precision trait }        every part is optional
//! { total    : *    >     +    # 0 8     .2         e     }
//! ```

use std::ops::Range;

use unicode_ident::{is_xid_continue, is_xid_start};

pub(super) enum Piece<'s> {
    Text(String),
    Placeholder(Placeholder<'s>),
}

pub(super) struct Placeholder<'s> {
    pub argument: Reference<'s>,
    pub spec: Spec<'s>,
    /// The trait of `std::fmt` that shows the argument.
    pub format_trait: &'static str,
    /// Where it is in the string, with its braces.
    pub range: Range<usize>,
}

/// Which argument is meant.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reference<'s> {
    Next,
    Position(usize),
    Name(&'s str),
}

/// Mirrors `Spec` in `library/fmt/rt.rs`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Spec<'s> {
    pub fill: Option<char>,
    pub align: Option<&'static str>,
    pub flags: u8,
    pub width: Option<Count<'s>>,
    pub precision: Option<Count<'s>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Count<'s> {
    Is(usize),
    Argument(Reference<'s>),
}

const PLUS: u8 = 1;
const MINUS: u8 = 2;
const ALTERNATE: u8 = 4;
const ZERO_PAD: u8 = 8;
const DEBUG_LOWER_HEX: u8 = 16;
const DEBUG_UPPER_HEX: u8 = 32;

pub(super) struct Mistake<'s> {
    pub problem: Problem<'s>,
    /// The byte of the string at which it is.
    pub offset: usize,
}

pub(crate) enum Problem<'s> {
    /// `}`
    StrayBrace,
    /// `{`
    Unclosed,
    /// `{point.x}`
    Field,
    /// `{a b}`
    Unexpected(char),
    /// `{:70000}`
    NumberTooLarge,
    /// `{_}`
    Underscore,
    /// `{:z}`
    UnknownFormat(&'s str),
}

struct Scanner<'s> {
    whole: &'s str,
    rest: &'s str,
}

pub(super) fn parse(string: &str) -> Result<Vec<Piece<'_>>, Mistake<'_>> {
    let mut scanner = Scanner { whole: string, rest: string };
    let mut pieces = Vec::new();
    while !scanner.rest.is_empty() {
        let text = scanner.text()?;
        if text.is_empty() {
            pieces.push(Piece::Placeholder(scanner.placeholder()?));
        } else {
            pieces.push(Piece::Text(text));
        }
    }
    Ok(pieces)
}

impl<'s> Scanner<'s> {
    fn offset(&self) -> usize {
        self.whole.len() - self.rest.len()
    }

    fn mistake<T>(&self, problem: Problem<'s>) -> Result<T, Mistake<'s>> {
        Err(Mistake { problem, offset: self.offset() })
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(prefix) else { return false };
        self.rest = rest;
        true
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'s str {
        let length = self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn text(&mut self) -> Result<String, Mistake<'s>> {
        let mut text = String::new();
        loop {
            text += self.take_while(|c| c != '{' && c != '}');
            if self.eat("{{") {
                text.push('{');
            } else if self.eat("}}") {
                text.push('}');
            } else if self.rest.starts_with('}') {
                return self.mistake(Problem::StrayBrace);
            } else {
                return Ok(text);
            }
        }
    }

    fn placeholder(&mut self) -> Result<Placeholder<'s>, Mistake<'s>> {
        let start = self.offset();
        self.eat("{");
        let argument = self.reference()?.unwrap_or(Reference::Next);
        self.take_while(char::is_whitespace);
        let (spec, format_trait) =
            if self.eat(":") { self.spec()? } else { (Spec::default(), "Display") };
        self.take_while(char::is_whitespace);
        if self.eat("}") {
            return Ok(Placeholder { argument, spec, format_trait, range: start..self.offset() });
        }
        match self.rest.chars().next() {
            Some('.') => self.mistake(Problem::Field),
            Some(other) => self.mistake(Problem::Unexpected(other)),
            None => Err(Mistake { problem: Problem::Unclosed, offset: start }),
        }
    }

    fn reference(&mut self) -> Result<Option<Reference<'s>>, Mistake<'s>> {
        if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            return match self.take_while(|c| c.is_ascii_digit()).parse::<u16>() {
                Ok(number) => Ok(Some(Reference::Position(number.into()))),
                Err(_) => self.mistake(Problem::NumberTooLarge),
            };
        }
        if !self.rest.starts_with(|c| c == '_' || is_xid_start(c)) {
            return Ok(None);
        }
        match self.take_while(is_xid_continue) {
            "_" => self.mistake(Problem::Underscore),
            name => Ok(Some(Reference::Name(name))),
        }
    }

    fn spec(&mut self) -> Result<(Spec<'s>, &'static str), Mistake<'s>> {
        let mut spec = Spec::default();
        // Any character can be the fill. Only an alignment after it shows that it is one.
        let mut chars = self.rest.chars();
        let first = chars.next();
        if chars.as_str().starts_with(['<', '^', '>']) {
            spec.fill = first;
            self.rest = chars.as_str();
        }
        spec.align = self.one_of([("<", "Left"), ("^", "Center"), (">", "Right")]);

        spec.flags |= self.one_of([("+", PLUS), ("-", MINUS)]).unwrap_or(0);
        spec.flags |= self.one_of([("#", ALTERNATE)]).unwrap_or(0);
        // In `{:0$}` the zero is the position of the argument that gives the width.
        if !self.rest.starts_with("0$") && self.eat("0") {
            spec.flags |= ZERO_PAD;
        }

        spec.width = self.count()?;
        if self.eat(".") {
            spec.precision =
                if self.eat("*") { Some(Count::Argument(Reference::Next)) } else { self.count()? };
        }

        if let Some(flags) =
            self.one_of([("?", 0), ("x?", DEBUG_LOWER_HEX), ("X?", DEBUG_UPPER_HEX)])
        {
            spec.flags |= flags;
            return Ok((spec, "Debug"));
        }
        Ok((spec, self.format_trait()?))
    }

    fn one_of<T, const N: usize>(&mut self, choices: [(&str, T); N]) -> Option<T> {
        choices.into_iter().find(|(text, _)| self.eat(text)).map(|(_, meaning)| meaning)
    }

    fn count(&mut self) -> Result<Option<Count<'s>>, Mistake<'s>> {
        let before = self.rest;
        Ok(match self.reference()? {
            Some(reference) if self.eat("$") => Some(Count::Argument(reference)),
            Some(Reference::Position(number)) => Some(Count::Is(number)),
            // A name with no `$`, such as the `x` of `{:x}`, is the trait.
            _ => {
                self.rest = before;
                None
            }
        })
    }

    fn format_trait(&mut self) -> Result<&'static str, Mistake<'s>> {
        let start = self.offset();
        Ok(match self.take_while(is_xid_continue) {
            "" => "Display",
            "b" => "Binary",
            "o" => "Octal",
            "x" => "LowerHex",
            "X" => "UpperHex",
            "e" => "LowerExp",
            "E" => "UpperExp",
            "p" => "Pointer",
            other => {
                return Err(Mistake { problem: Problem::UnknownFormat(other), offset: start });
            }
        })
    }
}
