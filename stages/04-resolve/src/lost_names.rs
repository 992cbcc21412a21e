//! Finds the names that an item with a syntax error may have declared.
//!
//! ```text
//! def square(n: u8) -> u8 { n * n }       the parser skips this,
//! fn main() { square(2); }                and it would be false to say that there is no `square`
//! ```
//!
//! The tree has nothing for what was skipped, so the tokens are read again. Without a grammar, an
//! item is a *stretch* of tokens up to a `;` or a pair of braces, and its name is one of the words
//! that it starts with.

use base::{Anchor, HashMap, HashSet, Span, Symbol};
use query::{Cx, InputQueries};
use syntax::SyntaxQueries;
use syntax::token::{Delimiter, TokenTree};

/// After one of these words, braces hold statements or items. The parser recovers inside them.
const BEFORE_A_BODY: [&str; 10] =
    ["fn", "impl", "mod", "if", "else", "while", "for", "loop", "match", "let"];

/// Call this before the imports are checked. An error in one of those loses no name.
pub fn lost_names(cx: &Cx) -> HashSet<Symbol> {
    let mut names = HashSet::default();
    let mut lexed_files = HashMap::default();
    for error in cx.diagnostics().iter().filter(|error| error.leaves_a_gap) {
        if let Some(&Anchor::Span(at)) = error.labels.first().map(|label| &label.anchor)
            && at.expansion().is_none()
            && let Ok(file) = cx.source_file(at.file)
        {
            let lexed = lexed_files.entry(at.file).or_insert_with(|| cx.lexer().lex(cx, &file));
            collect(&lexed.trees, at, &mut names);
        }
    }
    names
}

/// Adds the names that an error `at` some place among `trees` puts in doubt.
fn collect(trees: &[TokenTree], at: Span, names: &mut HashSet<Symbol>) {
    let reaches_error = |stretch: &&[TokenTree]| at.start <= stretch[stretch.len() - 1].span().end;
    let Some(stretch) = stretches(trees).find(reaches_error) else { return };
    let words = first_words(stretch);
    let has = |keyword: &str| words.iter().any(|&word| word == keyword);

    let braces = stretch[stretch.len() - 1].group(Delimiter::Brace);
    if let Some(body) = braces.filter(|body| body.span.start < at.start) {
        base::with_stack(|| collect(&body.trees, at, names));
        if BEFORE_A_BODY.into_iter().any(has) {
            return;
        }
    }

    if has("use") || has("import") {
        add_every_word(stretch, names);
    } else {
        names.extend(words);
    }
}

fn stretches(trees: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    trees.split_inclusive(|tree| tree.is(";") || tree.group(Delimiter::Brace).is_some())
}

/// The `pub`, `fn` and `area` of `#[inline] pub(crate) fn area(side: u8) {}`.
fn first_words(stretch: &[TokenTree]) -> Vec<Symbol> {
    let mut words = Vec::new();
    for tree in stretch {
        if let Some(word) = tree.ident() {
            words.push(word.name);
        } else if words.last().is_some_and(|&last| last != "pub" && last != "extern") {
            break;
        }
    }
    words
}

fn add_every_word(trees: &[TokenTree], names: &mut HashSet<Symbol>) {
    for tree in trees {
        match tree {
            TokenTree::Token(token) => names.extend([token.text]),
            TokenTree::Group(group) => base::with_stack(|| add_every_word(&group.trees, names)),
        }
    }
}
