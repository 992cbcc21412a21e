//! `#[macro_export(local_inner_macros)]`, which lets a macro call those of its own crate from
//! another. It is older than `$crate::name!(..)`, and means that for each `name!(..)` in a body.

use base::Edition;

use crate::token::{Group, Token, TokenKind, TokenStream, TokenTree, is_keyword};

pub(crate) fn with_local_calls(rules: &[TokenTree]) -> TokenStream {
    let is_body = |position: usize| position > 0 && rules[position - 1].is("=>");
    let rule_parts = rules.iter().enumerate();
    rule_parts
        .map(|(position, tree)| if is_body(position) { qualify_calls(tree) } else { tree.clone() })
        .collect()
}

fn qualify_calls(tree: &TokenTree) -> TokenTree {
    let TokenTree::Group(group) = tree else { return tree.clone() };
    let mut trees: Vec<TokenTree> = Vec::new();
    for (position, tree) in group.trees.iter().enumerate() {
        // `a::name!()` has a path already, and `$name!()` calls what the caller chose.
        let is_bare = !trees.last().is_some_and(|before| before.is("::") || before.is("$"));
        if is_bare && starts_with_call(&group.trees[position..]) {
            trees.push(TokenTree::Token(Token::new(TokenKind::Ident, "$crate", tree.span())));
            trees.push(TokenTree::Token(Token::new(TokenKind::Punct, "::", tree.span())));
        }
        trees.push(base::with_stack(|| qualify_calls(tree)));
    }
    TokenTree::Group(Group { trees: trees.into(), ..*group })
}

/// `name!(..)`, but not `if !(..)`.
fn starts_with_call(trees: &[TokenTree]) -> bool {
    let [TokenTree::Token(name), bang, TokenTree::Group(_), ..] = trees else { return false };
    name.kind == TokenKind::Ident && bang.is("!") && !is_keyword(name.text.as_str(), Edition::E2015)
}
