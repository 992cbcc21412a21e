//! The ASCII classes and cases, which `char` and `u8` share.

macro_rules! ascii_methods {
    ($t:ty) => {
        impl $t {
            /// Whether it is below 128.
            #[inline]
            pub const fn is_ascii(&self) -> bool {
                (*self as u32) < 0x80
            }

            /// Whether it is `0` to `9`.
            #[inline]
            pub const fn is_ascii_digit(&self) -> bool {
                matches!(*self as char, '0'..='9')
            }

            /// Whether it is a digit in base 16.
            #[inline]
            pub const fn is_ascii_hexdigit(&self) -> bool {
                (*self as char).is_digit(16)
            }

            /// Whether it is `a` to `z`.
            #[inline]
            pub const fn is_ascii_lowercase(&self) -> bool {
                matches!(*self as char, 'a'..='z')
            }

            /// Whether it is `A` to `Z`.
            #[inline]
            pub const fn is_ascii_uppercase(&self) -> bool {
                matches!(*self as char, 'A'..='Z')
            }

            /// Whether it is an ASCII letter.
            #[inline]
            pub const fn is_ascii_alphabetic(&self) -> bool {
                self.is_ascii_lowercase() || self.is_ascii_uppercase()
            }

            /// Whether it is an ASCII letter or digit.
            #[inline]
            pub const fn is_ascii_alphanumeric(&self) -> bool {
                self.is_ascii_alphabetic() || self.is_ascii_digit()
            }

            /// Whether it is ASCII that leaves a mark.
            #[inline]
            pub const fn is_ascii_graphic(&self) -> bool {
                matches!(*self as char, '!'..='~')
            }

            /// Whether it is such a mark, but no letter or digit.
            #[inline]
            pub const fn is_ascii_punctuation(&self) -> bool {
                self.is_ascii_graphic() && !self.is_ascii_alphanumeric()
            }

            /// Whether it is a space, tab, form feed or line end.
            #[inline]
            pub const fn is_ascii_whitespace(&self) -> bool {
                matches!(*self as char, ' ' | '\t' | '\n' | '\x0C' | '\r')
            }

            /// Whether it is below the space, or delete.
            #[inline]
            pub const fn is_ascii_control(&self) -> bool {
                matches!(*self as char, '\0'..='\x1F' | '\x7F')
            }

            /// The small form of an ASCII letter.
            #[inline]
            pub const fn to_ascii_lowercase(&self) -> $t {
                if self.is_ascii_uppercase() { (*self as u8 + 32) as $t } else { *self }
            }

            /// The capital form of an ASCII letter.
            #[inline]
            pub const fn to_ascii_uppercase(&self) -> $t {
                if self.is_ascii_lowercase() { (*self as u8 - 32) as $t } else { *self }
            }

            /// `to_ascii_lowercase` in place.
            #[inline]
            pub const fn make_ascii_lowercase(&mut self) {
                *self = self.to_ascii_lowercase();
            }

            /// `to_ascii_uppercase` in place.
            #[inline]
            pub const fn make_ascii_uppercase(&mut self) {
                *self = self.to_ascii_uppercase();
            }

            /// Whether they differ at most in ASCII case.
            #[inline]
            pub const fn eq_ignore_ascii_case(&self, other: &$t) -> bool {
                self.to_ascii_lowercase() == other.to_ascii_lowercase()
            }
        }
    };
}

ascii_methods!(char);
ascii_methods!(u8);
