//! Every stage in one web page that needs no other file. Hovering does what the cursor does.
//!
//! Each piece of text carries the bytes of the source file that it came from, and the script in
//! `page.html` compares those.

use base::listing::{Change, Line, Segment};
use base::{Anchor, Class, Listing, Reason, Span, Symbol};
use native::Compiler;
use session::Failure;
use show::View;

use crate::text::escaped;
use crate::theme::{Role, css};
use crate::{Start, Theme};

const CLASSES: [Class; 6] =
    [Class::Heading, Class::Keyword, Class::Type, Class::Literal, Class::Label, Class::Comment];

/// A stage that the program does not reach shows its errors. Noise is left out.
pub fn web_page(compiler: &Compiler, start: Start) -> Result<String, Failure> {
    let file = file_or_root(compiler, start.file);
    let source = lines(&show::source_listing(compiler.session(), file)?, file);

    let mut tabs = String::new();
    let mut stages = String::new();
    let is_wanted = |&stage: &View| {
        start.stage == Some(stage) || compiler.config().back_end.passes_through(stage)
    };
    for stage in View::ALL.into_iter().filter(is_wanted) {
        let name = stage.name();
        let is_first = stage == start.stage.unwrap_or(View::ALL[0]);
        tabs += &format!("<button aria-pressed=\"{is_first}\">{name}</button>");

        let hidden = if is_first { "" } else { " hidden" };
        let summary = escaped(stage.summary());
        let lines = lines(&listing_or_errors(compiler, stage, start)?, file);
        stages +=
            &format!("<section{hidden}><h2>{name} · {summary}</h2><pre>{lines}</pre></section>\n");
    }

    let title = escaped(file.as_str());
    let classes = CLASSES.map(css_rule).concat();
    Ok(format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>{title} · cutaway</title>\n\
         <style>{classes}</style><nav>{tabs}</nav>\n\
         <main><aside><h2>{title}</h2><pre>{source}</pre></aside>\n{stages}</main><footer></footer>\n{}",
        include_str!("page.html")
    ))
}

/// A file and one listing, as two `<pre>` elements for some other page to style.
pub fn web_fragment(
    compiler: &Compiler,
    file: Option<Symbol>,
    listing: &Listing,
) -> Result<String, Failure> {
    let file = file_or_root(compiler, file);
    let source = lines(&show::source_listing(compiler.session(), file)?, file);
    Ok(format!("<pre>{source}</pre>\n<pre>{}</pre>\n", lines(listing, file)))
}

fn file_or_root(compiler: &Compiler, file: Option<Symbol>) -> Symbol {
    file.unwrap_or(Symbol::new(&compiler.config().input))
}

fn listing_or_errors(compiler: &Compiler, stage: View, start: Start) -> Result<Listing, Failure> {
    let syntax = (stage == View::Asm).then_some(start.syntax);
    let selection = show::Selection { file: start.file, syntax, ..Default::default() };
    match show::listing(compiler.session(), stage, &selection) {
        Ok(mut listing) if stage == View::Asm => {
            show::add_instruction_meanings(compiler.config().target.arch, &mut listing);
            Ok(listing)
        }
        Ok(listing) => Ok(listing),
        Err(bug @ Failure::Bug(_)) => Err(bug),
        Err(failure) => {
            let mut errors = compiler.diagnostics();
            errors.push(failure.diagnostic().clone());
            Ok(show::diagnostics_listing(compiler.session(), &errors))
        }
    }
}

fn css_rule(class: Class) -> String {
    format!(".{class:?}{{{}}}", css(Theme::Dark.style(Role::Text(class)), "color"))
}

fn lines(listing: &Listing, shown: Symbol) -> String {
    listing.lines.iter().filter(|it| it.noise.is_none()).map(|it| line(it, shown)).collect()
}

fn line(line: &Line, shown: Symbol) -> String {
    let class = match line.change {
        Some(Change::Added) => "added",
        Some(Change::Removed) => "removed",
        None => "",
    };
    let in_words = |it: &Reason| escaped(&format!("{}: {}", it.outcome.word(), it.sentence));
    let reasons = line.reasons.iter().map(in_words).collect::<Vec<_>>().join("&#10;");

    let runs = line.segments.chunk_by(|left, right| left.anchor == right.anchor);
    let text: String = runs.map(|segments| run(segments, shown)).collect();
    format!("<div class=\"{class}\" data-why=\"{reasons}\">{}{text}\n</div>", line.margin())
}

fn coloured(Segment { text, class, .. }: &Segment) -> String {
    if CLASSES.contains(class) {
        format!("<span class=\"{class:?}\">{}</span>", escaped(text))
    } else {
        escaped(text)
    }
}

/// Segments that came from one place.
fn run(segments: &[Segment], shown: Symbol) -> String {
    let text: String = segments.iter().map(coloured).collect();
    match segments[0].anchor.and_then(Anchor::as_span).map(Span::source_call_site) {
        Some(Span { file, start, end, .. }) if file == shown => {
            format!("<span data-at=\"{start} {end}\">{text}</span>")
        }
        _ => text,
    }
}
