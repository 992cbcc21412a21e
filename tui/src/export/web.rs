//! Every stage in one web page that needs no other file. Hovering does what the cursor does.
//!
//! Each piece of text carries the bytes of the root file that it came from, and the script in
//! `page.html` compares those.

use base::listing::{Change, Line, Segment};
use base::{Anchor, Class, Listing, Span, Symbol};
use native::Compiler;
use session::Failure;
use show::{Selection, View};

use crate::Theme;
use crate::text::escaped;
use crate::theme::{Role, css};

const CLASSES: [Class; 6] =
    [Class::Heading, Class::Keyword, Class::Type, Class::Literal, Class::Label, Class::Comment];

/// A stage that the program does not reach shows its errors. Noise is left out.
pub fn web_page(compiler: &Compiler, first: Option<View>) -> Result<String, Failure> {
    let root = compiler.session().source()?.name;
    let source = lines(&show::source_listing(compiler.session(), root)?, root);
    let (mut tabs, mut stages) = (String::new(), String::new());
    for stage in View::ALL {
        let listing = match show::listing(compiler.session(), stage, &Selection::default()) {
            Ok(listing) => listing,
            Err(bug @ Failure::Bug(_)) => return Err(bug),
            Err(failure) => {
                let last = vec![failure.diagnostic().clone()];
                show::diagnostics_listing(
                    compiler.session(),
                    &[compiler.diagnostics(), last].concat(),
                )
            }
        };
        let (name, summary) = (stage.name(), escaped(stage.summary()));
        let is_first = stage == first.unwrap_or(View::ALL[0]);
        tabs += &format!("<button aria-pressed=\"{is_first}\">{name}</button>");
        let (hidden, lines) = (if is_first { "" } else { " hidden" }, lines(&listing, root));
        stages +=
            &format!("<section{hidden}><h2>{name} · {summary}</h2><pre>{lines}</pre></section>\n");
    }
    let rule =
        |class| format!(".{class:?}{{{}}}", css(Theme::Dark.style(Role::Text(class)), "color"));
    let (title, classes) = (escaped(root.as_str()), CLASSES.map(rule).concat());
    Ok(format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>{title} · cutaway</title>\n\
         <style>{classes}</style><nav>{tabs}</nav>\n\
         <main><aside><h2>{title}</h2><pre>{source}</pre></aside>\n{stages}</main><footer></footer>\n{}",
        include_str!("page.html")
    ))
}

/// The root file and one listing, as two `<pre>` elements for some other page to style.
pub fn web_fragment(compiler: &Compiler, listing: &Listing) -> Result<String, Failure> {
    let root = compiler.session().source()?.name;
    let source = lines(&show::source_listing(compiler.session(), root)?, root);
    Ok(format!("<pre>{source}</pre>\n<pre>{}</pre>\n", lines(listing, root)))
}

fn lines(listing: &Listing, root: Symbol) -> String {
    let line = |line: &Line| {
        let class =
            line.change.map_or("", |it| if it == Change::Added { "added" } else { "removed" });
        let reasons = line
            .reasons
            .iter()
            .map(|it| escaped(&format!("{}: {}", it.outcome.word(), it.sentence)));
        let reasons = reasons.collect::<Vec<_>>().join("&#10;");
        let runs = line.segments.chunk_by(|left, right| left.anchor == right.anchor);
        let (margin, runs): (_, String) = (line.margin(), runs.map(|it| run(it, root)).collect());
        format!("<div class=\"{class}\" data-why=\"{reasons}\">{margin}{runs}\n</div>")
    };
    listing.lines.iter().filter(|line| line.noise.is_none()).map(line).collect()
}

/// Segments that came from one place.
fn run(segments: &[Segment], root: Symbol) -> String {
    let coloured = |Segment { text, class, .. }: &Segment| match CLASSES.contains(class) {
        true => format!("<span class=\"{class:?}\">{}</span>", escaped(text)),
        false => escaped(text),
    };
    let text: String = segments.iter().map(coloured).collect();
    match segments[0].anchor.and_then(Anchor::as_span).map(Span::source_call_site) {
        Some(Span { file, start, end, .. }) if file == root => {
            format!("<span data-at=\"{start} {end}\">{text}</span>")
        }
        _ => text,
    }
}
