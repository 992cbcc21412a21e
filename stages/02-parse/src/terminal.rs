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

use base::{Edition, Span, with_stack};
use syntax::ast::{BinaryOp, Ident, edition_at};
use syntax::token::{Delimiter, Group, Specifier, Token, TokenKind, TokenTree, is_keyword};

use crate::anonymous_params;
use crate::lookahead::{
    is_restriction, starts_bound, starts_generic_params, struct_literal_before_block,
};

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

/// No expression starts with one of these, so a `return` before one has no value.
const ONLY_AFTER_AN_OPERAND: [&str; 13] =
    ["as", ".", "?", "+", "/", "%", "^", "==", "!=", "<=", ">", ">=", ">>"];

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

    /// The one terminal that the first few of `trees` fold into, and how many they are.
    fn folded(&self, trees: &'t [TokenTree]) -> Option<(Terminal<'t>, usize)> {
        let after_path = is_segment(self.previous());
        match trees {
            [hash, TokenTree::Group(group), ..]
                if group.delimiter == Delimiter::Bracket && hash.is("#") =>
            {
                Some((Terminal::Attribute(group), 2))
            }
            [hash, bang, inside, ..] if hash.is("#") && bang.is("!") => {
                Some((Terminal::InnerAttribute(inside.group(Delimiter::Bracket)?), 3))
            }
            // Braces end a statement, but not an arm.
            [bang, TokenTree::Group(group), ..]
                if after_path && bang.is("!") && self.path_starts_an_arm() =>
            {
                macro_arguments(group).map(|_| (Terminal::MacroArguments(group), 2))
            }
            [bang, TokenTree::Group(group), ..] if after_path && bang.is("!") => {
                Some((macro_arguments(group)?, 2))
            }
            [TokenTree::Group(rules), ..] if self.is_after_macro_name() => {
                Some((macro_arguments(rules)?, 1))
            }
            [word, bang, name, ..]
                if word.is("macro_rules") && bang.is("!") && name.ident().is_some() =>
            {
                Some((Terminal::Fixed("macro_rules"), 2))
            }
            // Nightly's `macro name(..) { .. }` is passed over whole.
            [word, name, rest @ ..] if word.is("macro") && name.ident().is_some() => {
                let is_body = |tree: &TokenTree| tree.group(Delimiter::Brace).is_some();
                Some((Terminal::Fixed("macro item"), 3 + rest.iter().take(2).position(is_body)?))
            }
            [first, second, ..] if first.is("super") && second.is("let") => {
                Some((Terminal::Fixed("super let"), 2))
            }
            _ => None,
        }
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

    fn path_starts_an_arm(&self) -> bool {
        let mut earlier = self.terminals.iter().rev().map(|located| located.terminal);
        let before_path =
            earlier.find(|&it| !is_segment(it) && !matches!(it, Terminal::Fixed("::")));
        matches!(before_path, Some(Terminal::Fixed("=>")))
    }

    fn is_after_macro_name(&self) -> bool {
        matches!(
            self.terminals[..],
            [.., Located { terminal: Terminal::Fixed("macro_rules"), .. }, _]
        )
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

    fn token(&mut self, token: Token, after: &[TokenTree]) {
        let Token { kind, text, span } = token;
        let ident = Ident { name: text, span };
        match kind {
            TokenKind::Ident => self.push(self.word(ident, after.first()), span),
            TokenKind::RawIdent => self.push(Terminal::Name(ident), span),
            TokenKind::Lifetime => self.push(self.lifetime(ident), span),
            TokenKind::Integer => self.push(Terminal::Integer(token), span),
            TokenKind::Float if self.follows(".") => self.tuple_indices(token),
            TokenKind::Float | TokenKind::Char => self.push(Terminal::OtherLiteral(token), span),
            TokenKind::Str => self.push(Terminal::Str(token), span),
            TokenKind::Punct => self.punctuation(token, after),
        }
    }

    fn word(&self, word: Ident, next: Option<&TokenTree>) -> Terminal<'t> {
        let text = word.name.as_str();
        let before = |choices: &[&str]| comes_next(next, choices);
        match text {
            // Before a `fn` it can be no name, and gets an error of its own.
            "async" if before(&["fn", "unsafe", "extern"]) => Terminal::Fixed(text),
            "dyn" if self.is_of_2015(word.span) => {
                if next.is_some_and(starts_bound) {
                    Terminal::Fixed(text)
                } else {
                    Terminal::Name(word)
                }
            }

            // Some keywords get another name where the grammar needs another rule for them.
            "else" if !self.follows("}") && !self.follows_hidden_brace() => {
                Terminal::Fixed("let else")
            }
            "dyn" | "impl" if next.is_none() || before(&["=", ",", ";", ">"]) => {
                Terminal::Fixed("lone dyn or impl")
            }
            "break" if before(&ONLY_AFTER_AN_OPERAND) => Terminal::Fixed("lone break"),
            "return" if before(&ONLY_AFTER_AN_OPERAND) => Terminal::Fixed("lone return"),

            // No rule has these, which are kept for the future.
            "abstract" | "become" | "do" | "final" | "gen" | "macro" | "override" | "priv"
            | "typeof" | "unsized" | "virtual" | "yield"
                if self.is_reserved(word) =>
            {
                Terminal::Unusable
            }

            _ if self.is_keyword_here(word, next) => Terminal::Fixed(text),
            _ => Terminal::Name(word),
        }
    }

    /// A few words are keywords only beside certain others, and names everywhere else.
    fn is_keyword_here(&self, word: Ident, next: Option<&TokenTree>) -> bool {
        let before = |choices: &[&str]| comes_next(next, choices);
        match word.name.as_str() {
            "auto" => before(&["trait"]),
            "default" => before(&["async", "const", "extern", "fn", "impl", "type", "unsafe"]),
            "raw" => (self.follows("&") || self.follows("&&")) && before(&["const", "mut"]),
            "safe" => before(&["fn", "static", "extern"]),
            "union" => next.and_then(TokenTree::ident).is_some_and(|name| !self.is_reserved(name)),
            _ => self.is_reserved(word),
        }
    }

    fn is_reserved(&self, word: Ident) -> bool {
        is_keyword(word.name.as_str(), edition_at(word.span, self.edition))
    }

    fn is_of_2015(&self, span: Span) -> bool {
        edition_at(span, self.edition) == Edition::E2015
    }

    fn follows_hidden_brace(&self) -> bool {
        matches!(self.previous(), Terminal::BlockFragment(_) | Terminal::BracedMacroArguments(_))
    }

    /// `'r#a` and `'a` are one lifetime. A keyword must have the prefix, and keeps it.
    fn lifetime(&self, lifetime: Ident) -> Terminal<'t> {
        let name = &lifetime.name.as_str()[1..];
        match name.strip_prefix("r#") {
            Some(name) if !is_keyword(name, Edition::E2021) => {
                Terminal::Lifetime(Ident::new(&format!("'{name}"), lifetime.span))
            }
            None if is_keyword(name, edition_at(lifetime.span, self.edition))
                && !matches!(name, "static" | "_") =>
            {
                Terminal::Unusable
            }
            _ => Terminal::Lifetime(lifetime),
        }
    }

    /// The `0.1` of `pair.0.1`.
    fn tuple_indices(&mut self, float: Token) {
        let Some((first, second)) = float.text.as_str().split_once('.') else {
            self.push(Terminal::Integer(float), float.span);
            return;
        };
        let dot = float.span.start + first.len() as u32;
        let index = |text, span| Terminal::Integer(Token::new(TokenKind::Integer, text, span));
        let before = Span { end: dot, ..float.span };
        let after = Span { start: dot + 1, ..float.span };
        self.push(index(first, before), before);
        self.fixed(".", Span { start: dot, end: dot + 1, ..float.span });
        if !second.is_empty() {
            self.push(index(second, after), after);
        }
    }

    fn punctuation(&mut self, token: Token, after: &[TokenTree]) {
        let Token { text, span, .. } = token;
        match text.as_str() {
            // The name of each piece says, in parentheses, what touches it on the right.
            "<<" => self.pieces(&["<(<)", "<"], span),
            "<-" => self.pieces(&["<(-)", "-"], span),
            ">>" => self.pieces(&[">(>)", ">"], span),
            ">=" => self.pieces(&[">(=)", "="], span),
            ">>=" => self.pieces(&[">(>=)", ">(=)", "="], span),
            "<" if self.follows("impl") && starts_generic_params(after) => {
                self.pieces(&["impl <"], span)
            }
            "::" if self.extends_path_fragment(after) => self.push(Terminal::Unusable, span),
            "#" | "$" | "~" => self.push(Terminal::Unusable, span),
            text => match compound_assignment(text) {
                Some(op) => self.push(Terminal::CompoundAssign(op), span),
                None => self.fixed(text, span),
            },
        }
    }

    /// One terminal for each byte of the token at `span`.
    fn pieces(&mut self, names: &[&'static str], span: Span) {
        for (start, name) in (span.start..).zip(names) {
            self.fixed(name, Span { start, end: start + 1, ..span });
        }
    }

    /// A `$name:path` is whole. Only the `*` or the braces of an import can be added to it.
    fn extends_path_fragment(&self, after_colons: &[TokenTree]) -> bool {
        matches!(self.previous(), Terminal::PathFragment(_))
            && after_colons.first().is_some_and(|next| next.ident().is_some() || next.is("<"))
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

fn comes_next(next: Option<&TokenTree>, choices: &[&str]) -> bool {
    next.is_some_and(|next| choices.iter().any(|choice| next.is(choice)))
}

fn is_segment(terminal: Terminal) -> bool {
    matches!(
        terminal,
        Terminal::Name(_)
            | Terminal::PathFragment(_)
            | Terminal::Fixed("crate" | "self" | "Self" | "super")
    )
}

fn macro_arguments(group: &Group) -> Option<Terminal<'_>> {
    match group.delimiter {
        Delimiter::Parenthesis | Delimiter::Bracket => Some(Terminal::MacroArguments(group)),
        Delimiter::Brace => Some(Terminal::BracedMacroArguments(group)),
        Delimiter::Invisible(_) => None,
    }
}

fn compound_assignment(text: &str) -> Option<BinaryOp> {
    use BinaryOp::*;
    let operator = text.strip_suffix('=')?;
    [Add, Sub, Mul, Div, Rem, BitAnd, BitOr, BitXor, Shl]
        .into_iter()
        .find(|op| op.symbol() == operator)
}
