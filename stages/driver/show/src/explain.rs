//! What `cutaway --explain E0502` says.
//!
//! Each entry in `explanations/` is a paragraph and a diff. Without its `+` lines the diff is a
//! program with the error, and without its `-` lines, one that has been mended.

use std::fmt;

const PAGES: [&str; 7] = [
    include_str!("../explanations/syntax.md"),
    include_str!("../explanations/names.md"),
    include_str!("../explanations/signatures.md"),
    include_str!("../explanations/traits.md"),
    include_str!("../explanations/expressions.md"),
    include_str!("../explanations/patterns_and_constants.md"),
    include_str!("../explanations/borrows.md"),
];

/// What one error code means, with an example.
#[derive(Clone, Copy, Debug)]
pub struct Explanation {
    code: &'static str,
    text: &'static str,
    diff: &'static str,
}

impl Explanation {
    /// One for every code that cutaway can give.
    pub fn all() -> impl Iterator<Item = Explanation> {
        PAGES.iter().flat_map(|page| page.split("\n## ").skip(1)).map(|entry| {
            let (code, rest) = entry.split_once('\n').expect("a heading has a paragraph");
            let (text, diff) = rest.split_once("```diff\n").expect("a paragraph has a diff");
            Explanation { code, text, diff: diff.trim_end().trim_end_matches('`') }
        })
    }

    /// As in `E0502`.
    pub fn code(self) -> &'static str {
        self.code
    }

    /// A program that has the error.
    pub fn failing(self) -> String {
        self.without('+')
    }

    /// The same program, mended.
    pub fn fixed(self) -> String {
        self.without('-')
    }

    fn without(self, sign: char) -> String {
        let kept = self.diff.split_inclusive('\n').filter(|line| !line.starts_with(sign));
        kept.map(|line| &line[1..]).collect()
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let indented = |program: String| {
            program.lines().map(|line| format!("    {line}\n")).collect::<String>()
        };
        let failing = indented(self.failing());
        let fixed = indented(self.fixed());
        write!(f, "{}\nThis has the error:\n\n{failing}\nThis does not:\n\n{fixed}", self.text)
    }
}
