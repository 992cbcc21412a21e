//! Where to begin reading a file. This looks only at its tokens, so it costs no compiling.

use base::{Span, Symbol};
use session::Session;
use syntax::SyntaxQueries;
use syntax::token::{Delimiter, TokenTree};

/// The first token in the body of `main`. In a file with no `main`, the first item that is not an
/// import or an attribute.
pub fn beginning(session: &Session, file: Symbol) -> Option<Span> {
    let tokens = session.guarded(|cx| Ok(cx.tokens(file))).ok()?;
    inside_main(&tokens.trees).or_else(|| after_imports(&tokens.trees))
}

fn inside_main(trees: &[TokenTree]) -> Option<Span> {
    let start = trees.windows(2).position(|pair| pair[0].is("fn") && pair[1].is("main"))?;
    let body = trees[start..].iter().find_map(|tree| tree.group(Delimiter::Brace))?;
    Some(body.trees.first().map_or(body.span, TokenTree::span))
}

fn after_imports(mut trees: &[TokenTree]) -> Option<Span> {
    loop {
        let end = match trees {
            [first, ..] if first.is("use") => trees.iter().position(|tree| tree.is(";")),
            [first, ..] if first.is("#") => trees.iter().position(is_in_brackets),
            _ => return trees.first().map(TokenTree::span),
        };
        trees = &trees[end? + 1..];
    }
}

fn is_in_brackets(tree: &TokenTree) -> bool {
    tree.group(Delimiter::Bracket).is_some()
}
