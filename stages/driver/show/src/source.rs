//! A source file as a listing, so that it is drawn and linked in the same way as any stage.

use base::listing::{Line, Segment};
use base::{Anchor, Class, Listing, SourceFile, Span, Symbol};
use query::{Cx, InputQueries};
use session::{Fallible, Session};
use syntax::SyntaxQueries;

/// A file's text, classified token by token. It may be one of the library's, or of
/// [cutaway's own](crate::own_file).
///
/// There is one line for each line of the file. The segments cover all of its text, with tabs and
/// control characters left as they are, and each is anchored to its own bytes.
pub fn source_listing(session: &Session, name: Symbol) -> Fallible<Listing> {
    let file = session.file(name)?;
    session.guarded(|cx| Ok(listing(cx, &file)))
}

fn listing(cx: &Cx, file: &SourceFile) -> Listing {
    let mut copier = Copier { file, copied: 0, lines: vec![Line::default()] };
    // The listing of tokens has a line for each, which ends with the token itself.
    for line in lex::listing(cx, &cx.tokens(file.name)).lines {
        let Some(token) = line.segments.last() else { continue };
        let Some(Anchor::Span(span)) = token.anchor else { continue };
        // What the lexer skipped is space and comments.
        copier.copy_up_to(span.start, Class::Comment);
        copier.copy_up_to(span.end, class_of(token, file.snippet(span)));
    }
    copier.copy_up_to(file.text.len() as u32, Class::Comment);

    copier.lines.pop_if(|last| last.segments.is_empty());
    Listing { lines: copier.lines }
}

fn class_of(token: &Segment, written: &str) -> Class {
    // The lexer has turned a doc comment into the tokens of an attribute.
    if written.starts_with("//") || written.starts_with("/*") {
        Class::Comment
    } else if token.class == Class::Name && token.text.starts_with(char::is_uppercase) {
        Class::Type
    } else {
        token.class
    }
}

/// Copies a file into lines, from the front.
struct Copier<'a> {
    file: &'a SourceFile,
    copied: u32,
    lines: Vec<Line>,
}

impl Copier<'_> {
    fn copy_up_to(&mut self, end: u32, class: Class) {
        let text = self.file.text.get(self.copied as usize..end as usize).unwrap_or_default();
        for piece in text.split_inclusive('\n') {
            let text = piece.trim_end_matches('\n').to_owned();
            let span = Span::new(self.file.name, self.copied, self.copied + text.len() as u32);
            let segment = Segment { text, class, anchor: Some(span.into()), link: None };
            self.lines.last_mut().expect("there is a first line").segments.push(segment);
            if piece.ends_with('\n') {
                self.lines.push(Line::default());
            }
            self.copied += piece.len() as u32;
        }
    }
}

/// The line on which `span` starts, without its indentation.
pub(crate) fn line_at(cx: &Cx, span: Span) -> Option<Line> {
    let file = cx.source_file(span.file).ok()?;
    let line = file.line_span(file.position(span.start).line)?;
    let mut out = base::Printer::default();
    out.at(span, |out| out.plain(file.snippet(line).trim()).newline());
    out.finish().lines.pop()
}
