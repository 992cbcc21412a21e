//! Characters that are not seen, and turn the direction of the text after them.
//!
//! With one in a comment or a string, an editor can show code in another order than the compiler
//! reads it. A reviewer then approves a program that is not the one that runs.

use base::{Span, Symbol};
use query::{Cx, InputQueries};
use syntax::SyntaxQueries;
use syntax::token::TokenTree;

use crate::warnings::mistakes;

/// Unicode's embeddings, overrides and isolates, and the characters that end them.
fn turns_text(character: char) -> bool {
    matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

pub(crate) fn check_file(cx: &Cx, name: Symbol) {
    let Ok(file) = cx.source_file(name) else { return };
    if file.text.is_ascii() {
        return;
    }
    for (position, character) in file.text.char_indices().filter(|&(_, it)| turns_text(it)) {
        let span = Span::new(name, position as u32, (position + character.len_utf8()) as u32);
        if lies_in_token(&cx.tokens(name).trees, span) {
            cx.emit(mistakes::turned_literal(span, character));
        } else {
            cx.emit(mistakes::turned_comment(span, character));
        }
    }
}

/// A doc comment is a string by now. What lies between tokens is a plain comment.
fn lies_in_token(trees: &[TokenTree], span: Span) -> bool {
    trees.iter().filter(|tree| tree.span().contains(span)).any(|tree| match tree {
        TokenTree::Token(_) => true,
        TokenTree::Group(group) => base::with_stack(|| lies_in_token(&group.trees, span)),
    })
}
