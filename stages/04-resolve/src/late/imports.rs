//! Refuses an import that starts with the name of a variable or of a generic parameter.
//!
//! ```text
//! fn f<T>() { use T::Item; }
//! ```
//!
//! Imports were resolved before those names were known, and went past them. A reader would not.

use base::Diagnostic;
use hir::Namespace;
use syntax::ast::{UseTree, UseTreeKind};

use super::Late;
use super::ribs::Rib;

impl Late<'_, '_> {
    pub(super) fn check_import_start(&self, tree: &UseTree) {
        let Some(first) = tree.prefix.segments.first() else {
            if let UseTreeKind::Nested(trees) = &tree.kind
                && !tree.prefix.is_global
            {
                for tree in trees {
                    self.check_import_start(tree);
                }
            }
            return;
        };
        let name = first.ident;
        if tree.prefix.is_global || name.name == "self" {
            return;
        }

        let is_whole_path =
            tree.prefix.segments.len() == 1 && matches!(tree.kind, UseTreeKind::Single { .. });
        let namespaces = if is_whole_path {
            &[Namespace::Type, Namespace::Value][..]
        } else {
            &[Namespace::Type]
        };
        for &ns in namespaces {
            let what = match self.search_name(name, ns).map(|hit| hit.rib) {
                Some(Rib::Variable(..)) => "variable",
                Some(Rib::Param(..)) => "generic parameter",
                _ => continue,
            };
            let message = format!("`{name}` is a {what} here, which an import cannot name");
            self.emit(Diagnostic::error(name.span, message));
        }
    }
}
