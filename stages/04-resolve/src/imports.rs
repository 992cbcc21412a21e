//! Resolves `use` declarations, by trying them all until nothing changes.
//!
//! Imports can depend on each other in any order, so there is no right one to start with. Each
//! round settles those whose paths can be followed, and that may unblock others.
//!
//! ```text
//! use b::Deep;
//! use a::b;
//! mod a { pub mod b { pub struct Deep; } }
//!
//! round 1    b::Deep    no `b` is declared here, but an open import may bind one: not yet
//!            a::b       `a` is an item and has a module `b`, so `b` is now a name here
//! round 2    b::Deep    `b` is found, and has `Deep` as a type and as a value
//! round 3               nothing is settled, so the loop ends
//! ```
//!
//! One `use` can bring a type, a value and a macro of the same name, and each of the three settles
//! by itself. To find nothing settles it too: there is no macro `Deep`. Nothing that is missing is
//! reported here. When expansion is over, `import_checks` reports each import that found none of
//! the three.

use base::Span;
use hir::{Binding, Namespace, Res, Visibility};
use syntax::ast::{Ident, NodeId, UseTree, UseTreeKind};

use crate::collect::Site;
use crate::errors::imports as errors;
use crate::lookup::Asker;
use crate::modules::{ModuleId, Resolver, Source};
use crate::paths::{Arrival, PlainPath, Walk};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ImportId(usize);

/// One leaf of a `use` tree, with its whole path.
pub struct Import {
    pub id: NodeId,
    pub path: PlainPath,
    pub site: Site,
    pub kind: ImportKind,
    pub visibility: Visibility,
    pub span: Span,
    /// The namespaces in which it is not settled yet.
    pub open: Vec<Namespace>,
    /// What it found in the others.
    pub found: Vec<(Namespace, Binding)>,
    /// Whether some path has gone through it.
    pub is_used: std::cell::Cell<bool>,
}

#[derive(Clone, Copy)]
pub enum ImportKind {
    /// The name that it binds.
    Single(Ident),
    /// The module that it opens, once that is known.
    Glob(Option<ModuleId>),
}

impl std::ops::Index<ImportId> for Resolver<'_> {
    type Output = Import;

    fn index(&self, id: ImportId) -> &Import {
        &self.imports[id.0]
    }
}

impl std::ops::IndexMut<ImportId> for Resolver<'_> {
    fn index_mut(&mut self, id: ImportId) -> &mut Import {
        &mut self.imports[id.0]
    }
}

impl Resolver<'_> {
    pub fn import_ids(&self) -> impl Iterator<Item = ImportId> + use<> {
        (0..self.imports.len()).map(ImportId)
    }

    pub fn add_use(&mut self, tree: &UseTree, visibility: Visibility, site: Site) {
        let root = PlainPath { colons: None, names: Vec::new() };
        self.add_use_tree(tree, &root, visibility, site);
    }

    /// Flattens `a::{b, c::*}` into `a::b` and `a::c::*`.
    fn add_use_tree(
        &mut self,
        tree: &UseTree,
        outer: &PlainPath,
        visibility: Visibility,
        site: Site,
    ) {
        let mut path = outer.clone();
        if tree.prefix.is_global {
            path.colons = Some(tree.prefix.span);
        }
        path.names.extend(tree.prefix.segments.iter().map(|segment| segment.ident));

        let (kind, open) = match &tree.kind {
            UseTreeKind::Nested(trees) if !trees.is_empty() || path.names.is_empty() => {
                for tree in trees {
                    self.add_use_tree(tree, &path, visibility, site);
                }
                return;
            }
            // `use a::{}` binds nothing, and `a` must still exist.
            UseTreeKind::Nested(_) => {
                (ImportKind::Single(Ident::new("_", tree.span)), vec![Namespace::Type])
            }
            UseTreeKind::Glob if path.names.is_empty() && self.is_of_2015(tree.span) => {
                path = PlainPath::crate_root(tree.span);
                (ImportKind::Glob(None), vec![Namespace::Type])
            }
            UseTreeKind::Glob if path.names.is_empty() => {
                self.cx.emit(errors::glob_without_module(tree.span));
                return;
            }
            UseTreeKind::Glob => (ImportKind::Glob(None), vec![Namespace::Type]),
            UseTreeKind::Single { rename } => {
                let Some(single) = self.single_import(tree, &mut path, *rename) else { return };
                single
            }
        };
        self.add_import(Import {
            id: tree.id,
            path,
            site,
            kind,
            visibility,
            span: tree.span,
            open,
            found: Vec::new(),
            is_used: false.into(),
        });
    }

    /// Lists an import in its module, so that a lookup there knows what may still come.
    fn add_import(&mut self, import: Import) {
        let id = ImportId(self.imports.len());
        let module = &mut self[import.site.module];
        match import.kind {
            ImportKind::Single(name) => {
                module.single_imports.entry(name.name).or_default().push(id)
            }
            ImportKind::Glob(_) => module.globs.push(id),
        }
        self.imports.push(import);
        self.open_imports.push(id);
    }

    /// `a::{self}` imports `a`, and only as a module or a type.
    fn single_import(
        &self,
        tree: &UseTree,
        path: &mut PlainPath,
        rename: Option<Ident>,
    ) -> Option<(ImportKind, Vec<Namespace>)> {
        // In edition 2015, `::{self as root}` is the crate's root.
        if let [only] = path.names[..]
            && only.name == "self"
            && !tree.prefix.is_global
            && path.colons.is_some_and(|colons| self.is_of_2015(colons))
        {
            *path = PlainPath::crate_root(only.span);
        }

        let mut name = *path.names.last()?;
        let mut namespaces = Namespace::ALL.to_vec();
        if name.name == "self" && path.names.len() > 1 {
            if tree.prefix.segments.len() > 1 {
                self.cx.emit(errors::self_outside_braces(name));
            }
            path.names.pop();
            name.name = path.names.last()?.name;
            namespaces = vec![Namespace::Type];
        }

        let name = rename.unwrap_or(name);
        if matches!(name.name.as_str(), "self" | "super" | "crate" | "$crate") {
            self.cx.emit(errors::keyword_without_name(name));
            return None;
        }
        Some((ImportKind::Single(name), namespaces))
    }

    pub fn settle_imports(&mut self) {
        while self.try_open_imports(true) {}
    }

    /// One round. Says whether it settled anything. Unless it `can_wait`, a path that is missing is
    /// not missing for certain, so only one that arrives is settled.
    pub fn try_open_imports(&mut self, can_wait: bool) -> bool {
        let mut progress = false;
        for id in std::mem::take(&mut self.open_imports) {
            for ns in self[id].open.clone() {
                let is_settled = match self.walk_import(id, ns, can_wait) {
                    Walk::Arrived(arrival) => self.bind(id, ns, &arrival) || can_wait,
                    Walk::Stuck(_) => can_wait,
                    Walk::NotYet => false,
                };
                if is_settled {
                    self[id].open.retain(|&open| open != ns);
                    progress = true;
                }
            }
            if !self[id].open.is_empty() {
                self.open_imports.push(id);
            }
        }
        progress
    }

    pub fn walk_import(&mut self, id: ImportId, ns: Namespace, can_wait: bool) -> Walk {
        let Import { site, ref path, .. } = self[id];
        self.walk_path(&path.clone(), ns, Asker { import: Some(id), can_wait, ..Asker::at(site) })
    }

    /// Makes the import's name or glob usable, if the path led to something that it may import.
    fn bind(&mut self, id: ImportId, ns: Namespace, arrival: &Arrival) -> bool {
        let import = &self[id];
        let target = arrival.binding;
        let module = import.site.module;
        let is_complete = arrival.unresolved == 0 || target.res == Res::Error;
        if !is_complete || !target.visibility.allows(self[module].home) {
            return false;
        }

        match import.kind {
            ImportKind::Single(name) => {
                let visibility = import.visibility.narrower(target.visibility);
                self.define(module, name, ns, Binding { visibility, ..target }, Source::Import(id));
            }
            ImportKind::Glob(_) => {
                self[id].kind = ImportKind::Glob(self.module_behind(target.res));
                self.glob_index.forget_maps();
            }
        }
        self[id].found.push((ns, target));
        true
    }

    /// Whether a broken glob might have brought a name that cannot be found from `module`.
    pub fn sees_broken_glob(&self, module: ModuleId) -> bool {
        let scopes = self.lexical_scopes(module);
        let mut globs = scopes.iter().flat_map(|&scope| &self[scope].globs);
        globs.any(|&glob| matches!(self[glob].kind, ImportKind::Glob(None)))
    }
}
