//! `cargo book`: builds the course with mdBook, and a preprocessor that fills in its figures.
//!
//! ```text
//! {{#run cutaway show mir tour.rs}}      =>      that command, and what it prints today
//! ```
//!
//! **Invariant:** no listing and no piece of the compiler is pasted into a chapter. Whatever is
//! missing or fails when the book is built stops the build.
//!
//! The compiler is run as a program and is not linked in, so a chapter shows only what a reader
//! can type.

mod chapter;
mod directive;
mod exercises;
mod figure;
mod prose;
mod serve;
mod shell;
mod source;

use std::path::Path;
use std::process::ExitCode;
use std::{fs, io};

use anyhow::{Context, Result, bail};
use clap::{Parser, Subcommand};
use mdbook_driver::MDBook;
use mdbook_preprocessor::book::Book;
use mdbook_preprocessor::{Preprocessor, PreprocessorContext};

use shell::Shell;

/// Builds the course into `target/book`.
#[derive(Parser)]
#[command(name = "cargo book", bin_name = "cargo book")]
#[command(after_help = "Environment:\n  \
    CUTAWAY_BIN_DIR   a directory that holds `cutaway`, `toy` and `examples/`, already built")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Build the book, and serve it to this machine alone
    Serve {
        /// 0 picks a free one
        #[arg(long, default_value_t = 3000)]
        port: u16,
    },
    /// Check one chapter, and print it with its directives filled in
    Print {
        /// The chapter's file name, without `.md`
        chapter: String,
    },
    /// Act as a preprocessor for `mdbook`, which first asks whether it `supports` a renderer
    #[command(hide = true)]
    Preprocess { question: Vec<String> },
}

fn main() -> ExitCode {
    match run(Arguments::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Option<Command>) -> Result<()> {
    match command {
        None => build().map(drop),
        Some(Command::Serve { port }) => serve::serve(&build()?, port),
        Some(Command::Print { chapter }) => print(&chapter),
        // Every renderer is supported.
        Some(Command::Preprocess { question }) if !question.is_empty() => Ok(()),
        Some(Command::Preprocess { .. }) => {
            let (context, book) = mdbook_preprocessor::parse_input(io::stdin())?;
            Ok(serde_json::to_writer(io::stdout(), &Figures.run(&context, book)?)?)
        }
    }
}

fn print(slug: &str) -> Result<()> {
    let path = repository().join(format!("book/src/{slug}.md"));
    let text = fs::read_to_string(&path).with_context(|| path.display().to_string())?;

    // A lesson is an item of the summary's list, and so has a number.
    let summary = fs::read_to_string(path.with_file_name("SUMMARY.md"))?;
    let link = format!("({slug}.md)");
    let is_lesson = summary.lines().any(|line| line.starts_with("- ") && line.ends_with(&link));

    let page = chapter::expand(slug, &text, is_lesson, &Shell::new(&shell::programs()?)?);
    println!("{}", page.markdown);
    report(page.problems)
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("`book` is inside the repository")
}

/// Gives the directory of the pages.
fn build() -> Result<std::path::PathBuf> {
    let mut book = MDBook::load(repository().join("book"))?;
    book.with_preprocessor(Figures).build()?;
    let pages = book.build_dir_for("html").canonicalize()?;
    println!("The book starts at {}", pages.join("index.html").display());
    Ok(pages)
}

struct Figures;

impl Preprocessor for Figures {
    fn name(&self) -> &str {
        "cutaway"
    }

    fn run(&self, _: &PreprocessorContext, mut book: Book) -> Result<Book> {
        let programs = shell::programs()?;
        let mut problems = Vec::new();
        book.for_each_chapter_mut(|chapter| {
            let Some(slug) = chapter.path.as_deref().and_then(Path::file_stem) else { return };
            eprintln!("{:>12} {}", "Running", chapter.name);
            let is_lesson = chapter.number.is_some();
            match Shell::new(&programs) {
                Ok(shell) => {
                    let slug = slug.to_string_lossy();
                    let page = chapter::expand(&slug, &chapter.content, is_lesson, &shell);
                    chapter.content = page.markdown;
                    problems.extend(page.problems);
                }
                Err(error) => problems.push(format!("{error:#}")),
            }
        });
        report(problems)?;
        Ok(book)
    }
}

fn report(problems: Vec<String>) -> Result<()> {
    if !problems.is_empty() {
        bail!("the book does not match the compiler\n\n{}", problems.join("\n\n"));
    }
    Ok(())
}
