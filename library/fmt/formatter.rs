//! Where the text goes, with the options of one `{...}`, and the padding they ask for.

use super::rt::{self, Align};
use super::{Arguments, Result, Write};

/// `<`, `>` or `^`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    Left,
    Right,
    Center,
}

/// What a formatting trait writes to.
pub struct Formatter<'a> {
    pub(super) output: &'a mut (dyn Write + 'a),
    pub(super) fill: char,
    pub(super) align: Align,
    pub(super) flags: u8,
    pub(super) width: Option<usize>,
    pub(super) precision: Option<usize>,
}

impl<'a> Formatter<'a> {
    pub(super) fn new(output: &'a mut (dyn Write + 'a)) -> Formatter<'a> {
        Formatter { output, fill: ' ', align: Align::Unset, flags: 0, width: None, precision: None }
    }

    /// Writes text as it is.
    pub fn write_str(&mut self, text: &str) -> Result {
        self.output.write_str(text)
    }

    /// What `write!` calls.
    pub fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result {
        rt::write(&mut *self.output, arguments)
    }

    /// One bit each, from the lowest: `+`, `-`, `#`, `0`, `x?` and `X?`.
    #[deprecated(since = "1.24.0", note = "ask `sign_plus`, `alternate` and their like")]
    pub fn flags(&self) -> u32 {
        self.flags.into()
    }

    /// The character to pad with.
    pub fn fill(&self) -> char {
        self.fill
    }

    /// The least width, if one was given.
    pub fn width(&self) -> Option<usize> {
        self.width
    }

    /// The number after the `.`, if any.
    pub fn precision(&self) -> Option<usize> {
        self.precision
    }

    /// Whether `+` was given.
    pub fn sign_plus(&self) -> bool {
        self.flags & rt::PLUS != 0
    }

    /// Whether `-` was given.
    pub fn sign_minus(&self) -> bool {
        self.flags & rt::MINUS != 0
    }

    /// Whether `#` was given.
    pub fn alternate(&self) -> bool {
        self.flags & rt::ALTERNATE != 0
    }

    /// Whether `0` was given.
    pub fn sign_aware_zero_pad(&self) -> bool {
        self.flags & rt::ZERO_PAD != 0
    }

    /// The alignment, if one was given.
    pub fn align(&self) -> Option<Alignment> {
        match self.align {
            Align::Unset => None,
            Align::Left => Some(Alignment::Left),
            Align::Center => Some(Alignment::Center),
            Align::Right => Some(Alignment::Right),
        }
    }

    /// Writes `text`, cut to the precision and filled to the width.
    pub fn pad(&mut self, mut text: &str) -> Result {
        if self.width.is_none() && self.precision.is_none() {
            return self.write_str(text);
        }
        if let Some(precision) = self.precision
            && let Some((end, _)) = text.char_indices().nth(precision)
        {
            text = &text[..end];
        }
        self.write_aligned(&[text], Alignment::Left)
    }

    /// Writes a number. `prefix`, such as `0x`, appears only under `#`.
    pub fn pad_integral(&mut self, is_nonnegative: bool, prefix: &str, digits: &str) -> Result {
        let sign = self.sign(is_nonnegative);
        let prefix = if self.alternate() { prefix } else { "" };
        self.pad_number(sign, prefix, digits)
    }

    pub(super) fn sign(&self, is_nonnegative: bool) -> &'static str {
        if !is_nonnegative {
            "-"
        } else if self.sign_plus() {
            "+"
        } else {
            ""
        }
    }

    pub(super) fn pad_number(&mut self, sign: &str, prefix: &str, digits: &str) -> Result {
        if self.width.is_none() && prefix.is_empty() {
            if !sign.is_empty() {
                self.write_str(sign)?;
            }
            return self.write_str(digits);
        }
        let parts = [sign, prefix, digits];
        if !self.sign_aware_zero_pad() {
            return self.write_aligned(&parts, Alignment::Right);
        }
        let zeros = self.spare_width(&parts);
        self.write_str(sign)?;
        self.write_str(prefix)?;
        self.repeat('0', zeros)?;
        self.write_str(digits)
    }

    fn spare_width(&self, parts: &[&str]) -> usize {
        let Some(mut spare) = self.width else { return 0 };
        for part in parts {
            spare = spare.saturating_sub(if part.is_ascii() {
                part.len()
            } else {
                part.chars().count()
            });
        }
        spare
    }

    fn write_aligned(&mut self, parts: &[&str], default: Alignment) -> Result {
        let spare = self.spare_width(parts);
        let before = match self.align().unwrap_or(default) {
            Alignment::Left => 0,
            Alignment::Center => spare / 2,
            Alignment::Right => spare,
        };
        self.repeat(self.fill, before)?;
        for part in parts {
            if !part.is_empty() {
                self.write_str(part)?;
            }
        }
        self.repeat(self.fill, spare - before)
    }

    fn repeat(&mut self, c: char, count: usize) -> Result {
        const SPACES: &str = "                ";
        if c == ' ' && (1..=SPACES.len()).contains(&count) {
            return self.write_str(&SPACES[..count]);
        }
        for _ in 0..count {
            self.output.write_char(c)?;
        }
        Ok(())
    }
}

impl Write for Formatter<'_> {
    fn write_str(&mut self, text: &str) -> Result {
        self.output.write_str(text)
    }
}
