//! Finding, trimming and replacing a pattern.

use super::pattern::{Pattern, SymmetricPattern};

impl str {
    /// Whether the pattern matches anywhere.
    pub fn contains<P: Pattern>(&self, mut pattern: P) -> bool {
        pattern.first_in(self).is_some()
    }

    /// Whether the pattern matches at the start.
    pub fn starts_with<P: Pattern>(&self, mut pattern: P) -> bool {
        pattern.prefix_len(self).is_some()
    }

    /// Whether the pattern matches at the end.
    pub fn ends_with<P: Pattern>(&self, mut pattern: P) -> bool {
        pattern.suffix_len(self).is_some()
    }

    /// The byte at which the first match starts.
    pub fn find<P: Pattern>(&self, mut pattern: P) -> Option<usize> {
        Some(pattern.first_in(self)?.start)
    }

    /// The byte at which the last match starts.
    pub fn rfind<P: Pattern>(&self, mut pattern: P) -> Option<usize> {
        Some(pattern.last_in(self)?.start)
    }

    /// What is before and after the first match.
    pub fn split_once<P: Pattern>(&self, mut pattern: P) -> Option<(&str, &str)> {
        let found = pattern.first_in(self)?;
        Some((&self[..found.start], &self[found.end..]))
    }

    /// What is before and after the last match.
    pub fn rsplit_once<P: Pattern>(&self, mut pattern: P) -> Option<(&str, &str)> {
        let found = pattern.last_in(self)?;
        Some((&self[..found.start], &self[found.end..]))
    }

    /// What follows a match at the start.
    pub fn strip_prefix<P: Pattern>(&self, mut pattern: P) -> Option<&str> {
        Some(&self[pattern.prefix_len(self)?..])
    }

    /// What precedes a match at the end.
    pub fn strip_suffix<P: Pattern>(&self, mut pattern: P) -> Option<&str> {
        Some(&self[..self.len() - pattern.suffix_len(self)?])
    }

    /// Without any matches at the start.
    pub fn trim_start_matches<P: Pattern>(&self, mut pattern: P) -> &str {
        without_prefixes(self, &mut pattern)
    }

    /// Without any matches at the end.
    pub fn trim_end_matches<P: Pattern>(&self, mut pattern: P) -> &str {
        let mut rest = self;
        while let Some(len @ 1..) = pattern.suffix_len(rest) {
            rest = &rest[..rest.len() - len];
        }
        rest
    }

    /// Without any matches at either end.
    pub fn trim_matches<P: SymmetricPattern>(&self, mut pattern: P) -> &str {
        let rest = without_prefixes(self, &mut pattern);

        // The pattern has turned down the first character, and is not asked about it again.
        let first = rest.chars().next().map_or(0, char::len_utf8);
        &rest[..first + rest[first..].trim_end_matches(pattern).len()]
    }

    /// Without white space at either end.
    pub fn trim(&self) -> &str {
        self.trim_start().trim_end()
    }

    /// Without white space at the start.
    pub fn trim_start(&self) -> &str {
        self.trim_start_matches(char::is_whitespace)
    }

    /// Without white space at the end.
    pub fn trim_end(&self) -> &str {
        self.trim_end_matches(char::is_whitespace)
    }

    /// The older name of `trim_start`.
    #[inline]
    pub fn trim_left(&self) -> &str {
        self.trim_start()
    }

    /// The older name of `trim_end`.
    #[inline]
    pub fn trim_right(&self) -> &str {
        self.trim_end()
    }

    /// The older name of `trim_start_matches`.
    pub fn trim_left_matches<P: Pattern>(&self, pattern: P) -> &str {
        self.trim_start_matches(pattern)
    }

    /// The older name of `trim_end_matches`.
    pub fn trim_right_matches<P: Pattern>(&self, pattern: P) -> &str {
        self.trim_end_matches(pattern)
    }

    /// A copy with `new` in place of every match.
    pub fn replace<P: Pattern>(&self, pattern: P, new: &str) -> String {
        match (pattern.only_byte(), new.only_byte()) {
            (Some(old), Some(new)) => replace_byte(self, old, new),
            _ => self.replacen(pattern, new, usize::MAX),
        }
    }

    /// A copy with `new` in place of the first `count` matches.
    pub fn replacen<P: Pattern>(&self, pattern: P, new: &str, count: usize) -> String {
        let (mut result, mut copied) = (String::with_capacity(self.len()), 0);
        // A match starts and ends between characters, and after the one before.
        for (start, old) in self.match_indices(pattern).take(count) {
            result.push_str(unsafe { self.get_unchecked(copied..start) });
            result.push_str(new);
            copied = start + old.len();
        }
        result + &self[copied..]
    }
}

/// This needs no search, and LLVM does many bytes at a time.
fn replace_byte(text: &str, old: u8, new: u8) -> String {
    let bytes = text.as_bytes().iter().map(|&byte| if byte == old { new } else { byte });
    // Each of the two is a whole character, and so no part of any other.
    unsafe { String::from_utf8_unchecked(bytes.collect()) }
}

fn without_prefixes<'a>(mut text: &'a str, pattern: &mut impl Pattern) -> &'a str {
    while let Some(len @ 1..) = pattern.prefix_len(text) {
        text = &text[len..];
    }
    text
}
