//! Fills in one chapter's directives, and holds it to the rules of a lesson.

use std::ops::RangeInclusive;

use anyhow::{Error, Result, anyhow, bail};
use regex::Captures;

use crate::directive::Request;
use crate::figure::{self, pattern};
use crate::shell::Shell;
use crate::{exercises, prose, source};

/// A lesson is to be read at one sitting.
const WORDS: RangeInclusive<usize> = 1500..=3000;
const MOST_SOURCE_LINES: usize = 500;

pub struct Page {
    pub markdown: String,
    pub problems: Vec<String>,
}

/// A chapter that is being filled in.
struct Chapter<'a> {
    slug: &'a str,
    text: &'a str,
    shell: &'a Shell,
    /// How many lines of the compiler it has quoted so far.
    source_lines: usize,
    problems: Vec<String>,
}

pub fn expand(slug: &str, text: &str, is_lesson: bool, shell: &Shell) -> Page {
    let mut chapter = Chapter { slug, text, shell, source_lines: 0, problems: Vec::new() };
    let directive = pattern(r"(?ms)^\{\{#(\w+)(.*?)\}\}$");
    let markdown = directive.replace_all(text, |found: &Captures| chapter.fill_or_complain(found));

    // With each directive blanked out, the rest stays at the same offsets.
    let prose = directive.replace_all(text, |found: &Captures| "\n".repeat(found[0].len()));
    for (offset, error) in prose::mistakes(&prose, slug, shell) {
        chapter.complain(offset, error);
    }
    chapter.check_length(&prose, is_lesson);
    Page { markdown: markdown.into_owned(), problems: chapter.problems }
}

impl Chapter<'_> {
    /// A directive that fails leaves nothing in its place, and the others are still tried.
    fn fill_or_complain(&mut self, directive: &Captures) -> String {
        self.fill(&directive[1], directive[2].trim()).unwrap_or_else(|error| {
            self.complain(directive.get_match().start(), error);
            String::new()
        })
    }

    fn fill(&mut self, name: &str, rest: &str) -> Result<String> {
        match name {
            "program" => figure::program(&Request::parse(rest)?, self.shell),
            "run" => figure::transcript(&Request::parse(rest)?, self.shell),
            "try" => figure::suggestion(&Request::parse(rest)?, self.shell),
            "figure" => figure::live(rest, self.shell),
            "exercises" => exercises::list(self.slug),
            "source" => {
                let excerpt = source::excerpt(&Request::parse(rest)?)?;
                self.source_lines += excerpt.lines;
                Ok(excerpt.markdown)
            }
            _ => bail!("there is no directive `{name}`; `docs/book.md` lists them"),
        }
    }

    fn check_length(&mut self, prose: &str, is_lesson: bool) {
        let words = prose::count_words(prose);
        if is_lesson && !WORDS.contains(&words) {
            self.complain(0, anyhow!("a lesson has {WORDS:?} words of prose, and this {words}"));
        }
        let lines = self.source_lines;
        if lines > MOST_SOURCE_LINES {
            self.complain(0, anyhow!("{lines} lines of source are over {MOST_SOURCE_LINES}"));
        }
    }

    fn complain(&mut self, offset: usize, error: Error) {
        let line = self.text[..offset].matches('\n').count() + 1;
        self.problems.push(format!("book/src/{}.md:{line}: {error:#}", self.slug));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(text: &str, is_lesson: bool) -> Page {
        expand("tour", text, is_lesson, &Shell::new("/bin".as_ref()).unwrap())
    }

    #[test]
    fn what_a_command_prints_stays_text() {
        let page = page("{{#run printf '<b>\\n\\n*x*'}}", false);
        assert_eq!(page.problems, [""; 0]);
        assert!(page.markdown.contains(">&lt;b&gt;</span>") && !page.markdown.contains('\n'));
    }

    #[test]
    fn whatever_is_out_of_date_is_reported_with_its_line() {
        let long = "{{#source Cargo.lock}}";
        for (text, complaint) in [
            ("\n{{#run false}}", ":2: `false` gave exit status: 1, not 0"),
            ("{{#try true ;; status 1}}", "not 1"),
            ("{{#run echo a ;; says b}}", "says `b`"),
            ("{{#source src/main.rs fn gone}}", "there is no `fn gone`"),
            ("{{#source src/gone.rs}}", "`src/gone.rs`"),
            ("{{#rnu true}}", "no directive `rnu`"),
            ("See {{#run true}} here.", "on lines of its own"),
            ("{{#run true}}\n\n[a](gone.md)", ":3: `gone.md` leads nowhere"),
            ("[a](tour.md#gone)", "no such heading"),
            ("[a](https://example.org)", "leads nowhere"),
            ("Read `stages/gone.rs`.", "there is no `stages/gone.rs`"),
            ("Run `rustc gone.rs`.", "`rustc gone.rs` gave"),
            ("```sh\ncutaway check a.rs\n```", "is not run"),
            (long, "lines of source are over 500"),
        ] {
            let problems = page(text, false).problems;
            assert!(matches!(&problems[..], [one] if one.contains(complaint)), "{problems:?}");
        }
    }

    #[test]
    fn a_lesson_is_neither_short_nor_long() {
        let problems = |words| page(&"word ".repeat(words), true).problems.len();
        assert_eq!([1499, 1500, 3000, 3001].map(problems), [1, 0, 0, 1]);
    }
}
