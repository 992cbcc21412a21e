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
    let is_plain = |byte: u8| matches!(byte, b' '..=b'~') && byte != quote as u8 && byte != b'\\';
    let mut rest = text;
    while let Some(end) = rest.bytes().position(|byte| !is_plain(byte)) {
        f.write_str(&rest[..end])?;
        let mut chars = rest[end..].chars();
        Display::fmt(&chars.next().expect("one starts here").escape_debug(), f)?;
        rest = chars.as_str();
    }
    f.write_str(rest)?;
    f.write_char(quote)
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

impl<F: crate::marker::FnPtr> Pointer for F {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        Debug::fmt(self, f)
    }
}
