//! Decides whether a lint is ignored, a warning or an error, where it was raised.
//!
//! The innermost attribute that names the lint wins. With none, the last flag does, and with no
//! flag, the lint's default. Nothing later undoes `forbid`, and nothing at all `--force-warn`.
//!
//! ```text
//! #![deny(unused)]
//! fn a() {}                          an error: the group `unused` has `dead_code`
//! #[allow(dead_code)] fn b() {}      nothing
//! ```

use std::sync::Arc;

use base::{Diagnostic, Edition, HashMap, Level, LintLevel, Span, Symbol, SyntaxContext};
use hir::{HirLookups, HirQueries};
use query::{Cx, InputQueries};
use syntax::SyntaxQueries;
use syntax::ast::*;
use syntax::visit::{self, Visitor};

use crate::{LintQueries, catalogue, warnings};

/// A level for a lint, or for a group of them.
type Setting = (Symbol, LintLevel);

/// A stretch of source, with all the settings in force there.
type Scope = (Span, Vec<Setting>);

#[derive(Debug, PartialEq)]
pub struct Levels {
    edition: Edition,
    forced_warnings: Vec<Symbol>,
    /// Whether procedural macros may have written code.
    has_copies: bool,
    /// The flags, and then the crate's attributes.
    everywhere: Vec<Setting>,
    /// For each file, the outermost first. Each expansion of a macro has its own, since what counts
    /// is where it was called.
    scopes: HashMap<(Symbol, SyntaxContext), Vec<Scope>>,
}

/// The diagnostic as it should be shown, if at all. One that is no lint is left as it is.
///
/// A lint is a warning with the lint's *name* in `Diagnostic::code`. That is the name by which an
/// attribute or a flag knows it, and no error code.
pub fn apply_level(cx: &Cx, diagnostic: Diagnostic) -> Option<Diagnostic> {
    let (Level::Warning, Some(name), Some(first)) =
        (diagnostic.level, &diagnostic.code, diagnostic.labels.first())
    else {
        return Some(diagnostic);
    };
    let span = cx.span_of(first.anchor)?;

    // The programmer cannot mend what another crate's macro wrote, but can remove a whole call.
    if is_from_foreign_macro(cx, span) && !catalogue::is_about_whole_calls(name) {
        return None;
    }

    let name = name.clone();
    let diagnostic = Diagnostic { code: Some(catalogue::code_of(&name).to_owned()), ..diagnostic };
    let levels = cx.lint_levels();
    if levels.is_forced(&name) {
        return Some(diagnostic);
    }
    let level = if catalogue::is_raised_before_expansion(&name) {
        levels.level_as_written(&cx.levels_as_written(span.file), &name, span)
    } else {
        levels.level(&name, span)
    };
    match level.min(cx.options().lint_cap) {
        LintLevel::Allow => None,
        LintLevel::Warn => Some(diagnostic),
        LintLevel::Deny | LintLevel::Forbid => Some(warnings::denied(diagnostic, &name)),
    }
}

fn is_from_foreign_macro(cx: &Cx, span: Span) -> bool {
    span.expansion().is_some_and(|expansion| !cx.is_local(expansion.krate))
}

impl Levels {
    fn is_forced(&self, lint: &str) -> bool {
        self.forced_warnings.iter().any(|name| catalogue::covers(name.as_str(), lint))
    }

    pub(crate) fn level(&self, lint: &str, span: Span) -> LintLevel {
        if self.is_forced(lint) {
            return LintLevel::Warn;
        }
        // A procedural macro may copy one name to many places. Which of them is meant is not known,
        // so the mildest level counts.
        let levels = self.settings_at(span).into_iter().map(|it| self.level_under(it, lint));
        levels.min().expect("some settings are in force everywhere")
    }

    /// The attributes of a macro call, and of what a `cfg` has removed, are only in `written`.
    fn level_as_written(&self, written: &Levels, lint: &str, span: Span) -> LintLevel {
        let settings = [self.settings_at(span)[0], written.settings_at(span)[0]].concat();
        self.level_under(&settings, lint)
    }

    fn level_under(&self, settings: &[Setting], lint: &str) -> LintLevel {
        // A tool that uses cutaway as a library may raise lints of its own.
        let default = catalogue::default_level(lint, self.edition).unwrap_or(LintLevel::Warn);
        let level = latest(settings, |name| catalogue::covers(name, lint)).unwrap_or(default);

        // `warnings` stands for whichever lints would otherwise warn.
        if level == LintLevel::Warn {
            return latest(settings, |name| name == "warnings").unwrap_or(level);
        }
        level
    }

    /// Those of the innermost scope around `span`, or else around the macro call that wrote it.
    fn settings_at(&self, span: Span) -> Vec<&[Setting]> {
        let around = |span: Span| {
            let scopes = self.scopes.get(&(span.file, span.context))?;
            let holds_it = |(scope, _): &&Scope| scope.start <= span.start && span.end <= scope.end;
            if !self.has_copies {
                return Some(vec![&scopes.iter().rfind(holds_it)?.1[..]]);
            }
            // A copy may come in any order, so the last scope need not be the innermost.
            let around = scopes.iter().filter(holds_it).map(|(scope, _)| scope);
            let innermost = around.min_by_key(|scope| scope.end - scope.start)?;
            let copies = scopes.iter().filter(|(scope, _)| scope == innermost);
            Some(copies.map(|(_, settings)| &settings[..]).collect())
        };
        span.backtrace().find_map(around).unwrap_or_else(|| vec![&self.everywhere])
    }
}

/// The level of the last setting whose name `applies`, unless one of them forbids.
fn latest(settings: &[Setting], applies: impl Fn(&str) -> bool) -> Option<LintLevel> {
    let levels =
        settings.iter().filter(|(name, _)| applies(name.as_str())).map(|&(_, level)| level);
    levels.reduce(|earlier, later| if earlier == LintLevel::Forbid { earlier } else { later })
}

pub(crate) fn collect(cx: &Cx, (): ()) -> Arc<Levels> {
    let krate = &cx.resolved().krate;
    let options = cx.options();
    for &(name, level) in &options.lint_levels {
        note_if_lacking(cx, name, level, None);
    }

    Collector::new(cx, options.lint_levels.clone()).collect(krate)
}

/// Only those that the items of one file set, before they are expanded.
pub(crate) fn collect_as_written(cx: &Cx, file: Symbol) -> Arc<Levels> {
    Collector { is_silent: true, ..Collector::new(cx, Vec::new()) }.collect(&cx.parse_file(file))
}

/// Whoever denies a lint relies on it, and must not take silence for a clean result.
fn note_if_lacking(cx: &Cx, name: Symbol, level: LintLevel, at: Option<Span>) {
    let is_from_elsewhere = at.is_some_and(|span| is_from_foreign_macro(cx, span));
    let is_denied = level.min(cx.options().lint_cap) >= LintLevel::Deny;
    if !is_denied || is_from_elsewhere || catalogue::is_known(name.as_str()) {
        return;
    }
    if catalogue::is_partial_group(name.as_str()) {
        cx.emit(warnings::partial_group(at, name));
    } else {
        cx.emit(warnings::no_such_lint(at, name));
    }
}

struct Collector<'a> {
    cx: &'a Cx,
    levels: Levels,
    /// Those in force around the node being visited.
    settings: Vec<Setting>,
    /// The stretch of source that has been filed with them.
    innermost: Option<Span>,
    /// Whether mistakes in the attributes are left for another walk to report.
    is_silent: bool,
}

impl<'a> Collector<'a> {
    fn new(cx: &'a Cx, settings: Vec<Setting>) -> Collector<'a> {
        let options = cx.options();
        let levels = Levels {
            edition: options.edition,
            forced_warnings: options.forced_warnings.clone(),
            has_copies: options.has_procedural_macros,
            everywhere: Vec::new(),
            scopes: HashMap::default(),
        };
        Collector { cx, levels, settings, innermost: None, is_silent: false }
    }

    fn collect(mut self, krate: &Crate) -> Arc<Levels> {
        self.read(&krate.attributes);
        self.levels.everywhere = self.settings.clone();
        self.visit_items(&krate.items);
        Arc::new(self.levels)
    }

    fn read(&mut self, attributes: &[Attribute]) {
        for Attribute { meta, .. } in attributes {
            let level = match meta.name().as_str() {
                "allow" | "expect" => LintLevel::Allow,
                "warn" => LintLevel::Warn,
                "deny" => LintLevel::Deny,
                "forbid" => LintLevel::Forbid,
                _ => continue,
            };
            // A longer path, such as `clippy::all`, is for a tool, and `reason = ".."` for people.
            let is_lint = |entry: &&Meta| entry.path.len() == 1 && entry.args == MetaArgs::None;
            for lint in meta.list().iter().flatten().filter(is_lint) {
                self.set(lint.name(), level, lint.span);
            }
        }
    }

    /// Adds a setting, unless the lint is forbidden further out. To deny it again is harmless.
    fn set(&mut self, lint: Symbol, level: LintLevel, at: Span) {
        if !self.is_silent {
            note_if_lacking(self.cx, lint, level, Some(at));
        }
        let forbids_it = |&(name, earlier): &Setting| {
            earlier == LintLevel::Forbid && catalogue::covers(lint.as_str(), name.as_str())
        };
        if !self.settings.iter().any(forbids_it) {
            self.settings.push((lint, level));
        } else if level < LintLevel::Deny && !self.is_silent {
            self.cx.emit(warnings::forbidden_further_out(at, lint));
        }
    }

    /// Records that the settings in force hold for `span`.
    fn file(&mut self, span: Span) {
        let scopes = self.levels.scopes.entry((span.file, span.context)).or_default();
        scopes.push((span, self.settings.clone()));
    }

    /// Walks a node with its own attributes in force.
    fn scope(&mut self, attributes: &[Attribute], span: Span, walk: impl FnOnce(&mut Self)) {
        let outer_count = self.settings.len();
        let outer_span = self.innermost;
        self.read(attributes);

        // A node need not lie in the text of its parent: it may be in a module's file, or come from
        // a macro.
        let has_left = |outer: Span| outer.context != span.context || !outer.contains(span);
        if self.settings.len() > outer_count || outer_span.is_some_and(has_left) {
            self.file(span);
            self.innermost = Some(span);
            // Its attributes stand before it, and a lint may be about one of them.
            for attribute in attributes {
                self.file(attribute.span);
            }
        }

        base::with_stack(|| walk(self));
        self.settings.truncate(outer_count);
        self.innermost = outer_span;
    }

    /// A macro may have been given the name of what it declares.
    fn name(&mut self, name: Ident) {
        self.scope(&[], name.span, |_| {});
    }
}

impl<'ast> Visitor<'ast> for Collector<'_> {
    fn visit_item(&mut self, item: &'ast Item) {
        self.scope(&item.attributes, item.span, |this| {
            this.name(item.name);
            visit::walk_item(this, item);
        });
    }

    fn visit_variant(&mut self, variant: &'ast Variant) {
        self.scope(&variant.attributes, variant.span, |this| {
            this.name(variant.name);
            visit::walk_variant(this, variant);
        });
    }

    fn visit_field_def(&mut self, field: &'ast FieldDef) {
        self.scope(&field.attributes, field.span, |this| visit::walk_field_def(this, field));
    }

    fn visit_param(&mut self, param: &'ast Param) {
        self.scope(&param.attributes, param.span, |this| visit::walk_param(this, param));
    }

    fn visit_pat(&mut self, pat: &'ast Pat) {
        self.scope(&[], pat.span, |this| visit::walk_pat(this, pat));
    }

    fn visit_stmt(&mut self, stmt: &'ast Stmt) {
        let attributes = match &stmt.kind {
            StmtKind::Let(local) => &local.attributes[..],
            StmtKind::MacroCall { attributes, .. } => attributes,
            _ => &[],
        };
        self.scope(attributes, stmt.span, |this| visit::walk_stmt(this, stmt));
    }

    fn visit_arm(&mut self, arm: &'ast Arm) {
        self.scope(&arm.attributes, arm.span, |this| visit::walk_arm(this, arm));
    }

    fn visit_expr(&mut self, expr: &'ast Expr) {
        self.scope(&expr.attributes, expr.span, |this| {
            if let ExprKind::Struct { fields, .. } = &expr.kind {
                for field in fields {
                    this.scope(&field.attributes, field.span, |_| {});
                }
            }
            visit::walk_expr(this, expr);
        });
    }
}
