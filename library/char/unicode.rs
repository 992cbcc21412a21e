//! The properties of a character that only a table knows. The compiler's build script
//! generates `tables`, in which a character takes three bytes, the highest first.
//!
//! - A set lists the characters at which membership changes. A character is in the set
//!   if an odd number of them are at or before it.
//! - A mapping has a row of four for each character that changes: that character, then
//!   what it becomes, padded with zeros.

use super::tables;
use crate::{array, iter};

type Entry = [u8; 3];

#[inline]
const fn decode([high, middle, low]: Entry) -> char {
    unsafe { char::from_u32_unchecked(u32::from_be_bytes([0, high, middle, low])) }
}
pub(super) const fn is_in(set: &[u8], c: char) -> bool {
    let edges: &[Entry] = set.as_chunks().0;
    let (mut low, mut high) = (0, edges.len());
    while low < high {
        let middle = low.midpoint(high);
        if decode(edges[middle]) <= c {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low % 2 == 1
}

fn map(mapping: &[u8], c: char) -> Converted {
    let rows: &[[Entry; 4]] = mapping.as_chunks().0.as_chunks().0;
    let Ok(index) = rows.binary_search_by_key(&c, |row| decode(row[0])) else {
        return only(c);
    };
    let [_, result @ ..] = rows[index].map(decode);
    result.into_iter().take(result.iter().filter(|&&c| c != '\0').count())
}

#[inline]
fn only(c: char) -> Converted {
    [c; 3].into_iter().take(1)
}

type Converted = iter::Take<array::IntoIter<char, 3>>;

super::char_iterator! {
    /// Made by `char::to_lowercase`.
    ToLowercase(Converted): DoubleEndedIterator
}
super::char_iterator! {
    /// Made by `char::to_uppercase`.
    ToUppercase(Converted): DoubleEndedIterator
}

impl char {
    /// The edition of Unicode that the tables follow.
    pub const UNICODE_VERSION: (u8, u8, u8) = tables::VERSION;

    /// Whether it is a letter of any script.
    #[inline]
    pub fn is_alphabetic(self) -> bool {
        if self.is_ascii() { self.is_ascii_alphabetic() } else { is_in(tables::ALPHABETIC, self) }
    }

    /// Whether it is a digit, a fraction or another numeral.
    #[inline]
    pub fn is_numeric(self) -> bool {
        if self.is_ascii() { self.is_ascii_digit() } else { is_in(tables::NUMERIC, self) }
    }

    /// Whether it is a letter or a numeral.
    #[inline]
    pub fn is_alphanumeric(self) -> bool {
        self.is_alphabetic() || self.is_numeric()
    }

    /// Whether it is a small letter.
    #[inline]
    pub const fn is_lowercase(self) -> bool {
        if self.is_ascii() { self.is_ascii_lowercase() } else { is_in(tables::LOWERCASE, self) }
    }

    /// Whether it is a capital.
    #[inline]
    pub const fn is_uppercase(self) -> bool {
        if self.is_ascii() { self.is_ascii_uppercase() } else { is_in(tables::UPPERCASE, self) }
    }

    /// Its small form, which may be several characters.
    #[inline]
    pub fn to_lowercase(self) -> ToLowercase {
        ToLowercase(if self.is_ascii() {
            only(self.to_ascii_lowercase())
        } else {
            map(tables::TO_LOWERCASE, self)
        })
    }

    /// Its capital form, which may be several characters: `ß` becomes `SS`.
    #[inline]
    pub fn to_uppercase(self) -> ToUppercase {
        ToUppercase(if self.is_ascii() {
            only(self.to_ascii_uppercase())
        } else {
            map(tables::TO_UPPERCASE, self)
        })
    }
}

impl str {
    /// A copy in capitals.
    pub fn to_uppercase(&self) -> String {
        if self.is_ascii() {
            return self.to_ascii_uppercase();
        }
        self.chars().flat_map(char::to_uppercase).collect()
    }

    /// A copy in small letters. `Σ` has a form of its own for the end of a word.
    pub fn to_lowercase(&self) -> String {
        if self.is_ascii() {
            return self.to_ascii_lowercase();
        }
        let mut lower = String::with_capacity(self.len());
        for (index, c) in self.char_indices() {
            if c == 'Σ'
                && starts_cased(self[..index].chars().rev())
                && !starts_cased(self[index..].chars().skip(1))
            {
                lower.push('ς');
            } else {
                lower.extend(c.to_lowercase());
            }
        }
        lower
    }
}

/// Whether a letter that has a case comes first, apart from accents and the like.
fn starts_cased(mut text: impl Iterator<Item = char>) -> bool {
    let Some(c) = text.find(|&c| !is_in(tables::CASE_IGNORABLE, c)) else { return false };
    c.is_lowercase() || c.is_uppercase() || c.to_lowercase().ne([c])
}
