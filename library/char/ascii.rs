//! The ASCII classes and cases, which `char` and `u8` share.

macro_rules! ascii_methods {
    ($t:ty) => {
impl $t {
pub const fn is_ascii(&self) -> bool { (*self as u32) < 0x80 }
pub const fn is_ascii_digit(&self) -> bool { matches!(*self as char, '0'..='9') }
pub const fn is_ascii_hexdigit(&self) -> bool { matches!(*self as char, '0'..='9' | 'a'..='f' | 'A'..='F') }
pub const fn is_ascii_lowercase(&self) -> bool { matches!(*self as char, 'a'..='z') }
pub const fn is_ascii_uppercase(&self) -> bool { matches!(*self as char, 'A'..='Z') }
pub const fn is_ascii_alphabetic(&self) -> bool { self.is_ascii_lowercase() || self.is_ascii_uppercase() }
pub const fn is_ascii_alphanumeric(&self) -> bool { self.is_ascii_alphabetic() || self.is_ascii_digit() }
pub const fn is_ascii_graphic(&self) -> bool { matches!(*self as char, '!'..='~') }
pub const fn is_ascii_punctuation(&self) -> bool { self.is_ascii_graphic() && !self.is_ascii_alphanumeric() }
pub const fn is_ascii_whitespace(&self) -> bool { matches!(*self as char, ' ' | '\t' | '\n' | '\x0C' | '\r') }
pub const fn is_ascii_control(&self) -> bool { matches!(*self as char, '\0'..='\x1F' | '\x7F') }
pub const fn to_ascii_lowercase(&self) -> $t { if self.is_ascii_uppercase() { (*self as u8 + 32) as $t } else { *self } }
pub const fn to_ascii_uppercase(&self) -> $t { if self.is_ascii_lowercase() { (*self as u8 - 32) as $t } else { *self } }
pub const fn make_ascii_lowercase(&mut self) { *self = self.to_ascii_lowercase(); }
pub const fn make_ascii_uppercase(&mut self) { *self = self.to_ascii_uppercase(); }
pub const fn eq_ignore_ascii_case(&self, other: &$t) -> bool { self.to_ascii_lowercase() == other.to_ascii_lowercase() }
}
    };
}

ascii_methods!(char);
ascii_methods!(u8);
