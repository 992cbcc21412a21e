//! Refuses an import that starts with the name of a variable or of a generic parameter.
//!
//! ```text
//! fn f<T>() { use T::Item; }
//! ```
//!
//! Imports were resolved before those names were known, and went past them. A reader would not.

use hir::Namespace;
use syntax::ast::{UseTree, UseTreeKind};

use super::Late;
use super::ribs::Rib;
use crate::errors::imports as errors;

impl Late<'_, '_> {
    pub(super) fn check_import_start(&self, tree: &UseTree) {
        if tree.prefix.is_global {
            return;
        }
        let Some(first) = tree.prefix.segments.first() else {
            // In `use {a, b};` each part starts a path of its own.
            if let UseTreeKind::Nested(trees) = &tree.kind {
                for tree in trees {
                    self.check_import_start(tree);
                }
            }
            return;
        };
        let name = first.ident;
        if name.name == "self" || self.resolver.is_of_2015(name.span) {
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
            match self.search_name(name, ns).map(|hit| hit.rib) {
                Some(Rib::Variable(..)) => self.emit(errors::starts_with_variable(name)),
                Some(Rib::Param(..)) => self.emit(errors::starts_with_parameter(name)),
                _ => {}
            }
        }
    }
}
