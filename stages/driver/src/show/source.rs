//! A source file as a listing, so that it is drawn and linked in the same way as any stage.

use base::listing::{Line, Segment};
use base::{Anchor, Class, Listing, SourceFile, Span};
use query::{Cx, InputQueries};
use syntax::SyntaxQueries;

/// One line for each line of the file. The segments cover all of its text, with tabs and control
/// characters left as they are, and each is anchored to its own bytes.
pub(super) fn listing(cx: &Cx, file: &SourceFile) -> Listing {
    let mut lines = vec![Line::default()];
    let mut written = 0;
    let mut write_up_to = |end: u32, class: Class| {
        let text = file.text.get(written as usize..end as usize).unwrap_or_default();
        for piece in text.split_inclusive('\n') {
            let text = piece.trim_end_matches('\n');
            let span = Span::new(file.name, written, written + text.len() as u32);
            let segment =
                Segment { text: text.to_owned(), class, anchor: Some(span.into()), link: None };
            lines.last_mut().expect("there is a first line").segments.push(segment);
            lines.extend(piece.ends_with('\n').then(Line::default));
            written += piece.len() as u32;
        }
    };
    for line in lex::listing(cx, &cx.tokens(file.name)).lines {
        let Some(Segment { text, class, anchor: Some(Anchor::Span(span)), .. }) =
            line.segments.last()
        else {
            continue;
        };
        // What the lexer skipped is space and comments.
        write_up_to(span.start, Class::Comment);
        let is_doc_comment = ["//", "/*"].iter().any(|it| file.snippet(*span).starts_with(it));
        let class = match *class {
            _ if is_doc_comment => Class::Comment,
            Class::Name if text.starts_with(char::is_uppercase) => Class::Type,
            class => class,
        };
        write_up_to(span.end, class);
    }
    write_up_to(file.text.len() as u32, Class::Comment);
    lines.pop_if(|last| last.segments.is_empty());
    Listing { lines }
}

/// The line on which `span` starts, without its indentation.
pub(super) fn line_at(cx: &Cx, span: Span) -> Option<Line> {
    let file = cx.source_file(span.file).ok()?;
    let line = file.line_span(file.position(span.start).line)?;
    let mut out = base::Printer::default();
    out.at(span, |out| out.plain(file.snippet(line).trim()).newline());
    out.finish().lines.pop()
}
