//! What a directive asks for: a subject, and options that cut its text down or check it.
//!
//! ```text
//! cutaway show mir tour.rs ;; from bb1 ;; to return ;; says Mul
//! ```

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;

#[derive(Default)]
pub struct Request<'a> {
    pub subject: &'a str,
    /// The exit status that a command must have.
    pub status: i32,
    /// What to press in the viewer before its screen is checked.
    pub keys: Option<&'a str>,
    from: Option<&'a str>,
    to: Option<&'a str>,
    before: Option<&'a str>,
    only: Option<Regex>,
    says: Vec<&'a str>,
    lacks: Vec<&'a str>,
}

impl<'a> Request<'a> {
    pub fn parse(text: &'a str) -> Result<Request<'a>> {
        let mut parts = text.split(" ;; ").map(str::trim);
        let mut request = Request { subject: parts.next().unwrap_or(""), ..Request::default() };
        for option in parts {
            match option.split_once(' ') {
                Some(("status", number)) => request.status = number.parse()?,
                Some(("keys", keys)) => request.keys = Some(keys),
                Some(("from", text)) => request.from = Some(text),
                Some(("to", text)) => request.to = Some(text),
                Some(("before", text)) => request.before = Some(text),
                Some(("only", pattern)) => request.only = Some(Regex::new(pattern)?),
                Some(("says", text)) => request.says.push(text),
                Some(("lacks", text)) => request.lacks.push(text),
                _ => bail!("`{option}` is not an option; `docs/book.md` lists them"),
            }
        }
        Ok(request)
    }

    /// The indices of the lines to show, once they have passed the checks.
    pub fn choose(&self, lines: &[impl AsRef<str>]) -> Result<Vec<usize>> {
        let lines: Vec<&str> = lines.iter().map(AsRef::as_ref).collect();
        self.check(&lines).map_err(|error| anyhow::anyhow!("{error}, in:\n{}", lines.join("\n")))
    }

    fn check(&self, lines: &[&str]) -> Result<Vec<usize>> {
        let is_wanted =
            |&index: &usize| self.only.as_ref().is_none_or(|only| only.is_match(lines[index]));
        let chosen: Vec<usize> = self.range(lines)?.filter(is_wanted).collect();
        ensure!(!chosen.is_empty() || self.only.is_none(), "`only` matches no line");
        let is_shown = |text: &str| chosen.iter().any(|&index| lines[index].contains(text));
        for text in &self.says {
            ensure!(is_shown(text), "no line that is shown says `{text}`");
        }
        for text in &self.lacks {
            ensure!(!is_shown(text), "a line says `{text}`, which none should");
        }
        Ok(chosen)
    }

    fn range(&self, lines: &[&str]) -> Result<Range<usize>> {
        let find = |text: &str, start: usize| {
            let found = (start..lines.len()).find(|&index| lines[index].contains(text));
            found.with_context(|| format!("there is no line with `{text}`"))
        };
        let start = self.from.map_or(Ok(0), |text| find(text, 0))?;
        let mut end = match (self.to, self.before) {
            (Some(text), _) => find(text, start)? + 1,
            (None, Some(text)) => find(text, start + 1)?,
            (None, None) => lines.len(),
        };
        while end > start && lines[end - 1].trim().is_empty() {
            end -= 1;
        }
        Ok(start..end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choose(options: &str) -> Result<Vec<usize>> {
        Request::parse(&format!("subject ;; {options}"))?.choose(&["one", "two", "", "three"])
    }

    #[test]
    fn options_cut_the_lines_down() {
        assert_eq!(choose("from two ;; to three").unwrap(), [1, 2, 3]);
        assert_eq!(choose("before three").unwrap(), [0, 1]);
        assert_eq!(choose("only ^t").unwrap(), [1, 3]);
    }

    #[test]
    fn an_option_that_no_longer_holds_is_an_error() {
        for options in ["from four", "only ^x", "to two ;; says three", "lacks one", "form two"] {
            assert!(choose(options).is_err(), "{options}");
        }
    }
}
