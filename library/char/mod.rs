//! `char`: a Unicode code point that is not a surrogate.

mod ascii;

pub const MAX: char = '\u{10FFFF}';
pub const REPLACEMENT_CHARACTER: char = '\u{FFFD}';

#[inline]
pub const fn from_u32(code: u32) -> Option<char> {
    char::from_u32(code)
}

#[inline]
pub const fn from_digit(digit: u32, radix: u32) -> Option<char> {
    char::from_digit(digit, radix)
}

impl char {
    pub const MIN: char = '\0';
    pub const MAX: char = MAX;
    pub const REPLACEMENT_CHARACTER: char = REPLACEMENT_CHARACTER;

    #[inline]
    pub const fn from_u32(code: u32) -> Option<char> {
        match code {
            0..=0xD7FF | 0xE000..=0x10FFFF => Some(unsafe { char::from_u32_unchecked(code) }),
            _ => None,
        }
    }

    #[inline]
    pub const unsafe fn from_u32_unchecked(code: u32) -> char {
        unsafe { crate::mem::transmute::<u32, char>(code) }
    }

    pub const fn from_digit(digit: u32, radix: u32) -> Option<char> {
        assert!(radix <= 36, "from_digit: radix is too high (maximum 36)");
        if digit >= radix {
            None
        } else if digit < 10 {
            Some((b'0' + digit as u8) as char)
        } else {
            Some((b'a' + digit as u8 - 10) as char)
        }
    }

    pub const fn to_digit(self, radix: u32) -> Option<u32> {
        assert!(
            radix >= 2 && radix <= 36,
            "to_digit: invalid radix -- radix must be in the range 2 to 36 inclusive"
        );
        let digit = match self {
            '0'..='9' => self as u32 - '0' as u32,
            'a'..='z' => self as u32 - 'a' as u32 + 10,
            'A'..='Z' => self as u32 - 'A' as u32 + 10,
            _ => return None,
        };
        if digit < radix { Some(digit) } else { None }
    }

    #[inline]
    pub const fn is_digit(self, radix: u32) -> bool {
        self.to_digit(radix).is_some()
    }

    #[inline]
    pub const fn is_control(self) -> bool {
        matches!(self as u32, 0..=0x1F | 0x7F..=0x9F)
    }

    #[inline]
    pub const fn is_whitespace(self) -> bool {
        matches!(self as u32, 0x9..=0xD | 0x20 | 0x85 | 0xA0 | 0x1680 | 0x2000..=0x200A | 0x2028 | 0x2029 | 0x202F | 0x205F | 0x3000)
    }

    pub const fn len_utf8(self) -> usize {
        match self as u32 {
            0..=0x7F => 1,
            0x80..=0x7FF => 2,
            0x800..=0xFFFF => 3,
            _ => 4,
        }
    }

    pub fn encode_utf8(self, buffer: &mut [u8]) -> &mut str {
        let (len, mut code) = (self.len_utf8(), self as u32);
        assert!(
            len <= buffer.len(),
            "encode_utf8: need {} bytes to encode U+{:04X} but buffer has just {}",
            len,
            code,
            buffer.len()
        );
        for index in (1..len).rev() {
            buffer[index] = 0x80 | (code & 0x3F) as u8;
            code >>= 6;
        }
        let length_mark: u8 = if len == 1 { 0 } else { !(0xFF >> len) };
        buffer[0] = length_mark | code as u8;
        unsafe { crate::str::from_utf8_unchecked_mut(&mut buffer[..len]) }
    }
}

impl From<u8> for char {
    #[inline]
    fn from(byte: u8) -> char {
        byte as char
    }
}

impl From<char> for u32 {
    #[inline]
    fn from(c: char) -> u32 {
        c as u32
    }
}
