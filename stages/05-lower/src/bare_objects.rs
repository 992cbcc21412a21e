//! Supplies the `dyn` that editions 2015 and 2018 let a program leave out.
//!
//! ```text
//! Box<Error>              =>     Box<dyn Error>
//! Any::is::<u8>(value)    =>     <dyn Any>::is::<u8>(value)       the trait has no member `is`
//! ```
//!
//! The parser has done so for `Error + Send`. A lone path must wait for name resolution, which
//! tells a trait from a type.

use base::{DefId, Edition, Span};
use hir::{QPath, TyKind};
use syntax::ast;

use crate::owners::Lowerer;

impl Lowerer<'_> {
    /// Whether a path that stands for a type names a trait, in an edition that allows that.
    pub fn is_bare_object(&self, path: &ast::Path) -> bool {
        self.names.paths[&path.id].unresolved == 0 && self.starts_with_bare_object(path)
    }

    pub fn lower_bare_object(&mut self, path: &ast::Path) -> TyKind {
        let (id, span) = (path.id, path.span);
        let bound =
            ast::TraitBound { id, binder: Vec::new(), is_maybe: false, path: path.clone(), span };
        let (bound_lifetimes, path) = self.lower_bound_path(&bound);
        self.object_of(path, bound_lifetimes, span)
    }

    /// The type that `start` names, in which the rest of the path `whole` is to be looked up.
    pub fn type_before_member(&mut self, start: QPath, whole: &ast::Path, span: Span) -> TyKind {
        match start {
            QPath::Resolved(None, path) if self.starts_with_bare_object(whole) => {
                self.object_of(path, Vec::new(), span)
            }
            start => TyKind::Path(start),
        }
    }

    fn starts_with_bare_object(&self, path: &ast::Path) -> bool {
        self.edition_at(path.span) < Edition::E2021
            && self.names.paths[&path.id].res.as_trait().is_some()
    }

    fn object_of(&mut self, path: hir::Path, bound_lifetimes: Vec<DefId>, span: Span) -> TyKind {
        let id = self.id(span);
        self.cx.journal().applied(id, || {
            let year = self.edition_at(span).year();
            format!(
                "`{}` is a trait, which as a type gets a `dyn` in edition {year}",
                self.quote(span)
            )
        });
        TyKind::Dyn(vec![hir::Bound::Trait(hir::TraitBound { id, bound_lifetimes, path })])
    }
}
