//! Turns token trees into the flat list of terminals that the grammar reads.
//!
//! An LR(1) parser sees one terminal ahead, and in a few places Rust needs more. Those are settled
//! here, by looking at a token's neighbours, in one of three ways:
//!
//! ```text
//! split     Vec<Vec<u8>>     `>>` becomes `>(>)` and `>`: two closing angles, or one shift
//!           pair.0.1         the float `0.1` becomes `0`, `.` and `1`
//! rename    union U { .. }   `union` is a keyword only before a name
//!           let P = x else   an `else` that does not follow `}` cannot belong to an `if`
//! fold      vec![1, 2]       `![1, 2]` is one terminal, since any tokens may be inside
//! ```
//!
//! This file walks the trees. [`tokens`] splits and renames, and [`folding`] folds.

mod folding;
mod tokens;

use base::{Edition, Span, with_stack};
use syntax::ast::{BinaryOp, Ident, edition_at};
use syntax::token::{Delimiter, Group, Specifier, Token, TokenKind, TokenTree};

use crate::anonymous_params;
use crate::lookahead::{is_restriction, struct_literal_before_block};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Terminal<'t> {
    /// A keyword or an operator, under the name that the grammar gives it.
    Fixed(&'static str),
    Name(Ident),
    Lifetime(Ident),
    Integer(Token),
    Str(Token),
    OtherLiteral(Token),
    CompoundAssign(BinaryOp),
    Attribute(&'t Group),
    InnerAttribute(&'t Group),
    MacroArguments(&'t Group),
    BracedMacroArguments(&'t Group),
    BlockFragment(&'t Group),
    ExprFragment(&'t Group),
    ItemFragment(&'t Group),
    PatFragment(&'t Group),
    PathFragment(&'t Group),
    StmtFragment(&'t Group),
    TyFragment(&'t Group),
    /// A token such as `$` or `yield`, which only a macro can take.
    Unusable,
}

/// A terminal, and where it came from.
#[derive(Clone, Copy)]
pub(crate) struct Located<'t> {
    pub terminal: Terminal<'t>,
    pub span: Span,
    /// The tree that it is, or is a part of. The start terminal has none.
    pub source: Option<&'t TokenTree>,
    /// The position of the outermost tree around it.
    pub top_level: usize,
}

struct Flattener<'t> {
    terminals: Vec<Located<'t>>,
    edition: Edition,
    source: Option<&'t TokenTree>,
    top_level: usize,
    /// The parameters of the latest function of edition 2015, which need not have names.
    old_params: Option<&'t Group>,
}

/// The terminal `start`, and then those of `trees`.
pub(crate) fn flatten<'t>(
    start: &'static str,
    trees: &'t [TokenTree],
    edition: Edition,
) -> Vec<Located<'t>> {
    let mut flattener =
        Flattener { terminals: Vec::new(), edition, source: None, top_level: 0, old_params: None };
    let nowhere = || Span::new(base::Symbol::new(""), 0, 0);
    flattener.fixed(start, trees.first().map_or_else(nowhere, TokenTree::span));
    while flattener.top_level < trees.len() {
        flattener.top_level += flattener.next(&trees[flattener.top_level..]);
    }
    flattener.terminals
}

impl<'t> Flattener<'t> {
    fn push(&mut self, terminal: Terminal<'t>, span: Span) {
        let Flattener { source, top_level, .. } = *self;
        self.terminals.push(Located { terminal, span, source, top_level });
    }

    fn fixed(&mut self, name: &'static str, span: Span) {
        self.push(Terminal::Fixed(name), span);
    }

    fn previous(&self) -> Terminal<'t> {
        self.terminals.last().expect("the start terminal comes first").terminal
    }

    fn follows(&self, name: &str) -> bool {
        matches!(self.previous(), Terminal::Fixed(previous) if previous == name)
    }

    fn is_of_2015(&self, span: Span) -> bool {
        edition_at(span, self.edition) == Edition::E2015
    }

    fn all(&mut self, mut trees: &'t [TokenTree]) {
        while !trees.is_empty() {
            trees = &trees[with_stack(|| self.next(trees))..];
        }
    }

    /// Translates the first of `trees`, with any that fold into it, and says how many that was.
    fn next(&mut self, trees: &'t [TokenTree]) -> usize {
        self.source = trees.first();
        if let Some((terminal, length)) = self.folded(trees) {
            self.push(terminal, trees[0].span().to(trees[length - 1].span()));
            return length;
        }

        if self.follows("return")
            && let Some(length) = struct_literal_before_block(trees)
        {
            self.fixed("(", trees[0].span());
            self.all(&trees[..length]);
            self.fixed(")", trees[length - 1].span().last_byte());
            return length;
        }

        if self.follows("fn")
            && let Some(params) = anonymous_params::list_after_name(trees)
            && self.is_of_2015(params.span)
        {
            self.old_params = Some(params);
        }

        match &trees[0] {
            TokenTree::Token(token) => self.token(*token, &trees[1..]),
            TokenTree::Group(group) if self.is_whole_statement(group, trees.get(1)) => {
                self.fixed("{", group.open_span());
                self.group(group);
                self.fixed("}", group.span.last_byte());
            }
            TokenTree::Group(group) => self.group(group),
        }
        1
    }

    /// In `$body count += 1;`, an expression that ends in a block needs no `;`. The grammar cannot
    /// see inside the fragment, so it is put in a block.
    fn is_whole_statement(&self, fragment: &Group, next: Option<&TokenTree>) -> bool {
        let continues = |next: &TokenTree| match next {
            TokenTree::Token(token) => {
                token.kind == TokenKind::Punct && !next.is("#") || next.is("as")
            }
            TokenTree::Group(group) => {
                matches!(group.delimiter, Delimiter::Parenthesis | Delimiter::Bracket)
            }
        };
        let starts_statement = matches!(self.previous(), Terminal::Attribute(_))
            || ["{", "}", ";", "start stmts"].iter().any(|name| self.follows(name));
        let is_braces = |last: &TokenTree| last.unwrapped().group(Delimiter::Brace).is_some();
        matches!(fragment.delimiter, Delimiter::Invisible(Specifier::Expr | Specifier::Expr2021))
            && fragment.trees.last().is_some_and(is_braces)
            && starts_statement
            && next.is_some_and(|next| !continues(next))
    }

    fn group(&mut self, group: &'t Group) {
        if let Delimiter::Invisible(specifier) = group.delimiter {
            self.fragment(specifier, group);
            return;
        }
        let (mut open, close) = group.delimiter.brackets();
        let mut open_span = group.open_span();
        // In `pub(crate)`, the keyword and the bracket become one terminal.
        if open == "(" && self.follows("pub") && is_restriction(&group.trees) {
            let keyword = self.terminals.pop().expect("`pub` comes before it");
            open_span = keyword.span.to(open_span);
            open = "pub (";
        }
        let source = self.source;
        self.fixed(open, open_span);
        if self.old_params.is_some_and(|params| std::ptr::eq(params, group)) {
            self.name_each_param(&group.trees);
        } else {
            self.all(&group.trees);
        }
        self.source = source;
        self.fixed(close, group.span.last_byte());
    }

    /// Puts a `_:`, which takes up no text, before each parameter that is only a type.
    fn name_each_param(&mut self, mut trees: &'t [TokenTree]) {
        while !trees.is_empty() {
            let (attributes, param, rest) = anonymous_params::split_first(trees);
            self.all(attributes);
            if anonymous_params::is_only_a_type(param) {
                let nowhere = param[0].span().part(0, 0);
                self.source = param.first();
                self.fixed("_", nowhere);
                self.fixed(":", nowhere);
            }
            self.all(param);
            trees = rest;
        }
    }

    /// What a macro matched stays in one piece, whatever it is put next to.
    fn fragment(&mut self, specifier: Specifier, group: &'t Group) {
        match fragment_terminal(specifier, group) {
            Some(terminal) => self.push(terminal, group.span),
            None => self.all(&group.trees),
        }
    }
}

/// `None` for a fragment that no neighbour could take apart, whose tokens can go in as they are.
fn fragment_terminal(specifier: Specifier, group: &Group) -> Option<Terminal<'_>> {
    let is_literal = |tree: &TokenTree| tree.unwrapped().token().is_some_and(Token::is_literal);
    Some(match specifier {
        Specifier::Ident | Specifier::Lifetime | Specifier::Tt | Specifier::Vis => return None,
        Specifier::Literal if matches!(&*group.trees, [only] if is_literal(only)) => return None,
        Specifier::Block => Terminal::BlockFragment(group),
        Specifier::Expr | Specifier::Expr2021 | Specifier::Literal => Terminal::ExprFragment(group),
        Specifier::Item => Terminal::ItemFragment(group),
        Specifier::Pat | Specifier::PatParam => Terminal::PatFragment(group),
        Specifier::Path => Terminal::PathFragment(group),
        Specifier::Stmt if matches!(&*group.trees, [only] if only.is(";")) => return None,
        Specifier::Stmt => Terminal::StmtFragment(group),
        Specifier::Ty => Terminal::TyFragment(group),
        Specifier::Meta => Terminal::Unusable,
    })
}
