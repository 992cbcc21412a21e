//! What a stage says when the program is wrong. The driver turns it into text or JSON.

use serde::{Deserialize, Serialize};

use crate::{Anchor, Suggestion};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[must_use = "a diagnostic does nothing until it is emitted"]
pub struct Diagnostic {
    pub level: Level,
    /// rustc's code for the same mistake, such as `E0308`.
    pub code: Option<String>,
    pub message: String,
    /// The first label is the primary one. A message about no place in the source has none.
    pub labels: Vec<Label>,
    pub notes: Vec<String>,
    pub helps: Vec<String>,
    /// The helps that come with an edit. Each is a way to mend the mistake without the others.
    pub suggestions: Vec<Suggestion>,
    /// Whether a part of the program is missing because of this error, as after a syntax error.
    /// If the front end reports one, types are not checked: they would only report it again.
    pub leaves_a_gap: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Level {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Label {
    pub anchor: Anchor,
    pub text: String,
}

impl Diagnostic {
    /// A use of `name`, a part of the library that only nightly Rust has.
    pub fn unstable(at: impl Into<Anchor>, name: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::coded("E0658", at, format!("`{name}` is not part of stable Rust"))
    }

    /// A message about no particular place in the source.
    pub fn new(level: Level, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            level,
            code: None,
            message: message.into(),
            labels: Vec::new(),
            notes: Vec::new(),
            helps: Vec::new(),
            suggestions: Vec::new(),
            leaves_a_gap: level == Level::Error,
        }
    }

    /// An error after which the program cannot be trusted to be whole.
    pub fn error(at: impl Into<Anchor>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Level::Error, message).label(at, "")
    }

    /// An error that has a code in rustc. Such a mistake is a known one, so checking can go on.
    pub fn coded(code: &str, at: impl Into<Anchor>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(at, message).with_code(code).leaving_no_gap()
    }

    /// Gives an error its code in rustc, which is only for people to read.
    pub fn with_code(self, code: &str) -> Diagnostic {
        Diagnostic { code: Some(code.to_owned()), ..self }
    }

    /// Says that the program is whole in spite of this error, so checking can go on.
    pub fn leaving_no_gap(self) -> Diagnostic {
        Diagnostic { leaves_a_gap: false, ..self }
    }

    /// Says that a part of the program is missing after this error.
    pub fn leaving_a_gap(self) -> Diagnostic {
        Diagnostic { leaves_a_gap: true, ..self }
    }

    pub fn warning(at: impl Into<Anchor>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Level::Warning, message).label(at, "")
    }

    /// A warning that `#[allow(name)]` turns off, and `#[deny(name)]` turns into an error.
    pub fn lint(name: &str, at: impl Into<Anchor>, message: impl Into<String>) -> Diagnostic {
        Diagnostic { code: Some(name.to_owned()), ..Diagnostic::warning(at, message) }
    }

    /// The error for valid Rust that cutaway cannot compile.
    pub fn unsupported(at: impl Into<Anchor>, what: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(at, format!("unsupported: {what}"))
    }

    /// Sets the text under the primary place.
    pub fn here(mut self, text: impl Into<String>) -> Diagnostic {
        if let Some(primary) = self.labels.first_mut() {
            primary.text = text.into();
        }
        self
    }

    pub fn label(mut self, at: impl Into<Anchor>, text: impl Into<String>) -> Diagnostic {
        self.labels.push(Label { anchor: at.into(), text: text.into() });
        self
    }

    pub fn note(mut self, text: impl Into<String>) -> Diagnostic {
        self.notes.push(text.into());
        self
    }

    pub fn help(mut self, text: impl Into<String>) -> Diagnostic {
        self.helps.push(text.into());
        self
    }

    /// Adds a help that comes with an edit.
    pub fn fix(mut self, suggestion: Suggestion) -> Diagnostic {
        self.suggestions.push(suggestion);
        self
    }

    /// Adds whatever a search for suggestions has found: an `Option` or a list.
    pub fn fixes(mut self, found: impl IntoIterator<Item = Suggestion>) -> Diagnostic {
        self.suggestions.extend(found);
        self
    }

    /// Adds the suggestion, or with none, a help in words alone.
    pub fn fix_or_help(self, fix: Option<Suggestion>, help: impl Into<String>) -> Diagnostic {
        match fix {
            Some(fix) => self.fix(fix),
            None => self.help(help),
        }
    }

    pub fn is_error(&self) -> bool {
        self.level == Level::Error
    }
}

/// `1 line`, `2 lines`.
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    match count.to_string().as_str() {
        "1" => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// Some code in backticks, after the article that it takes when read aloud: a `u8`, an `i32`.
pub fn with_article(code: impl std::fmt::Display) -> String {
    let code = code.to_string();
    let mut letters = code.trim_start_matches('{').chars();
    let first = letters.next().unwrap_or_default();
    let second = letters.next().unwrap_or_default();

    // `u8`, `F` and `Rc` are spelled out.
    let is_spelled = !second.is_lowercase() || code.starts_with("Rc") || code.starts_with("usize");
    let vowel_sounds = if is_spelled { "aefhilmnorsx" } else { "aeio" };
    let article = if vowel_sounds.contains(first.to_ascii_lowercase()) { "an" } else { "a" };
    format!("{article} `{code}`")
}

/// The candidates that `name` could be a slip for, the nearest first.
pub fn near_names<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let limit = name.chars().count().max(3) / 3;
    // `toUpperCase` is no distance from `to_uppercase`.
    let letters = |name: &str| name.to_lowercase().replace('_', "");
    let wanted = letters(name);
    let mut near: Vec<(usize, &str)> = candidates
        .into_iter()
        .map(|other| (strsim::damerau_levenshtein(&wanted, &letters(other)), other))
        .filter(|&(distance, other)| distance <= limit && other != name)
        .collect();
    near.sort_unstable();
    near.dedup();
    near.into_iter().map(|(_, other)| other).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_article_goes_by_the_sound() {
        for expected in [
            "an `i32`",
            "a `u8`",
            "a `usize`",
            "an `f64`",
            "a `fn()`",
            "an `Rc<T>`",
            "a `&str`",
            "an `Option<u8>`",
            "a `String`",
            "an `{integer}`",
        ] {
            let code = expected.split('`').nth(1).unwrap();
            assert_eq!(with_article(code), expected);
        }
    }
}
