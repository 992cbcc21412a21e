//! Prints the expanded crate as source text again.
//!
//! The text is for reading, and cannot always be compiled: it does not show hygiene, so two
//! variables that differ only in their marks look alike.

mod bodies;
mod items;
mod types;

use base::listing::{Change, Step};
use base::{DefId, Edition, HashSet, Listing, Printer, Prints, Span};
use query::Cx;
use syntax::ast::{Attribute, Crate, Fragment, Ident, MacroCall, MetaArgs};
use syntax::token::{is_keyword, stringify};

pub fn listing(cx: &Cx, krate: &Crate) -> Listing {
    printed(cx, |source| source.items(&krate.items))
}

/// One call, above what replaces it. The calls in that are still unexpanded.
pub(crate) fn expansion(cx: &Cx, call: &MacroCall, result: &Fragment) -> Step {
    let before = printed(cx, |source| _ = source.macro_call(call));
    let after = printed(cx, |source| match result {
        Fragment::Items(items) => source.items(items),
        Fragment::Stmts(stmts) => stmts.iter().for_each(|stmt| {
            source.stmt(stmt);
            source.out.newline();
        }),
        Fragment::Expr(expr) => source.expr(expr),
        Fragment::Ty(ty) => source.ty(ty),
        Fragment::Pat(pat) => source.pat(pat),
    });
    let mut listing = before.marked(Change::Removed);
    listing.lines.extend(after.marked(Change::Added).lines);
    let name = call.path.to_string();
    Step::new(format!("{}!", name.rsplit("::").next().unwrap_or(&name)), call.span, listing)
}

fn printed(cx: &Cx, print: impl FnOnce(&mut Source)) -> Listing {
    let local_crate = cx.local_crate();
    let mut source =
        Source { out: Printer::default(), calls_seen: HashSet::default(), local_crate };
    print(&mut source);
    source.out.finish()
}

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

    fn name(&mut self, ident: Ident) -> &mut Self {
        let name = match ident.dollar_crate() {
            Some(krate) if krate == self.local_crate => "crate",
            Some(krate) => krate.name().as_str(),
            None => ident.name.as_str(),
        };
        let is_raw = is_keyword(name, Edition::E2024)
            && !["_", "crate", "self", "Self", "super"].contains(&name);
        self.at(ident.span, |this| {
            _ = this.out.name(format_args!("{}{name}", if is_raw { "r#" } else { "" }))
        })
    }

    fn macro_call(&mut self, call: &MacroCall) -> &mut Self {
        let (open, close) = call.arguments.delimiter.brackets();
        let arguments = stringify(&call.arguments.trees);
        self.at(call.span, |this| {
            this.path(&call.path, "<").plain(format_args!("!{open}{arguments}{close}"));
        })
    }

    /// The first line that a macro call produced is anchored to the call too, and gets its reasons.
    fn at(&mut self, span: Span, print: impl FnOnce(&mut Self)) -> &mut Self {
        for call in span.backtrace().skip(1) {
            if self.calls_seen.insert(call) {
                self.out.at(call, |out| _ = out.plain(""));
            }
        }
        Prints::at(self, span, print);
        self
    }

    /// Prints each of `nodes` on a line of its own, between braces.
    fn braced<T>(&mut self, nodes: &[T], mut print: impl FnMut(&mut Self, &T)) -> &mut Self {
        if nodes.is_empty() {
            return self.plain("{}");
        }
        self.plain("{").out.newline();
        self.indented(|this| {
            for node in nodes {
                print(this, node);
                this.out.newline();
            }
        });
        self.plain("}")
    }

    fn separated<T>(
        &mut self,
        separator: &str,
        nodes: &[T],
        print: impl Fn(&mut Self, &T),
    ) -> &mut Self {
        for (position, node) in nodes.iter().enumerate() {
            if position > 0 {
                self.plain(separator);
            }
            print(self, node);
        }
        self
    }

    fn tuple<T>(&mut self, nodes: &[T], print: impl Fn(&mut Self, &T)) -> &mut Self {
        self.plain("(").separated(", ", nodes, print).plain(if nodes.len() == 1 {
            ",)"
        } else {
            ")"
        })
    }

    /// Prints `prefix` and then the node, if there is one.
    fn optional<T>(
        &mut self,
        prefix: &str,
        node: Option<&T>,
        print: impl Fn(&mut Self, &T),
    ) -> &mut Self {
        if let Some(node) = node {
            print(self.plain(prefix), node);
        }
        self
    }

    fn attributes(&mut self, attributes: &[Attribute]) {
        for Attribute { meta, span, .. } in attributes {
            if meta.is("doc") || meta.is("derive") {
                continue;
            }
            let path = meta
                .path
                .iter()
                .map(|segment| segment.name.as_str())
                .collect::<Vec<_>>()
                .join("::");
            let text = match &meta.args {
                MetaArgs::None => format!("#[{path}]"),
                MetaArgs::List(trees) => format!("#[{path}({})]", stringify(trees)),
                MetaArgs::Value(trees) => format!("#[{path} = {}]", stringify(trees)),
            };
            self.at(*span, |this| this.out.comment(text).newline());
        }
    }
}
