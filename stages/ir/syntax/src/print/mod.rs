//! Prints syntax as Rust text again.
//!
//! ```text
//! Binary(*, Binary(+, 1, 2), x)      =>      (1 + 2) * x
//! ```
//!
//! The text is for reading, and cannot always be compiled: it does not show hygiene, so two
//! variables that differ only in their marks look alike.

mod bodies;
mod items;
mod types;

use base::{DefId, Edition, HashSet, Listing, Printer, Prints, Span, Symbol, with_stack};
use query::Cx;

use crate::ast::{Attribute, Crate, Fragment, Ident, Literal, MacroCall, Meta, MetaArgs};
use crate::token::{Group, Token, TokenTree, is_keyword, stringify};

/// The items of a crate or of a file.
pub fn krate(cx: &Cx, krate: &Crate) -> Listing {
    printed(cx, |source| source.items(&krate.items))
}

/// Some items or statements, or one expression, type or pattern.
pub fn fragment(cx: &Cx, fragment: &Fragment) -> Listing {
    printed(cx, |source| match fragment {
        Fragment::Items(items) => source.items(items),
        Fragment::Stmts(stmts) => source.lines(stmts, Source::stmt),
        Fragment::Expr(expr) => source.expr(expr),
        Fragment::Ty(ty) => source.ty(ty),
        Fragment::Pat(pat) => source.pat(pat),
    })
}

/// A call, with its arguments as the tokens that they are.
pub fn macro_call(cx: &Cx, call: &MacroCall) -> Listing {
    printed(cx, |source| source.macro_call(call))
}

fn printed(cx: &Cx, print: impl FnOnce(&mut Source) -> &mut Source) -> Listing {
    let local_crate = cx.local_crate();
    let mut source =
        Source { out: Printer::default(), calls_seen: HashSet::default(), local_crate };
    print(&mut source);
    source.out.finish()
}

/// The text so far. Each method adds to it and gives it back, so that calls chain in the order in
/// which their text is read.
struct Source {
    out: Printer,
    calls_seen: HashSet<Span>,
    local_crate: DefId,
}

impl Prints for Source {
    fn printer(&mut self) -> &mut Printer {
        &mut self.out
    }
}

impl Source {
    fn plain(&mut self, text: impl std::fmt::Display) -> &mut Self {
        self.out.plain(text);
        self
    }

    fn keyword(&mut self, text: &str) -> &mut Self {
        self.out.keyword(text);
        self
    }

    fn keyword_if(&mut self, is_present: bool, text: &str) -> &mut Self {
        if is_present { self.keyword(text) } else { self }
    }

    fn plain_if(&mut self, is_present: bool, text: &str) -> &mut Self {
        if is_present { self.plain(text) } else { self }
    }

    fn literal(&mut self, text: impl std::fmt::Display) -> &mut Self {
        self.out.literal(text);
        self
    }

    fn newline(&mut self) -> &mut Self {
        self.out.newline();
        self
    }

    fn name(&mut self, ident: Ident) -> &mut Self {
        let name = match ident.dollar_crate() {
            Some(krate) if krate == self.local_crate => "crate",
            Some(krate) => krate.name().as_str(),
            None => ident.name.as_str(),
        };
        let is_raw = is_keyword(name, Edition::E2024)
            && !["_", "crate", "self", "Self", "super"].contains(&name);
        let prefix = if is_raw { "r#" } else { "" };
        self.at(ident.span, |this| {
            this.out.name(format_args!("{prefix}{name}"));
            this
        })
    }

    fn macro_call(&mut self, call: &MacroCall) -> &mut Self {
        let (open, close) = call.arguments.delimiter.brackets();
        let arguments = tokens(&call.arguments.trees);
        self.at(call.span, |this| {
            this.path(&call.path, "<").plain(format_args!("!{open}{arguments}{close}"))
        })
    }

    /// The first line that a macro call produced is anchored to the call too, and gets its reasons.
    fn at(&mut self, span: Span, print: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        for call in span.backtrace().skip(1) {
            if self.calls_seen.insert(call) {
                self.out.at(call, |out| {
                    out.plain("");
                });
            }
        }
        Prints::at(self, span, |this| {
            print(this);
        });
        self
    }

    /// Prints each of `nodes` on a line of its own.
    fn lines<T>(
        &mut self,
        nodes: &[T],
        print: impl for<'s> Fn(&'s mut Self, &T) -> &'s mut Self,
    ) -> &mut Self {
        for node in nodes {
            print(self, node).newline();
        }
        self
    }

    /// The same, between braces.
    fn braced<T>(
        &mut self,
        nodes: &[T],
        print: impl for<'s> Fn(&'s mut Self, &T) -> &'s mut Self,
    ) -> &mut Self {
        if nodes.is_empty() {
            return self.plain("{}");
        }
        self.plain("{").newline().indented(|this| {
            this.lines(nodes, print);
        });
        self.plain("}")
    }

    fn separated<T>(
        &mut self,
        separator: &str,
        nodes: &[T],
        print: impl for<'s> Fn(&'s mut Self, &T) -> &'s mut Self,
    ) -> &mut Self {
        for (position, node) in nodes.iter().enumerate() {
            if position > 0 {
                self.plain(separator);
            }
            print(self, node);
        }
        self
    }

    /// A tuple of one needs a comma, or it would be only parentheses.
    fn tuple<T>(
        &mut self,
        nodes: &[T],
        print: impl for<'s> Fn(&'s mut Self, &T) -> &'s mut Self,
    ) -> &mut Self {
        let close = if nodes.len() == 1 { ",)" } else { ")" };
        self.plain("(").separated(", ", nodes, print).plain(close)
    }

    /// Prints `prefix` and then the node, if there is one.
    fn optional<T>(
        &mut self,
        prefix: &str,
        node: Option<&T>,
        print: impl for<'s> Fn(&'s mut Self, &T) -> &'s mut Self,
    ) -> &mut Self {
        if let Some(node) = node {
            print(self.plain(prefix), node);
        }
        self
    }

    /// Leaves out doc comments, and each `derive`, whose impls are printed in its place.
    fn attributes(&mut self, attributes: &[Attribute]) -> &mut Self {
        for Attribute { meta, span, .. } in attributes {
            if !meta.is("doc") && !meta.is("derive") {
                self.at(*span, |this| {
                    this.out.comment(attribute_text(meta));
                    this.newline()
                });
            }
        }
        self
    }
}

fn attribute_text(meta: &Meta) -> String {
    let names: Vec<&str> = meta.path.iter().map(|segment| segment.name.as_str()).collect();
    let path = names.join("::");
    match &meta.args {
        MetaArgs::None => format!("#[{path}]"),
        MetaArgs::List(trees) => format!("#[{path}({})]", tokens(trees)),
        MetaArgs::Value(trees) => format!("#[{path} = {}]", tokens(trees)),
    }
}

/// A listing has no newline within a line, and in a raw string `\n` would not mean one. So a literal
/// that has a control character is spelled with escapes.
fn tokens(trees: &[TokenTree]) -> String {
    stringify(&trees.iter().map(with_escapes).collect::<Vec<_>>())
}

fn with_escapes(tree: &TokenTree) -> TokenTree {
    match tree {
        TokenTree::Group(group) => {
            let trees = with_stack(|| group.trees.iter().map(with_escapes).collect());
            TokenTree::Group(Group { trees, ..*group })
        }
        TokenTree::Token(token) if token.text.as_str().contains(char::is_control) => {
            let text =
                Literal::decode(*token).map_or(token.text, |it| Symbol::new(&it.to_string()));
            TokenTree::Token(Token { text, ..*token })
        }
        TokenTree::Token(_) => tree.clone(),
    }
}
