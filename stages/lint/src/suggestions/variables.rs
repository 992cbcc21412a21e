//! Renames a variable that is never read, wherever it is named.
//!
//! ```text
//! let mut total = 0; total = 1;       =>      let mut _total = 0; _total = 1;
//! let Point { x } = point;            =>      let Point { x: _x } = point;
//! ```

use base::{DefId, Edit, HashMap, HashSet, HirId, Symbol};
use hir::editing::{Written, text_at};
use hir::{Body, Expr, ExprKind, QPath};
use query::Cx;
use types::thir::Binding;

pub struct Renamer<'a> {
    cx: &'a Cx,
    written: Written<'a>,
    uses: HashMap<HirId, Vec<&'a Expr>>,
    /// The body's variables and one-word paths. A variable that took such a name could hide it.
    names_in_use: HashSet<Symbol>,
}

impl<'a> Renamer<'a> {
    pub fn new(cx: &'a Cx, owner: DefId, body: &'a Body, variables: &[Binding]) -> Renamer<'a> {
        let mut uses: HashMap<HirId, Vec<&Expr>> = HashMap::default();
        let mut names_in_use: HashSet<Symbol> = variables.iter().map(|it| it.name).collect();
        body.value.walk(&mut |expr| {
            if let Some(variable) = expr.as_variable() {
                uses.entry(variable).or_default().push(expr);
            }
            if let ExprKind::Path(QPath::Resolved(None, path)) = &expr.kind
                && let [only] = &path.segments[..]
            {
                names_in_use.insert(only.name);
            }
        });
        Renamer { cx, written: Written::new(cx, owner, body), uses, names_in_use }
    }

    /// The edits that put `_` before the variable's name. `None` if not all of them can be made.
    pub fn with_underscore(&self, variable: HirId, name: Symbol) -> Option<Vec<Edit>> {
        let new_name = format!("_{name}");
        let declarations = self.written.declarations(variable);
        if declarations.is_empty() || self.names_in_use.contains(&Symbol::new(&new_name)) {
            return None;
        }

        let mut edits = Vec::new();
        for declaration in declarations {
            let old_name = self.written.name(declaration);
            if declaration.is_shorthand {
                let field = text_at(self.cx, old_name);
                edits.push(Edit::before(declaration.binding.id, format!("{field}: ")));
            }
            edits.push(Edit::replace(old_name, &new_name));
        }

        // It may still be assigned to. One side of `Point { x } = point` is a field's name too.
        for &used in self.uses.get(&variable).into_iter().flatten() {
            let assignment = self.written.parent(used)?;
            self.written.span(assignment)?;
            edits.push(Edit::replace(self.written.span(used)?, &new_name));
        }
        Some(edits)
    }
}
