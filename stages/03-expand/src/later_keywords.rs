//! Finds the names that a later edition takes for keywords.
//!
//! ```text
//! fn try() {}          fine in 2015, and from 2018 on written `r#try`
//! let gen = 1;         fine until 2024
//! ```
//!
//! These are lints, which nobody sees unless they ask. They are raised as a file is loaded, since
//! what a `cfg` removes must be parsed by the next edition too.

use base::{Edition, Symbol, with_stack};
use query::{Cx, InputQueries};
use syntax::SyntaxQueries;
use syntax::ast::{Crate, Ty, TyKind};
use syntax::token::{Delimiter, Token, TokenKind, TokenTree, is_keyword};
use syntax::visit::{self, Visitor};

use crate::errors;

const SINCE: [(&str, Edition); 5] = [
    ("async", Edition::E2018),
    ("await", Edition::E2018),
    ("dyn", Edition::E2018),
    ("try", Edition::E2018),
    ("gen", Edition::E2024),
];

/// `contents` is what has been parsed from `file`.
pub(crate) fn check(cx: &Cx, file: Symbol, contents: &Crate) {
    let Ok(source) = cx.source_file(file) else { return };
    let edition = cx.options().edition;
    let may_be_there =
        |&(word, since): &(&str, Edition)| edition < since && has_whole_word(&source.text, word);
    if !SINCE.iter().any(may_be_there) {
        return;
    }

    let mut search = Search { cx, edition, objects: Vec::new() };
    search.visit_items(&contents.items);
    search.trees(&cx.tokens(file).trees, false);
}

fn has_whole_word(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(start, _)| {
        !text[..start].ends_with(char::is_alphanumeric)
            && !text[start + word.len()..].starts_with(char::is_alphanumeric)
    })
}

struct Search<'a> {
    cx: &'a Cx,
    edition: Edition,
    /// Where each `dyn Trait` starts. There the word is a keyword already.
    objects: Vec<u32>,
}

impl<'ast> Visitor<'ast> for Search<'_> {
    fn visit_ty(&mut self, ty: &'ast Ty) {
        if let TyKind::Dyn(_) = ty.kind {
            self.objects.push(ty.span.start);
        }
        with_stack(|| visit::walk_ty(self, ty));
    }
}

impl Search<'_> {
    fn trees(&self, trees: &[TokenTree], is_in_macro: bool) {
        for (position, tree) in trees.iter().enumerate() {
            let before = &trees[..position];
            match tree {
                // A macro's variable may have any name.
                TokenTree::Token(_) if before.last().is_some_and(|it| it.is("$")) => {}
                TokenTree::Token(token) => self.token(token, is_in_macro),
                TokenTree::Group(group) if is_in_macro || self.opens_macro(before) => {
                    with_stack(|| self.trees(&group.trees, true));
                }
                TokenTree::Group(group)
                    if group.delimiter == Delimiter::Bracket && opens_attribute(before) => {}
                TokenTree::Group(group) => with_stack(|| self.trees(&group.trees, false)),
            }
        }
    }

    fn token(&self, token: &Token, is_in_macro: bool) {
        if !matches!(token.kind, TokenKind::Ident | TokenKind::Lifetime) {
            return;
        }
        let name = token.text.as_str().trim_start_matches('\'');
        let Some(&(_, since)) = SINCE.iter().find(|&&(word, _)| word == name) else { return };

        // Among a macro's tokens, nobody knows yet whether `dyn` starts a type.
        let may_be_keyword =
            name == "dyn" && (is_in_macro || self.objects.contains(&token.span.start));
        if self.edition < since && !may_be_keyword {
            self.cx.emit(errors::later_keyword(name, since, token.span));
        }
    }

    /// Whether brackets after these trees hold the arguments or the rules of a macro.
    fn opens_macro(&self, before: &[TokenTree]) -> bool {
        match before {
            [.., word, bang, _] if word.is("macro_rules") && bang.is("!") => true,
            [.., name, bang] if bang.is("!") => {
                name.ident().is_some_and(|name| !is_keyword(name.name.as_str(), self.edition))
            }
            _ => false,
        }
    }
}

fn opens_attribute(before: &[TokenTree]) -> bool {
    before.iter().rfind(|tree| !tree.is("!")).is_some_and(|tree| tree.is("#"))
}
