//! Checks naked functions, whose only instructions are the ones that they spell out.
//!
//! ```text
//! #[unsafe(naked)]
//! extern "C" fn first(a: u64, b: u64) -> u64 { naked_asm!("mov rax, rdi", "ret") }
//! ```
//!
//! The compiler adds no code to one, so it can have nothing that would need some.

use syntax::ast::*;

use super::Validator;
use crate::errors::{assembly as errors, unstable};

impl Validator<'_> {
    pub(super) fn check_naked(&mut self, item: &Item) {
        let ItemKind::Fn(function) = &item.kind else { return };
        if self.is_removed {
            return;
        }
        if is_naked_asm(item) && !self.naked_bodies.contains(&item.id) {
            self.report(errors::naked_asm_elsewhere(item.span.source_call_site()));
        }
        if Attribute::find(&item.attributes, "naked").is_some() {
            self.check_naked_signature(item, function);
            self.check_naked_body(function);
        }
    }

    fn check_naked_signature(&self, item: &Item, function: &Function) {
        for name in ["inline", "test", "track_caller"] {
            if let Some(meta) = Attribute::find(&item.attributes, name) {
                self.report(errors::not_with_naked(name, meta.span));
            }
        }
        if let Some(meta) = Attribute::find(&item.attributes, "target_feature") {
            self.report(unstable("a naked function with `#[target_feature]`", meta.span));
        }
        // The instructions could not know where the arguments are.
        if function.header.abi.is_none_or(|abi| abi.name == "Rust") {
            self.report(unstable("a naked function with Rust's own ABI", function.signature_span));
        }
        for param in function.params.iter().filter(|param| !is_plain(&param.pat)) {
            self.report(errors::naked_pattern(param.pat.span));
        }
    }

    fn check_naked_body(&mut self, function: &Function) {
        let Some(body) = &function.body else { return };
        let mut contents = Contents::default();
        contents.add_block(body);
        let is_right = contents.assemblies.len() == 1 && !contents.has_other_code;
        if !contents.has_error && (!is_right || function.header.is_async) {
            self.report(errors::naked_body(function.signature_span));
        }
        self.naked_bodies.extend(contents.assemblies);
    }
}

#[derive(Default)]
struct Contents {
    /// The function that each `naked_asm!` has declared.
    assemblies: Vec<NodeId>,
    has_other_code: bool,
    has_error: bool,
}

impl Contents {
    fn add_block(&mut self, block: &Block) {
        if let Some(StmtKind::Item(first)) = block.stmts.first().map(|stmt| &stmt.kind)
            && is_naked_asm(first)
        {
            self.assemblies.push(first.id);
            return;
        }
        for stmt in &block.stmts {
            match &stmt.kind {
                StmtKind::Item(_) => {}
                StmtKind::Expr(expr) | StmtKind::Semi(expr) => self.add_expr(expr),
                StmtKind::Let(_) | StmtKind::MacroCall { .. } => self.has_other_code = true,
            }
        }
    }

    fn add_expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Block { block, .. } => base::with_stack(|| self.add_block(block)),
            ExprKind::Paren(inner) => base::with_stack(|| self.add_expr(inner)),
            ExprKind::Error => self.has_error = true,
            _ => self.has_other_code = true,
        }
    }
}

fn is_naked_asm(item: &Item) -> bool {
    let settings = Attribute::find(&item.attributes, "intrinsic").and_then(Meta::list);
    settings.is_some_and(|settings| settings.iter().any(|setting| setting.is("naked")))
}

fn is_plain(pat: &Pat) -> bool {
    let is_name = matches!(
        pat.kind,
        PatKind::Binding { mode: BindingMode::Value(Mutability::Not), subpattern: None, .. }
    );
    is_name || pat.kind == PatKind::Wildcard
}
