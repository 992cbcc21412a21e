//! Runs one call of a procedural macro, and answers the questions that it asks on the way.

use base::{SourceFile, Span, counted};
use query::{Cx, InputQueries};
use syntax::token::{TokenTree, stringify};
use syntax::{MacroDefinition, SyntaxQueries};

use super::wire::{CALL_SITE, Reader, Spans, Writer};
use crate::errors::procedural as errors;
use crate::expander::{Expander, Stop};
use crate::quote::Tokens;

// The first word of what a macro sends.
const OUTPUT: u32 = 0;
const PANIC: u32 = 1;
const LEX: u32 = 2;
const STRINGIFY: u32 = 3;
const DESCRIBE: u32 = 4;

/// What the macro makes of `inputs`, which are the arguments of its function.
pub(crate) fn run(
    expander: &mut Expander,
    definition: &MacroDefinition,
    call: Span,
    inputs: &[&[TokenTree]],
) -> Result<Tokens, Stop> {
    let cx = expander.cx;
    let usage = definition.kind().usage(definition.name);

    // The macro's own tokens are at its call. Its mark hides their variables only if it asks.
    let [call_site, mixed_site] = [true, false].map(|is_transparent| {
        let expansion = expander.expansion_of(definition, call, is_transparent);
        Span { context: call.context.marked(expansion), ..call }
    });
    let mut session = Session { cx, spans: Spans::new(call_site, mixed_site), ending: None };

    let mut request = Writer::default();
    request.text(definition.name.name.as_str());
    for input in inputs {
        request.trees(input, &mut |span| session.spans.number(span));
    }
    let run = cx.macro_programs().run(definition.krate, request.0, &mut |it| session.answer(it));

    if !run.printed.trim().is_empty() {
        cx.emit(errors::printed(&usage, &run.printed, call));
    }
    match session.ending {
        Some(Ok(output)) => {
            cx.journal().applied(call, || {
                let given = counted(inputs.iter().map(|it| tokens_in(it)).sum::<usize>(), "token");
                let (krate, written) = (definition.krate, tokens_in(&output));
                format!("`{usage}` is a function in the crate `{krate}`: run on {given}, it wrote {written}")
            });
            Ok(output)
        }
        Some(Err(message)) => Err(errors::panicked(&usage, &message, call).into()),
        None => {
            let what_it_did = run.failure.as_deref().unwrap_or("sent something unreadable");
            Err(errors::unfinished(&usage, what_it_did, call).into())
        }
    }
}

struct Session<'a> {
    cx: &'a Cx,
    spans: Spans,
    /// The macro's output, or the message of its panic.
    ending: Option<Result<Tokens, String>>,
}

impl Session<'_> {
    /// `None` once the macro has finished, or if its message makes no sense.
    fn answer(&mut self, message: &[u8]) -> Option<Vec<u8>> {
        let cx = self.cx;
        let mut message = Reader { cx, spans: &self.spans, unread: message };
        let mut answer = Writer::default();
        match message.word()? {
            OUTPUT => self.ending = Some(Ok(message.trees()?)),
            PANIC => self.ending = Some(Err(message.text()?.to_owned())),
            LEX => lex(cx, message.text()?, &mut answer),
            STRINGIFY => answer.text(&stringify(&message.trees()?)),
            DESCRIBE => describe(cx, message.span()?, &mut answer),
            _ => return None,
        }
        self.ending.is_none().then_some(answer.0)
    }
}

fn lex(cx: &Cx, text: &str, answer: &mut Writer) {
    let trees = cx.lexer().try_lex(cx, text);
    answer.flag(trees.is_some());
    if let Some(trees) = trees {
        answer.trees(&trees, &mut |_| CALL_SITE);
    }
}

fn describe(cx: &Cx, span: Span, answer: &mut Writer) {
    let file = cx.source_file(span.file).ok();
    let start = file.as_deref().unwrap_or(&SourceFile::new(span.file, "")).position(span.start);
    answer.text(span.file.as_str());
    answer.word(start.line);
    answer.word(start.column);
    answer.flag(file.is_some());
    if let Some(file) = file {
        answer.text(file.snippet(span));
    }
}

/// A pair of brackets counts as two.
fn tokens_in(trees: &[TokenTree]) -> usize {
    let count = |tree: &TokenTree| match tree {
        TokenTree::Token(_) => 1,
        TokenTree::Group(group) => 2 + base::with_stack(|| tokens_in(&group.trees)),
    };
    trees.iter().map(count).sum()
}
