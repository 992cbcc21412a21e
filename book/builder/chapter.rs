//! Fills in one chapter's directives, and holds it to the rules of a lesson.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};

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

pub fn expand(slug: &str, text: &str, is_lesson: bool, shell: &Shell) -> Page {
    let directive = pattern(r"(?ms)^\{\{#(\w+)(.*?)\}\}$");
    let mut problems = Vec::new();
    let mut complain = |offset: usize, error: anyhow::Error| {
        let line = text[..offset].matches('\n').count() + 1;
        problems.push(format!("book/src/{slug}.md:{line}: {error:#}"));
    };

    let mut source_lines = 0;
    let markdown = directive.replace_all(text, |found: &regex::Captures| {
        let filled = fill(&found[1], found[2].trim(), slug, shell, &mut source_lines);
        filled.map_err(|error| complain(found.get_match().start(), error)).unwrap_or_default()
    });

    // With each directive blanked out, the rest stays at the same offsets.
    let prose = directive.replace_all(text, |found: &regex::Captures| "\n".repeat(found[0].len()));
    prose::check(&prose, slug, shell, &mut complain);
    let words = prose::count_words(&prose);
    if is_lesson && !WORDS.contains(&words) {
        complain(0, anyhow::anyhow!("a lesson has {WORDS:?} words of prose, and this {words}"));
    }
    if source_lines > MOST_SOURCE_LINES {
        complain(0, anyhow::anyhow!("{source_lines} lines of source are over {MOST_SOURCE_LINES}"));
    }
    Page { markdown: markdown.into_owned(), problems }
}

fn fill(name: &str, rest: &str, slug: &str, shell: &Shell, lines: &mut usize) -> Result<String> {
    match name {
        "program" => figure::program(&Request::parse(rest)?, shell),
        "run" => figure::transcript(&Request::parse(rest)?, shell),
        "try" => figure::suggestion(&Request::parse(rest)?, shell),
        "figure" => figure::live(rest, shell),
        "exercises" => exercises::list(slug),
        "source" => {
            let excerpt = source::excerpt(&Request::parse(rest)?)?;
            *lines += excerpt.lines;
            Ok(excerpt.markdown)
        }
        _ => bail!("there is no directive `{name}`; `docs/book.md` lists them"),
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
