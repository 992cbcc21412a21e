//! Reads the example programs out of the documentation's HTML.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use clap::ValueEnum;
use percent_encoding::percent_decode_str;
use regex_lite::Regex;

pub struct Example {
    pub name: String,
    pub source: String,
    pub edition: String,
    /// Whether it compiles, if its page says.
    pub is_valid: Option<bool>,
    /// The error that it is an example of.
    pub code: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Suite {
    Book,
    ByExample,
    Reference,
    Errors,
    Std,
}

/// The pages of std for the types that most programs use.
const LIBRARY_PAGES: &str = "boxed/* cell/index cell/struct.Cell cell/struct.Ref* cmp/* \
    collections/*_map/enum.Entry collections/binary_heap/index collections/index \
    collections/struct.[BHV]* convert/* fmt/* iter/* mem/* ops/* option/* primitive.char \
    primitive.f64 primitive.i32 primitive.slice primitive.str primitive.u64 primitive.u8 \
    primitive.usize rc/* result/* slice/index str/index str/trait.* string/* vec/*";

/// What reaches outside the process, needs nightly or another crate, or has no right answer.
static OUT_OF_SCOPE: LazyLock<Regex> = LazyLock::new(|| {
    let nightly = r"#!\[[^\]]*feature|asm!|proc_macro";
    let outside = r"\b(net|fs|os)::|std::(\{[^;]*)?\b(net|fs|os)\b|process::(\*|(\{[^;]*)?Command)";
    let undefined = r"allow\(invalid_value\)|\bunsound";
    Regex::new(&[nightly, outside, undefined].join("|")).expect("it is a pattern")
});

impl Example {
    pub fn file_stem(&self) -> String {
        self.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
    }
}

impl Suite {
    pub fn name(self) -> String {
        self.to_possible_value().expect("no suite is hidden").get_name().to_owned()
    }

    pub fn examples(self, documentation: &Path) -> Result<Vec<Example>> {
        let mut examples = match self {
            Suite::Book => self.of_book(&documentation.join("book")),
            Suite::ByExample => self.of_book(&documentation.join("rust-by-example")),
            Suite::Reference => self.of_book(&documentation.join("reference")),
            Suite::Errors => self.of_book(&documentation.join("error_codes")),
            Suite::Std => of_library(&documentation.join("std")),
        }?;
        let mut seen = HashSet::new();
        examples.retain(|it| seen.insert((it.source.clone(), it.edition.clone())));
        examples.retain(|it| !OUT_OF_SCOPE.is_match(&it.source));
        Ok(examples)
    }

    /// The table of contents leaves out translations and earlier editions.
    fn of_book(self, root: &Path) -> Result<Vec<Example>> {
        let contents = read(&root.join("toc.html"))?;
        let pages = between(&contents, "href=\"", "\"").filter_map(|it| it.strip_suffix(".html"));
        let mut examples = Vec::new();
        for page in pages {
            let html = read(&root.join(format!("{page}.html")))?;
            for (number, block) in between(&html, "<pre", "</code>").enumerate() {
                let name = format!("{}/{page}#{}", self.name(), number + 1);
                examples.extend(self.of_block(name, block));
            }
        }
        Ok(examples)
    }

    /// `None` for a block that is neither to be run nor said to be wrong.
    fn of_block(self, name: String, block: &str) -> Option<Example> {
        let (outer, rest) = block.split_once("<code class=\"")?;
        let (classes, body) = rest.split_once("\">")?;
        let classes: Vec<&str> = classes.split([' ', ',']).collect();
        let has = |class| classes.contains(&class);

        let may_run = has("mdbook-runnable") || !(has("ignore") || has("no_run"));
        let is_runnable = may_run && outer.contains("playground");
        let is_broken = has("does_not_compile");
        if !is_runnable && !is_broken {
            return None;
        }

        let usual_edition = if is_broken { "2024" } else { "2021" };
        let edition = classes.iter().find_map(|class| class.strip_prefix("edition"));
        let mut example = Example {
            name,
            source: text_of(body),
            edition: edition.unwrap_or(usual_edition).to_owned(),
            is_valid: None,
            code: None,
        };
        // Only the index of errors marks every example that is wrong.
        if self == Suite::Errors {
            example.is_valid = Some(true);
            example.code = classes.iter().find(|it| it.starts_with("E0")).map(|it| it.to_string());
        }
        if is_broken || has("compile_fail") {
            example.is_valid = Some(false);
        }
        Some(example)
    }
}

fn of_library(root: &Path) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for page in library_pages(root)? {
        let title = page.strip_prefix(root)?.with_extension("");
        let html = read(&page)?;
        for (number, block) in between(&html, "<div class=\"example-wrap", "</div>").enumerate() {
            let name = format!("std/{}#{}", title.display(), number + 1);
            examples.extend(of_library_block(name, block)?);
        }
    }
    Ok(examples)
}

fn library_pages(root: &Path) -> Result<Vec<PathBuf>> {
    let root = glob::Pattern::escape(&root.to_string_lossy());
    let mut pages = Vec::new();
    for pattern in LIBRARY_PAGES.split(' ') {
        pages.extend(glob::glob(&format!("{root}/{pattern}.html"))?.flatten());
    }
    Ok(pages)
}

/// The link that runs an example holds all of it, hidden lines too: `/?code=CODE&..edition=2024`.
fn of_library_block(name: String, block: &str) -> Result<Option<Example>> {
    let classes = block.split_once('"').map_or("", |(classes, _)| classes);
    if classes.contains("ignore") {
        return Ok(None);
    }
    let link = between(block, "/?code=", "\"").next();
    let Some((code, rest)) = link.and_then(|link| link.split_once('&')) else { return Ok(None) };

    Ok(Some(Example {
        name,
        source: percent_decode_str(&code.replace('+', " ")).decode_utf8()?.into_owned(),
        edition: rest.rsplit('=').next().unwrap_or(rest).to_owned(),
        is_valid: Some(!classes.contains("compile_fail")),
        code: None,
    }))
}

pub fn read(page: &Path) -> Result<String> {
    fs::read_to_string(page).with_context(|| format!("cannot read `{}`", page.display()))
}

/// Each piece of `text` that follows `start`, up to the next `end`.
pub fn between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).filter_map(move |rest| Some(rest.split_once(end)?.0))
}

pub fn text_of(html: &str) -> String {
    let outside_tags = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |it| it.1));
    html_escape::decode_html_entities(&outside_tags.collect::<String>()).into_owned() + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_gives_its_hidden_lines_its_edition_and_its_code() {
        let block = " class=\"playground\"><code class=\"language-rust compile_fail E0308 edition2018\">\
            <span class=\"boring\">fn f() {</span> 1 &lt; 2 }";
        let example = Suite::Errors.of_block(String::new(), block).unwrap();
        assert_eq!(example.source, "fn f() { 1 < 2 }\n");
        assert_eq!((&*example.edition, example.code.as_deref()), ("2018", Some("E0308")));
        assert_eq!(example.is_valid, Some(false));
    }

    #[test]
    fn a_block_that_is_not_to_be_run_is_left_out() {
        let block = " class=\"playground\"><code class=\"language-rust no_run\">loop {}";
        assert!(Suite::Book.of_block(String::new(), block).is_none());
    }
}
