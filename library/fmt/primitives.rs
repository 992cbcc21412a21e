//! Formatting of text, booleans, slices and pointers.

use super::{Debug, Display, Formatter, LowerHex, Pointer, Result, Write, rt};

impl Display for str {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad(self)
    }
}

impl Display for char {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad(self.encode_utf8(&mut [0u8; 4]))
    }
}

impl Display for bool {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad(if *self { "true" } else { "false" })
    }
}

impl Debug for bool {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        Display::fmt(self, f)
    }
}

impl Display for ! {
    fn fmt(&self, _: &mut Formatter<'_>) -> Result {
        *self
    }
}

impl Debug for ! {
    fn fmt(&self, _: &mut Formatter<'_>) -> Result {
        *self
    }
}

impl Debug for str {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write_quoted(f, self, '"')
    }
}

impl Debug for char {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write_quoted(f, self.encode_utf8(&mut [0u8; 4]), '\'')
    }
}

fn write_quoted(f: &mut Formatter<'_>, text: &str, quote: char) -> Result {
    f.write_char(quote)?;
    for c in text.chars() {
        match c {
            '\0' => f.write_str("\\0")?,
            '\t' => f.write_str("\\t")?,
            '\r' => f.write_str("\\r")?,
            '\n' => f.write_str("\\n")?,
            _ if c == quote || c == '\\' => write!(f, "\\{}", c)?,
            _ if is_invisible(c) => write!(f, "\\u{{{:x}}}", c as u32)?,
            _ => f.write_char(c)?,
        }
    }
    f.write_char(quote)
}

/// Controls, unusual spaces, and the commonest joiners and combining marks.
fn is_invisible(c: char) -> bool {
    let is_mark = matches!(c as u32, 0xAD | 0x300..=0x36F | 0x200B..=0x200F | 0x202A..=0x202E | 0xFE00..=0xFE0F | 0xFEFF);
    is_mark || c.is_control() || (c.is_whitespace() && c != ' ')
}

impl<T: Debug> Debug for [T] {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<T: Debug, const N: usize> Debug for [T; N] {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        Debug::fmt(self.as_slice(), f)
    }
}

fn write_address(f: &mut Formatter<'_>, address: usize) -> Result {
    let (flags, width) = (f.flags, f.width);
    if f.alternate() {
        f.flags |= rt::ZERO_PAD;
        f.width = width.or(Some(18));
    }
    f.flags |= rt::ALTERNATE;
    let result = LowerHex::fmt(&address, f);
    f.flags = flags;
    f.width = width;
    result
}

impl<T: ?Sized> Pointer for *const T {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write_address(f, self.addr())
    }
}

impl<T: ?Sized> Pointer for *mut T {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write_address(f, self.addr())
    }
}

impl<T: ?Sized> Pointer for &T {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write_address(f, (*self as *const T).addr())
    }
}

impl<T: ?Sized> Pointer for &mut T {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write_address(f, (&**self as *const T).addr())
    }
}

impl<T: ?Sized> Debug for *const T {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        Pointer::fmt(self, f)
    }
}

impl<T: ?Sized> Debug for *mut T {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        Pointer::fmt(self, f)
    }
}

impl<F: crate::marker::FnPtr> Debug for F {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write_address(f, crate::intrinsics::fn_ptr_address(*self).addr())
    }
}
