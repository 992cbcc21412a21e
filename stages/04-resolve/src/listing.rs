//! The `names` listing: under each item, every name that it uses and what that name means.

use base::{Class, DefId, HashMap, Listing, Noise, Printer, Prints, Span};
use hir::{Res, Resolutions, Resolved};
use query::{Cx, InputQueries};
use syntax::ast::{self, NodeId};
use syntax::visit::{self, Visitor};

use crate::standard_crates::written_path;

pub fn listing(cx: &Cx, resolved: &Resolved) -> Listing {
    let names = &resolved.names;
    let mut lister = Lister {
        cx,
        names,
        out: Printer::default(),
        declared: HashMap::default(),
        impls: HashMap::default(),
    };
    lister.visit_items(&resolved.krate.items);
    if !names.macro_calls.is_empty() {
        lister.out.heading("macro calls").newline();
        lister.indented(|this| {
            for &(span, def) in &names.macro_calls {
                let text = format!("{}!", def.name());
                this.line(span, &text, |this| this.meaning(Res::Def(hir::DefKind::Macro, def)));
            }
        });
    }
    lister.out.finish()
}

struct Lister<'a> {
    cx: &'a Cx,
    names: &'a Resolutions,
    out: Printer,
    /// Where each variable and label so far was declared.
    declared: HashMap<NodeId, Span>,
    /// What each impl so far is called: `Point`, or `<Point as Display>`.
    impls: HashMap<DefId, String>,
}

impl<'ast> Visitor<'ast> for Lister<'_> {
    fn visit_item(&mut self, item: &'ast ast::Item) {
        let Some(&def) = self.names.defs.get(&item.id) else {
            visit::walk_item(self, item);
            return;
        };

        if let ast::ItemKind::Impl(block) = &item.kind {
            self.impls.insert(def, self.name_of_impl(block));
        }

        let path = self.path(def);
        // "a function", without its article.
        let what = item.kind.describe().split_once(' ').map_or("", |(_, noun)| noun);
        self.out.noisy(noise(item.span), |out| {
            out.at(item.name.span, |out| {
                out.keyword(what).plain(" ").link(Class::Heading, path, def).newline();
            });
        });
        self.indented(|this| visit::walk_item(this, item));
    }

    fn visit_use_tree(&mut self, tree: &'ast ast::UseTree) {
        let text = match &tree.kind {
            ast::UseTreeKind::Nested(_) => {
                visit::walk_use_tree(self, tree);
                return;
            }
            ast::UseTreeKind::Single { rename: Some(name) } => format!("{} as {name}", tree.prefix),
            ast::UseTreeKind::Single { rename: None } => tree.prefix.to_string(),
            ast::UseTreeKind::Glob if tree.prefix.segments.is_empty() => "*".to_owned(),
            ast::UseTreeKind::Glob => format!("{}::*", tree.prefix),
        };

        // A unit struct is imported as a type and as a value, and gets one line.
        let mut meanings = self.names.imports.get(&tree.id).cloned().unwrap_or_default();
        meanings.dedup();
        if meanings.is_empty() {
            meanings.push(Res::Error);
        }
        for res in meanings {
            self.line(tree.span, &format!("use {text}"), |this| this.meaning(res));
        }
    }

    fn visit_path(&mut self, path: &'ast ast::Path) {
        let found = self.names.paths.get(&path.id);
        if let Some(partial) = found.filter(|partial| partial.unresolved < path.segments.len()) {
            self.line(path.span, &path.to_string(), |this| {
                this.meaning(partial.res);
                for segment in &path.segments[path.segments.len() - partial.unresolved..] {
                    this.out.comment(format_args!(", then its `{}`", segment.ident));
                }
            });
        }
        visit::walk_path(self, path);
    }

    fn visit_pat(&mut self, pat: &'ast ast::Pat) {
        if let ast::PatKind::Binding { name, .. } = pat.kind
            && let Some(partial) = self.names.paths.get(&pat.id)
        {
            self.declared.insert(pat.id, name.span);
            self.line(name.span, name.name.as_str(), |this| match partial.res {
                Res::Local(id) if id == pat.id => {
                    this.out.keyword("new variable");
                }
                res => this.meaning(res),
            });
        }
        base::with_stack(|| visit::walk_pat(self, pat));
    }

    fn visit_expr(&mut self, expr: &'ast ast::Expr) {
        use ast::ExprKind::{Block, For, Loop, While};
        if let Loop { .. } | While { .. } | For { .. } | Block { .. } = expr.kind {
            self.declared.insert(expr.id, expr.span);
        }
        base::with_stack(|| visit::walk_expr(self, expr));
    }

    fn visit_lifetime(&mut self, lifetime: &'ast ast::Lifetime) {
        if let Some(&hir::Lifetime::Param(def)) = self.names.lifetimes.get(&lifetime.id) {
            self.line(lifetime.ident.span, lifetime.ident.name.as_str(), |this| {
                let path = this.path(def);
                this.out.keyword("lifetime").plain(" ").name(path);
            });
        }
    }

    fn visit_label(&mut self, label: &'ast ast::Lifetime) {
        if let Some(&target) = self.names.labels.get(&label.id) {
            let ast::Ident { name, span } = label.ident;
            self.line(span, name.as_str(), |this| this.declared_at("label", target));
        }
    }
}

impl Prints for Lister<'_> {
    fn printer(&mut self) -> &mut Printer {
        &mut self.out
    }
}

impl Lister<'_> {
    fn line(&mut self, span: Span, text: &str, meaning: impl FnOnce(&mut Self)) {
        let position = self.position(span);
        self.noisy(noise(span), |this| {
            this.at(span, |this| {
                this.out.comment(format_args!("{position:<7} ")).name(text);
                this.out.plain(" ".repeat(24_usize.saturating_sub(text.len())) + " -> ");
                meaning(this);
                this.out.newline();
            });
        });
    }

    fn meaning(&mut self, res: Res<NodeId>) {
        match res {
            Res::Def(kind, def) => {
                let path = self.path(def);
                self.out.keyword(kind.describe()).plain(" ").link(Class::Name, path, def);
            }
            Res::SelfParam(def) | Res::SelfAlias(def) => {
                let path = self.path(def);
                self.out.keyword("Self").plain(" of ").link(Class::Name, path, def);
            }
            Res::Primitive(_) | Res::Error => {
                self.out.keyword(res.describe());
            }
            Res::Local(id) => self.declared_at("variable", id),
        }
    }

    /// There are no types yet, so an impl goes by what is written in its header.
    fn path(&self, def: DefId) -> String {
        match (self.impls.get(&def), def.parent()) {
            (Some(name), _) => name.clone(),
            (None, Some(parent)) if self.cx.is_local(def) => {
                format!("{}::{}", self.path(parent), def.name())
            }
            (None, _) => written_path(def),
        }
    }

    fn name_of_impl(&self, block: &ast::Impl) -> String {
        let last_name = |path: &ast::Path| {
            path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default()
        };
        let ty = if let ast::TyKind::Path(path) = &block.self_ty.kind {
            last_name(path)
        } else {
            let span = block.self_ty.span;
            let file = self.cx.source_file(span.file);
            file.map_or_else(|_| "_".to_owned(), |file| file.snippet(span).to_owned())
        };
        match &block.of_trait {
            Some(of_trait) => format!("<{ty} as {}>", last_name(of_trait)),
            None => ty,
        }
    }

    fn declared_at(&mut self, what: &str, id: NodeId) {
        let position = self.declared.get(&id).map(|&span| self.position(span)).unwrap_or_default();
        self.out.keyword(what).plain(format_args!(" from {position}"));
    }

    fn position(&self, span: Span) -> String {
        let span = if noise(span).is_some() { span.source_call_site() } else { span };
        let position = self.cx.source_file(span.file).map(|file| file.position(span.start));
        position.map(|at| format!("{}:{}", at.line, at.column)).unwrap_or_default()
    }
}

/// What a macro of the library wrote is hidden at first.
fn noise(span: Span) -> Option<Noise> {
    (span.expansion()?.krate == DefId::library()).then_some(Noise::Library)
}
