//! What `format_args!` expands to. `"a{:>5}"` becomes the pieces `Text("a")`
//! and `Formatted(0, spec)`, beside a list of one `Argument`.

use super::{Debug, Display, Formatter, Result, Write};
use crate::mem;

#[derive(Clone, Copy)]
pub enum Piece {
    Text(&'static str),
    Plain(usize),
    Formatted(usize, Spec),
}

#[derive(Clone, Copy)]
pub struct Spec {
    pub fill: char,
    pub align: Align,
    pub flags: u8,
    pub width: Count,
    pub precision: Count,
}

#[derive(Clone, Copy)]
pub enum Align {
    Unset,
    Left,
    Center,
    Right,
}

#[derive(Clone, Copy)]
pub enum Count {
    Absent,
    Is(usize),
    Argument(usize),
}

pub(super) const PLUS: u8 = 1;
pub(super) const MINUS: u8 = 2;
pub(super) const ALTERNATE: u8 = 4;
pub(super) const ZERO_PAD: u8 = 8;
pub(super) const DEBUG_LOWER_HEX: u8 = 16;
pub(super) const DEBUG_UPPER_HEX: u8 = 32;

type Show<T> = fn(&T, &mut Formatter<'_>) -> Result;

/// A value and the function that formats it, with their shared type forgotten.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    value: &'a (),
    show: Show<()>,
}

impl<'a> Argument<'a> {
    pub const fn new<T>(value: &'a T, show: Show<T>) -> Argument<'a> {
        unsafe {
            Argument {
                value: &*(value as *const T as *const ()),
                show: mem::transmute::<Show<T>, Show<()>>(show),
            }
        }
    }

    /// An argument that is used as a width or a precision.
    #[track_caller]
    pub const fn count(value: &'a usize) -> Argument<'a> {
        assert!(*value <= u16::MAX as usize, "Formatting argument out of range");
        Argument::new(value, <usize as Display>::fmt)
    }
}

/// What `format_args!` builds.
#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    pieces: &'a [Piece],
    arguments: &'a [Argument<'a>],
    text: Option<&'static str>,
}

// The types of the values are forgotten, and some may be tied to this thread.
impl !Send for Arguments<'_> {}
impl !Sync for Arguments<'_> {}

#[inline]
pub fn arguments<'a>(pieces: &'a [Piece], arguments: &'a [Argument<'a>]) -> Arguments<'a> {
    Arguments { pieces, arguments, text: None }
}

/// Text into which literal arguments were written. Like [`arguments`], it is not `const`.
#[inline]
pub fn folded<'a>(whole: &'static str) -> Arguments<'a> {
    text(whole)
}

/// Text with no arguments.
#[inline]
pub const fn text<'a>(text: &'static str) -> Arguments<'a> {
    Arguments { pieces: &[], arguments: &[], text: Some(text) }
}

impl Arguments<'_> {
    /// The text, if there is nothing to format in it.
    #[inline]
    pub const fn as_str(&self) -> Option<&'static str> {
        self.text
    }

    /// A guess at the length of the result, which spares a string from growing step by step.
    pub(super) fn likely_len(&self) -> usize {
        let len = |piece: &Piece| if let Piece::Text(text) = piece { text.len() } else { 12 };
        self.text.map_or_else(|| self.pieces.iter().map(len).sum(), str::len)
    }

    fn resolve(&self, count: Count) -> Option<usize> {
        match count {
            Count::Absent => None,
            Count::Is(count) => Some(count),
            Count::Argument(index) => {
                Some(unsafe { *(self.arguments[index].value as *const () as *const usize) })
            }
        }
    }
}

impl Display for Arguments<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_fmt(*self)
    }
}

impl Debug for Arguments<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_fmt(*self)
    }
}

/// Formats the arguments into an output.
pub fn write(output: &mut dyn Write, all: Arguments<'_>) -> Result {
    if let Some(text) = all.text {
        return output.write_str(text);
    }
    for piece in all.pieces {
        let mut f = Formatter::new(&mut *output);
        let index = match *piece {
            Piece::Text(text) => {
                f.write_str(text)?;
                continue;
            }
            Piece::Plain(index) => index,
            Piece::Formatted(index, spec) => {
                f.fill = spec.fill;
                f.align = spec.align;
                f.flags = spec.flags;
                f.width = all.resolve(spec.width);
                f.precision = all.resolve(spec.precision);
                index
            }
        };
        let argument = all.arguments[index];
        (argument.show)(argument.value, &mut f)?;
    }
    Ok(())
}
