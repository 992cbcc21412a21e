//! Checks what a chapter says between its directives: its links, its paths and its commands.

use std::fs;

use anyhow::{Context, Error, Result, ensure};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::figure::pattern;
use crate::repository;
use crate::shell::Shell;

fn parse(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_TABLES)
}

/// Each thing that is wrong, with its offset.
pub fn mistakes(text: &str, slug: &str, shell: &Shell) -> Vec<(usize, Error)> {
    let command = pattern(r"(?m)^(\$ )?(cutaway|rustc|RUSTC_BOOTSTRAP=1) .*\.rs\b");
    let path = pattern(r"^(stages|library|book|docs|examples|exercises|tests|tui)/[\w./-]*$");

    let mut mistakes = Vec::new();
    for (event, range) in parse(text).into_offset_iter() {
        let checked = match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                follow(&dest_url, slug)
            }
            Event::Code(code) if command.is_match(&code) => shell.run(&code, 0).map(drop),
            Event::Code(code) if path.is_match(&code) && !repository().join(&*code).exists() => {
                Err(Error::msg(format!("there is no `{code}`")))
            }
            Event::Start(Tag::CodeBlock(_)) if command.is_match(&text[range.clone()]) => {
                Err(Error::msg("a command in a code block is not run; use `#run` or `#try`"))
            }
            Event::Text(words) if words.contains("{{#") => {
                Err(Error::msg("a directive must stand on lines of its own"))
            }
            _ => Ok(()),
        };
        if let Err(error) = checked {
            mistakes.push((range.start, error));
        }
    }
    mistakes
}

/// A link must stay inside the book, since no other kind could be checked without a network.
fn follow(link: &str, slug: &str) -> Result<()> {
    let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
    let file = if file.is_empty() { format!("{slug}.md") } else { file.to_owned() };
    let nowhere = || format!("`{link}` leads nowhere in the book");
    ensure!(!file.contains('/'), nowhere());
    let text = fs::read_to_string(repository().join("book/src").join(&file)).ok();
    let text = text.with_context(nowhere)?;

    let is_there = fragment.is_empty() || heading_ids(&text).iter().any(|id| id == fragment);
    ensure!(is_there, "`{link}`: there is no such heading");
    Ok(())
}

/// The ids that mdBook gives to the headings.
fn heading_ids(text: &str) -> Vec<String> {
    let mut ids = Vec::new();
    let mut heading = String::new();
    for event in parse(text) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(words) | Event::Code(words) => heading += &words,
            Event::End(TagEnd::Heading(_)) => {
                let mut id = heading.to_lowercase().replace(' ', "-");
                id.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
                ids.push(id);
            }
            _ => {}
        }
    }
    ids
}

/// Code blocks do not count, and a piece of code in a sentence is one word.
pub fn count_words(text: &str) -> usize {
    let mut prose = String::new();
    let mut is_in_block = false;
    for event in parse(text) {
        match event {
            Event::Start(Tag::CodeBlock(_)) => is_in_block = true,
            Event::End(TagEnd::CodeBlock) => is_in_block = false,
            Event::Text(words) if !is_in_block => prose += &words,
            Event::Code(_) => prose += "code",
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link) => {}
            Event::SoftBreak | Event::End(_) => prose += " ",
            _ => {}
        }
    }
    prose.split_whitespace().count()
}
