//! Takes the tokens of one fragment, such as `$x:expr`, from a macro's arguments.
//!
//! The parser says how many there are. Their tree is not kept: the fragment is parsed again
//! wherever the rule's body puts it.

use base::{Diagnostic, Span};
use query::Cx;
use syntax::SyntaxQueries;
use syntax::token::{Delimiter, Specifier, TokenStream, TokenTree};

use super::lookahead::Cursor;
use crate::errors::rules as errors;

pub(super) fn take(
    cx: &Cx,
    cursor: &mut Cursor,
    specifier: Specifier,
) -> Result<TokenStream, Diagnostic> {
    let rest = cursor.rest();
    let end = cursor.end_span();

    // A type that is only a path can be passed on as one.
    if specifier == Specifier::Path
        && let Some(ty) = rest[0].group(Delimiter::Invisible(Specifier::Ty))
    {
        let trees = whole_fragment(cx, ty.trees.clone(), ty.span, specifier);
        cursor.skip(1);
        return trees;
    }
    if matches!(specifier, Specifier::Tt | Specifier::Ident | Specifier::Lifetime) {
        return Ok(take_trees(cursor, 1, specifier));
    }

    match cx.parser().measure(cx, rest, end, specifier) {
        Ok(length) => Ok(take_trees(cursor, length, specifier)),
        // `Box<$t:ty>` on `Box<Vec<u8>>`: the parser stops in the middle of the last token.
        Err(error) => {
            let stop = error.labels[0].anchor.as_span();
            let (position, bytes) =
                stop.and_then(|stop| inside_operator(rest, stop)).ok_or(error)?;
            whole_fragment(cx, cursor.split_operator(position, bytes).into(), end, specifier)
        }
    }
}

/// A fragment that is passed on loses its invisible brackets, or it would gain a pair at each call.
fn take_trees(cursor: &mut Cursor, length: usize, specifier: Specifier) -> TokenStream {
    let trees = match &cursor.rest()[..length] {
        [TokenTree::Group(group)] if group.delimiter == Delimiter::Invisible(specifier) => {
            group.trees.clone()
        }
        trees => trees.into(),
    };
    cursor.skip(length);
    trees
}

/// If `stop` is inside a `>>`, `>=` or `>>=`: which of `trees` that is, and how many bytes in.
fn inside_operator(trees: &[TokenTree], stop: Span) -> Option<(usize, u32)> {
    trees.iter().enumerate().find_map(|(position, tree)| {
        let operator = [">>", ">=", ">>="].into_iter().find(|operator| tree.is(operator))?;
        if !tree.span().contains(stop) {
            return None;
        }
        let bytes = stop.start - tree.span().start;
        (1..operator.len() as u32).contains(&bytes).then_some((position, bytes))
    })
}

/// `trees`, if all of them make one fragment.
fn whole_fragment(
    cx: &Cx,
    trees: TokenStream,
    end: Span,
    specifier: Specifier,
) -> Result<TokenStream, Diagnostic> {
    match trees.get(cx.parser().measure(cx, &trees, end, specifier)?) {
        Some(extra) => Err(errors::beyond_fragment(specifier, extra.span())),
        None => Ok(trees),
    }
}
