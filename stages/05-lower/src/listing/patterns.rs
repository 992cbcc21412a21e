//! Prints patterns.

use base::{Class, Printer, Symbol};
use hir::{BindingMode, Expr, Pat, PatKind};

use super::Lister;
use super::types::{mutable, word};

impl Lister<'_> {
    pub(super) fn pat(&self, out: &mut Printer, pat: &Pat) {
        out.at(pat.id, |out| match &pat.kind {
            PatKind::Wild => word(out, Class::Plain, "_"),
            PatKind::Binding { name, mode, subpattern, .. } => {
                self.binding(out, *name, *mode, subpattern.as_deref())
            }
            PatKind::Value(value) => self.expr(out, value),
            PatKind::Range { start, end, inclusive } => {
                self.range(out, start.as_deref(), end.as_deref(), *inclusive)
            }
            PatKind::Tuple { elements, rest } => {
                self.elements(out.plain("("), elements, *rest);
                out.plain(if elements.len() == 1 && rest.is_none() { ",)" } else { ")" });
            }
            PatKind::TupleStruct { path, elements, rest } => {
                self.qpath(out, path, "::");
                self.elements(out.plain("("), elements, *rest);
                out.plain(")");
            }
            PatKind::Struct { path, fields, has_rest } => {
                self.qpath(out, path, "::");
                self.field_pats(out, fields, *has_rest);
            }
            PatKind::Slice { before, rest, after } => {
                self.slice(out, before, rest.as_deref(), after)
            }
            PatKind::Ref(mutability, inner) => {
                self.tight_pat(mutable(out.plain("&"), *mutability), inner)
            }
            PatKind::Or(alternatives) => {
                out.separated(" | ", alternatives, |out, pat| self.pat(out, pat));
            }
            PatKind::Error => word(out, Class::Comment, "{error}"),
        });
    }

    fn binding(
        &self,
        out: &mut Printer,
        name: Symbol,
        mode: BindingMode,
        subpattern: Option<&Pat>,
    ) {
        match mode {
            BindingMode::Value(mutability) => mutable(out, mutability).name(name),
            BindingMode::Ref(mutability) => mutable(out.keyword("ref "), mutability).name(name),
        };
        if let Some(inner) = subpattern {
            self.tight_pat(out.plain(" @ "), inner);
        }
    }

    fn range(&self, out: &mut Printer, start: Option<&Expr>, end: Option<&Expr>, inclusive: bool) {
        if let Some(start) = start {
            self.expr(out, start);
        }
        out.plain(if inclusive { "..=" } else { ".." });
        if let Some(end) = end {
            self.expr(out, end);
        }
    }

    fn field_pats(&self, out: &mut Printer, fields: &[hir::FieldPat], has_rest: bool) {
        out.plain(" { ").separated(", ", fields, |out, field| {
            self.pat(out.name(field.name).plain(": "), &field.pat)
        });
        if has_rest {
            if !fields.is_empty() {
                out.plain(", ");
            }
            word(out, Class::Plain, "..");
        }
        out.plain(" }");
    }

    /// A pattern after `&` or `@`.
    fn tight_pat(&self, out: &mut Printer, pat: &Pat) {
        if let PatKind::Or(_) = pat.kind {
            self.pat(out.plain("("), pat);
            out.plain(")");
        } else {
            self.pat(out, pat);
        }
    }

    /// With `..` put back after `rest` of them.
    fn elements(&self, out: &mut Printer, elements: &[Pat], rest: Option<usize>) {
        let mut entries: Vec<_> = elements.iter().map(Some).collect();
        if let Some(position) = rest {
            entries.insert(position, None);
        }
        out.separated(", ", entries, |out, entry| match entry {
            Some(pat) => self.pat(out, pat),
            None => word(out, Class::Plain, ".."),
        });
    }

    fn slice(&self, out: &mut Printer, before: &[Pat], rest: Option<&Pat>, after: &[Pat]) {
        let entries = before.iter().chain(rest).chain(after);
        out.plain("[").separated(", ", entries, |out, pat| match rest {
            Some(rest) if rest.id == pat.id && pat.kind == PatKind::Wild => {
                word(out, Class::Plain, "..")
            }
            Some(rest) if rest.id == pat.id => {
                self.pat(out, pat);
                out.plain(" @ ..");
            }
            _ => self.pat(out, pat),
        });
        out.plain("]");
    }
}
