//! Mends text that was meant as a string, and is quoted as in another language.
//!
//! ```text
//! 'two words'     =>      "two words"
//! “hello”         =>      "hello"
//! f"{name}"       =>      format!("{name}")
//! "C:\dir"        =>      r"C:\dir"
//! ```

use base::{Edit, SourceFile, Span, Suggestion};

use crate::errors;

/// The lexer has refused the text at `at`.
pub(crate) fn mend_quotes(file: &SourceFile, at: Span) -> Option<Suggestion> {
    let refused = file.snippet(at);
    if refused.starts_with('"') {
        let is_plain =
            refused.ends_with('"') && refused.contains('\\') && !refused.contains("\\\"");
        return is_plain.then(|| errors::make_raw(Edit::before(at, "r")));
    }

    if refused == "f" {
        let line = file.line_span(file.position(at.start).line)?;
        let rest = Span { start: at.end, ..line };
        let length = file.snippet(rest).strip_prefix('"')?.find('"')? + 2;
        let edits = [Edit::replace(at, "format!("), Edit::after(rest.part(0, length), ")")];
        return Some(errors::use_format(edits));
    }

    let quotes = quotes_around(file, at)?;
    Some(errors::use_double_quotes(quotes.into_iter().map(|quote| Edit::replace(quote, "\""))))
}

/// The two quotes, of any kind but `"`, that `at` starts between. Where the tokens of this line
/// start and end is in doubt, so its text is searched.
pub(crate) fn quotes_around(file: &SourceFile, at: Span) -> Option<[Span; 2]> {
    let line = file.line_span(file.position(at.start).line)?;
    let is_quote = |character| matches!(character, '\'' | '“' | '”' | '‘' | '’' | '`');
    let found = file.snippet(line).match_indices(is_quote);
    let quotes: Vec<Span> = found.map(|(offset, quote)| line.part(offset, quote.len())).collect();
    let pair =
        quotes.chunks_exact(2).find(|pair| pair[0].start <= at.start && at.start < pair[1].end)?;
    let inside = file.snippet(Span { start: pair[0].end, end: pair[1].start, ..line });
    if inside.contains('"') || inside.starts_with('\\') {
        return None;
    }
    Some([pair[0], pair[1]])
}
