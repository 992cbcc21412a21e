//! Lowers patterns. A lone name becomes a binding or a constant, as resolution decided, and `..`
//! stops being an element and becomes a position.

use base::HirId;
use hir::{BindingMode, Pat, PatKind, Res};
use syntax::ast;

use crate::owners::{Lowerer, mutability};

impl Lowerer<'_> {
    pub fn lower_pat(&mut self, pat: &ast::Pat) -> Pat {
        let id = match &pat.kind {
            ast::PatKind::Paren(inner) => return base::with_stack(|| self.lower_pat(inner)),
            ast::PatKind::Binding { name, .. } => self.focused_id(pat.span, name.span),
            _ => self.id(pat.span),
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
        let variable = *self.owner.variables.entry(first).or_insert(id);
        let mode = match mode {
            ast::BindingMode::Value(written) => BindingMode::Value(mutability(written)),
            ast::BindingMode::Ref(written) => BindingMode::Ref(mutability(written)),
        };
        let subpattern = subpattern.filter(|it| it.kind != ast::PatKind::Rest);
        let subpattern = subpattern.map(|it| Box::new(self.lower_pat(it)));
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
        let is_rest = |pat: &ast::Pat| pat.kind == ast::PatKind::Rest;
        let lowered = elements.iter().filter(|it| !is_rest(it)).map(|it| self.lower_pat(it));
        (lowered.collect(), elements.iter().position(is_rest))
    }

    fn lower_slice(&mut self, elements: &[ast::Pat]) -> PatKind {
        let (mut before, mut rest, mut after) = (Vec::new(), None, Vec::new());
        for element in elements {
            match &element.kind {
                ast::PatKind::Rest if rest.is_none() => {
                    rest = Some(Pat { id: self.id(element.span), kind: PatKind::Wild });
                }
                ast::PatKind::Binding { subpattern: Some(inner), .. }
                    if rest.is_none() && inner.kind == ast::PatKind::Rest =>
                {
                    rest = Some(self.lower_pat(element));
                }
                _ if rest.is_none() => before.push(self.lower_pat(element)),
                _ => after.push(self.lower_pat(element)),
            }
        }
        PatKind::Slice { before, rest: rest.map(Box::new), after }
    }
}
