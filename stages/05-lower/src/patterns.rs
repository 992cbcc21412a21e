//! Lowers patterns. A lone name becomes a binding or a constant, as resolution decided, and `..`
//! stops being an element and becomes a position.

use base::HirId;
use hir::{BindingMode, Pat, PatKind, Res};
use syntax::ast;

use crate::owners::{Lowerer, mutability};

impl Lowerer<'_> {
    pub fn lower_pat(&mut self, pat: &ast::Pat) -> Pat {
        if let ast::PatKind::Paren(inner) = &pat.kind {
            return base::with_stack(|| self.lower_pat(inner));
        }
        let id = if let ast::PatKind::Binding { name, .. } = &pat.kind {
            self.focused_id(pat.span, name.span)
        } else {
            self.id(pat.span)
        };
        Pat { id, kind: base::with_stack(|| self.lower_pat_kind(pat, id)) }
    }

    fn lower_pat_kind(&mut self, pat: &ast::Pat, id: HirId) -> PatKind {
        match &pat.kind {
            ast::PatKind::Wildcard => PatKind::Wild,
            ast::PatKind::Binding { mode, name, subpattern } => {
                self.lower_name(pat, id, *mode, *name, subpattern.as_deref())
            }
            ast::PatKind::Literal(value) => PatKind::Value(self.boxed(value)),
            ast::PatKind::Range { start, end, inclusive } => PatKind::Range {
                start: start.as_ref().map(|start| self.boxed(start)),
                end: end.as_ref().map(|end| self.boxed(end)),
                inclusive: *inclusive,
            },

            // These start with a path.
            ast::PatKind::Path(path) => {
                let path = self.lower_path(path);
                self.path_pattern(path, pat.span)
            }
            ast::PatKind::TupleStruct(path, elements) => {
                let path = Box::new(self.lower_path(path));
                let (elements, rest) = self.lower_elements(elements);
                PatKind::TupleStruct { path, elements, rest }
            }
            ast::PatKind::Struct { path, fields, has_rest } => PatKind::Struct {
                path: Box::new(self.lower_path(path)),
                fields: fields.iter().map(|field| self.lower_field_pat(field)).collect(),
                has_rest: *has_rest,
            },

            ast::PatKind::Tuple(elements) => {
                let (elements, rest) = self.lower_elements(elements);
                PatKind::Tuple { elements, rest }
            }
            ast::PatKind::Slice(elements) => self.lower_slice(elements),
            ast::PatKind::Reference(written, inner) => {
                PatKind::Ref(mutability(*written), Box::new(self.lower_pat(inner)))
            }
            ast::PatKind::Or(alternatives) => {
                PatKind::Or(alternatives.iter().map(|it| self.lower_pat(it)).collect())
            }
            ast::PatKind::Paren(inner) => self.lower_pat_kind(inner, id),

            // An earlier stage has reported these. A `..` gets here only if it is misplaced.
            ast::PatKind::Rest
            | ast::PatKind::MacroCall(_)
            | ast::PatKind::Refused(_)
            | ast::PatKind::Error => PatKind::Error,
        }
    }

    fn lower_name(
        &mut self,
        pat: &ast::Pat,
        id: HirId,
        mode: ast::BindingMode,
        name: ast::Ident,
        subpattern: Option<&ast::Pat>,
    ) -> PatKind {
        let res = self.names.paths[&pat.id].res;
        let Res::Local(first) = res else {
            let path = self.one_word_path(self.lower_res(res), name.name, name.span);
            return self.path_pattern(path, pat.span);
        };

        // In `A(x) | B(x)`, both patterns bind the variable of the first.
        let variable = *self.owner.variables.entry(first).or_insert(id);
        let mode = match mode {
            ast::BindingMode::Value(written) => BindingMode::Value(mutability(written)),
            ast::BindingMode::Ref(written) => BindingMode::Ref(mutability(written)),
        };
        // In `tail @ ..`, the slice pattern around it says what the `..` did.
        let subpattern = subpattern.filter(|inner| !is_rest(inner));
        let subpattern = subpattern.map(|inner| Box::new(self.lower_pat(inner)));
        PatKind::Binding { name: name.name, variable, mode, subpattern }
    }

    pub fn path_pattern(&mut self, path: hir::QPath, span: base::Span) -> PatKind {
        PatKind::Value(Box::new(hir::Expr { id: self.id(span), kind: hir::ExprKind::Path(path) }))
    }

    fn lower_field_pat(&mut self, field: &ast::FieldPat) -> hir::FieldPat {
        let id = self.focused_id(field.span, field.name.span);
        hir::FieldPat { id, name: field.name.name, pat: self.lower_pat(&field.pat) }
    }

    /// The elements without `..`, and how many of them came before it.
    fn lower_elements(&mut self, elements: &[ast::Pat]) -> (Vec<Pat>, Option<usize>) {
        let lowered = elements.iter().filter(|it| !is_rest(it)).map(|it| self.lower_pat(it));
        (lowered.collect(), elements.iter().position(is_rest))
    }

    /// Splits the elements at the first `..` or `name @ ..`.
    fn lower_slice(&mut self, elements: &[ast::Pat]) -> PatKind {
        let mut before = Vec::new();
        let mut rest = None;
        let mut after = Vec::new();
        for element in elements {
            if rest.is_some() {
                after.push(self.lower_pat(element));
            } else if is_rest(element) {
                rest = Some(Pat { id: self.id(element.span), kind: PatKind::Wild });
            } else if binds_rest(element) {
                rest = Some(self.lower_pat(element));
            } else {
                before.push(self.lower_pat(element));
            }
        }
        PatKind::Slice { before, rest: rest.map(Box::new), after }
    }
}

fn is_rest(pat: &ast::Pat) -> bool {
    pat.kind == ast::PatKind::Rest
}

/// `name @ ..`
fn binds_rest(pat: &ast::Pat) -> bool {
    matches!(&pat.kind, ast::PatKind::Binding { subpattern: Some(inner), .. } if is_rest(inner))
}
