//! Iterators over the matches of a pattern, and over the pieces between them.

use super::pattern::{Pattern, SymmetricPattern};
use crate::fmt::{self, Debug, Formatter};
use crate::iter::FusedIterator;
use crate::marker::{Invariant, PhantomData};
use crate::ops::Range;

/// Finds one match after another, from either end.
#[derive(Clone)]
struct Searcher<'a, P> {
    text: &'a str,
    pattern: P,

    /// `None` once an empty match has been found in an empty range.
    unsearched: Option<Range<usize>>,
    invariant: Invariant<&'a str>,
}

impl<'a, P: Pattern> Searcher<'a, P> {
    fn new(text: &'a str, pattern: P) -> Self {
        Searcher { text, pattern, invariant: PhantomData, unsearched: Some(0..text.len()) }
    }

    /// Needs no check, since every position here is an end of the text or of a match.
    fn between(&self, start: usize, end: usize) -> &'a str {
        unsafe { self.text.get_unchecked(start..end) }
    }

    fn next(&mut self) -> Option<Range<usize>> {
        let Range { start, end } = self.unsearched.take()?;
        let rest = self.between(start, end);
        let found = self.pattern.first_in(rest)?;
        // The empty string matches at once, and would again unless we stepped past a character.
        let step = if found.is_empty() {
            rest.chars().next().map(char::len_utf8)
        } else {
            Some(found.end)
        };
        self.unsearched = step.map(|step| start + step..end);
        Some(start + found.start..start + found.end)
    }

    fn next_back(&mut self) -> Option<Range<usize>> {
        let Range { start, end } = self.unsearched.take()?;
        let rest = self.between(start, end);
        let found = self.pattern.last_in(rest)?;
        let kept = if found.is_empty() {
            rest.char_indices().next_back().map(|(last, _)| last)
        } else {
            Some(found.start)
        };
        self.unsearched = kept.map(|kept| start..start + kept);
        Some(start + found.start..start + found.end)
    }

    fn with_index(&self, found: Range<usize>) -> (usize, &'a str) {
        (found.start, self.between(found.start, found.end))
    }

    fn first_match(&mut self) -> Option<(usize, &'a str)> {
        self.next().map(|found| self.with_index(found))
    }

    fn last_match(&mut self) -> Option<(usize, &'a str)> {
        self.next_back().map(|found| self.with_index(found))
    }
}

/// Cuts pieces off either end of a text.
#[derive(Clone)]
struct Splitter<'a, P> {
    searcher: Searcher<'a, P>,

    /// `None` once the last piece is gone.
    uncut: Option<Range<usize>>,

    /// Whether a match ends a piece, so that nothing need follow the last match.
    is_terminator: bool,

    /// How many more pieces there may be. The last takes all that is left.
    limit: usize,
}

impl<'a, P: Pattern> Splitter<'a, P> {
    fn new(text: &'a str, pattern: P, is_terminator: bool, limit: usize) -> Self {
        let uncut = (limit > 0).then_some(0..text.len());
        Splitter { searcher: Searcher::new(text, pattern), uncut, is_terminator, limit }
    }

    /// The first piece, followed by its separator if `inclusive`.
    fn first_piece(&mut self, inclusive: bool) -> Option<&'a str> {
        let Range { start, end } = self.uncut.take()?;
        self.limit -= 1;
        if self.limit > 0
            && let Some(found) = self.searcher.next()
        {
            self.uncut = Some(found.end..end);
            return Some(
                self.searcher.between(start, if inclusive { found.end } else { found.start }),
            );
        }
        if self.is_terminator && start == end {
            None
        } else {
            Some(self.searcher.between(start, end))
        }
    }

    /// The last piece. With `inclusive`, its separator stays behind for the piece before.
    fn last_piece(&mut self, inclusive: bool) -> Option<&'a str> {
        let Range { mut start, end } = self.uncut.take()?;
        self.limit -= 1;
        if self.limit > 0
            && let Some(found) = self.searcher.next_back()
        {
            self.uncut = Some(start..if inclusive { found.end } else { found.start });
            start = found.end;
        }
        if crate::mem::take(&mut self.is_terminator) && start == end {
            return self.last_piece(inclusive);
        }
        Some(&self.searcher.text[start..end])
    }
}

macro_rules! pattern_iterator {
    (
        $(#[$doc:meta])*
        $Name:ident($Inner:ident) -> $Item:ty, |$inner:ident| $next:expr $(, $next_back:expr)?
    ) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $Name<'a, P: Pattern>($Inner<'a, P>);

        impl<'a, P: Pattern> Iterator for $Name<'a, P> {
            type Item = $Item;

            fn next(&mut self) -> Option<$Item> {
                let $inner = &mut self.0;
                $next
            }
        }

        $(impl<'a, P: SymmetricPattern> DoubleEndedIterator for $Name<'a, P> {
            fn next_back(&mut self) -> Option<$Item> {
                let $inner = &mut self.0;
                $next_back
            }
        })?

        impl<P: Pattern> FusedIterator for $Name<'_, P> {}

        impl<P: Pattern> Debug for $Name<'_, P> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($Name)).finish_non_exhaustive()
            }
        }
    };
}

pattern_iterator! {
    /// Made by `str::split`.
    Split(Splitter) -> &'a str, |rest| rest.first_piece(false), rest.last_piece(false)
}
pattern_iterator! {
    /// Made by `str::rsplit`.
    RSplit(Splitter) -> &'a str, |rest| rest.last_piece(false), rest.first_piece(false)
}
pattern_iterator! {
    /// Made by `str::split_terminator`.
    SplitTerminator(Splitter) -> &'a str, |rest| rest.first_piece(false), rest.last_piece(false)
}
pattern_iterator! {
    /// Made by `str::rsplit_terminator`.
    RSplitTerminator(Splitter) -> &'a str, |rest| rest.last_piece(false), rest.first_piece(false)
}
pattern_iterator! {
    /// Made by `str::split_inclusive`.
    SplitInclusive(Splitter) -> &'a str, |rest| rest.first_piece(true), rest.last_piece(true)
}
pattern_iterator! {
    /// Made by `str::splitn`.
    SplitN(Splitter) -> &'a str, |rest| rest.first_piece(false)
}
pattern_iterator! {
    /// Made by `str::rsplitn`.
    RSplitN(Splitter) -> &'a str, |rest| rest.last_piece(false)
}
pattern_iterator! {
    /// Made by `str::matches`.
    Matches(Searcher) -> &'a str, |rest| Some(rest.first_match()?.1), Some(rest.last_match()?.1)
}
pattern_iterator! {
    /// Made by `str::rmatches`.
    RMatches(Searcher) -> &'a str, |rest| Some(rest.last_match()?.1), Some(rest.first_match()?.1)
}
pattern_iterator! {
    /// Made by `str::match_indices`.
    MatchIndices(Searcher) -> (usize, &'a str), |rest| rest.first_match(), rest.last_match()
}
pattern_iterator! {
    /// Made by `str::rmatch_indices`.
    RMatchIndices(Searcher) -> (usize, &'a str), |rest| rest.last_match(), rest.first_match()
}

const UNLIMITED: usize = usize::MAX;

impl str {
    /// The pieces between matches.
    pub fn split<P: Pattern>(&self, pattern: P) -> Split<'_, P> {
        Split(Splitter::new(self, pattern, false, UNLIMITED))
    }

    /// The pieces between matches, from the end.
    pub fn rsplit<P: Pattern>(&self, pattern: P) -> RSplit<'_, P> {
        RSplit(self.split(pattern).0)
    }

    /// As `split`, but without an empty piece at the end.
    pub fn split_terminator<P: Pattern>(&self, pattern: P) -> SplitTerminator<'_, P> {
        SplitTerminator(Splitter::new(self, pattern, true, UNLIMITED))
    }

    /// As `split_terminator`, from the end.
    pub fn rsplit_terminator<P: Pattern>(&self, pattern: P) -> RSplitTerminator<'_, P> {
        RSplitTerminator(self.split_terminator(pattern).0)
    }

    /// As `split_terminator`, but each piece keeps the match that ends it.
    pub fn split_inclusive<P: Pattern>(&self, pattern: P) -> SplitInclusive<'_, P> {
        SplitInclusive(self.split_terminator(pattern).0)
    }

    /// At most `limit` pieces, of which the last is all the rest.
    pub fn splitn<P: Pattern>(&self, limit: usize, pattern: P) -> SplitN<'_, P> {
        SplitN(Splitter::new(self, pattern, false, limit))
    }

    /// As `splitn`, from the end.
    pub fn rsplitn<P: Pattern>(&self, limit: usize, pattern: P) -> RSplitN<'_, P> {
        RSplitN(self.splitn(limit, pattern).0)
    }

    /// The matches, none overlapping another.
    pub fn matches<P: Pattern>(&self, pattern: P) -> Matches<'_, P> {
        Matches(Searcher::new(self, pattern))
    }

    /// The matches, from the end.
    pub fn rmatches<P: Pattern>(&self, pattern: P) -> RMatches<'_, P> {
        RMatches(Searcher::new(self, pattern))
    }

    /// The matches, each with the byte at which it starts.
    pub fn match_indices<P: Pattern>(&self, pattern: P) -> MatchIndices<'_, P> {
        MatchIndices(Searcher::new(self, pattern))
    }

    /// As `match_indices`, from the end.
    pub fn rmatch_indices<P: Pattern>(&self, pattern: P) -> RMatchIndices<'_, P> {
        RMatchIndices(Searcher::new(self, pattern))
    }
}
