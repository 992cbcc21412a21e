//! Resolves `use` declarations, by trying them all until nothing changes.
//!
//! ```text
//! use b::Deep;        // round 1: waits for `b`       round 2: done
//! use a::b;           // round 1: done
//! ```
//!
//! Imports can depend on each other in any order, so there is no right one to start with. Each
//! round settles those whose paths can be followed, and that may unblock others. One `use` can
//! bring a type, a value and a macro of the same name, and each of the three settles by itself.

use base::{Diagnostic, Span};
use hir::{Binding, DefKind, Namespace, Res, Visibility};
use syntax::ast::{Ident, NodeId, UseTree, UseTreeKind};

use crate::collect::Site;
use crate::errors;
use crate::lookup::Asker;
use crate::modules::{ModuleId, Resolver, Source};
use crate::paths::{Arrival, PlainPath, Stuck, Walk};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ImportId(usize);

/// One leaf of a `use` tree, with its whole path.
pub struct Import {
    id: NodeId,
    path: PlainPath,
    pub site: Site,
    pub kind: ImportKind,
    pub visibility: Visibility,
    span: Span,
    /// The namespaces in which it is not settled yet.
    pub open: Vec<Namespace>,
    /// What it found in the others.
    found: Vec<(Namespace, Binding)>,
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

impl Resolver<'_> {
    pub fn add_use(&mut self, tree: &UseTree, visibility: Visibility, site: Site) {
        let root = PlainPath { is_global: false, names: Vec::new() };
        self.add_use_tree(tree, &root, visibility, site);
    }

    /// Whether a trait's import is needed for a method call is known only after type checking.
    pub fn record_unnamed_imports(&mut self) {
        let is_unnamed = |it: &&Import| !it.is_used.get() && it.visibility != Visibility::Public;
        let unnamed = self.imports.iter().filter(is_unnamed).filter_map(|import| {
            let traits = match import.kind {
                ImportKind::Single(_) => {
                    import.found.iter().filter_map(|(_, binding)| binding.res.as_trait()).collect()
                }
                // What a glob of globs passes on has not been kept track of.
                ImportKind::Glob(source) => {
                    let source = Some(&self[source?]).filter(|source| source.globs.is_empty())?;
                    source.names.values().filter_map(|it| it.binding.res.as_trait()).collect()
                }
            };
            Some((import.span, traits))
        });
        self.out.unnamed_imports = unnamed.collect();
    }

    /// Flattens `a::{b, c::*}` into `a::b` and `a::c::*`.
    fn add_use_tree(&mut self, tree: &UseTree, outer: &PlainPath, vis: Visibility, site: Site) {
        let mut path = outer.clone();
        path.is_global |= tree.prefix.is_global;
        path.names.extend(tree.prefix.segments.iter().map(|segment| segment.ident));
        let (kind, open) = match &tree.kind {
            UseTreeKind::Nested(trees) if !trees.is_empty() || path.names.is_empty() => {
                return trees.iter().for_each(|tree| self.add_use_tree(tree, &path, vis, site));
            }
            // `use a::{}` binds nothing, and `a` must still exist.
            UseTreeKind::Nested(_) => {
                (ImportKind::Single(Ident::new("_", tree.span)), vec![Namespace::Type])
            }
            UseTreeKind::Glob if path.names.is_empty() => {
                return self.cx.emit(
                    Diagnostic::coded("E0432", tree.span, "`*` needs a module").leaving_a_gap(),
                );
            }
            UseTreeKind::Glob => (ImportKind::Glob(None), vec![Namespace::Type]),
            UseTreeKind::Single { rename } => match self.single_import(tree, &mut path, *rename) {
                Some(single) => single,
                None => return,
            },
        };
        let id = ImportId(self.imports.len());
        let module = &mut self[site.module];
        match kind {
            ImportKind::Single(name) => {
                module.single_imports.entry(name.name).or_default().push(id)
            }
            ImportKind::Glob(_) => module.globs.push(id),
        }
        let (span, found) = (tree.span, Vec::new());
        self.imports.push(Import {
            is_used: false.into(),
            id: tree.id,
            path,
            site,
            kind,
            visibility: vis,
            span,
            open,
            found,
        });
        self.open_imports.push(id);
    }

    /// `a::{self}` imports `a`, and only as a module or a type.
    fn single_import(
        &self,
        tree: &UseTree,
        path: &mut PlainPath,
        rename: Option<Ident>,
    ) -> Option<(ImportKind, Vec<Namespace>)> {
        let mut name = *path.names.last()?;
        let mut namespaces = Namespace::ALL.to_vec();
        if name.name == "self" && path.names.len() > 1 {
            if tree.prefix.segments.len() > 1 {
                let message = "a path can end in `self` only inside braces";
                self.cx.emit(Diagnostic::coded("E0429", name.span, message));
            }
            path.names.pop();
            name.name = path.names.last()?.name;
            namespaces = vec![Namespace::Type];
        }
        let name = rename.unwrap_or(name);
        if matches!(name.name.as_str(), "self" | "super" | "crate" | "$crate") {
            let error =
                Diagnostic::error(name.span, format!("`{name}` needs a name to be imported"));
            self.cx.emit(error.help(format!("write `{name} as name`")));
            return None;
        }
        Some((ImportKind::Single(name), namespaces))
    }

    pub fn settle_imports(&mut self) {
        while self.try_open_imports(true) {}
    }

    /// One round. Says whether it settled anything.
    fn try_open_imports(&mut self, can_wait: bool) -> bool {
        let mut progress = false;
        for id in std::mem::take(&mut self.open_imports) {
            for ns in self[id].open.clone() {
                let is_settled = match self.walk_import(id, ns, can_wait) {
                    Walk::Arrived(arrival) => self.bind(id, ns, &arrival) || can_wait,
                    Walk::Stuck(_) => can_wait,
                    Walk::NotYet => false,
                };
                if is_settled {
                    self.imports[id.0].open.retain(|&open| open != ns);
                    progress = true;
                }
            }
            if !self[id].open.is_empty() {
                self.open_imports.push(id);
            }
        }
        progress
    }

    fn walk_import(&mut self, id: ImportId, ns: Namespace, can_wait: bool) -> Walk {
        let Import { site, ref path, .. } = self[id];
        self.walk_path(&path.clone(), ns, Asker { import: Some(id), can_wait, ..Asker::at(site) })
    }

    /// Makes the import's name or glob usable, if the path led to something that it may import.
    fn bind(&mut self, id: ImportId, ns: Namespace, arrival: &Arrival) -> bool {
        let (import, target) = (&self[id], arrival.binding);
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
                self.imports[id.0].kind = ImportKind::Glob(self.module_behind(target.res));
            }
        }
        self.imports[id.0].found.push((ns, target));
        true
    }

    /// Runs when expansion is over. Imports that still wait are waiting for each other, so we
    /// let them look without waiting. Then each is checked against the finished graph.
    pub fn finish_imports(&mut self) {
        self.settle_imports();
        while self.try_open_imports(false) {
            self.settle_imports();
        }
        for id in (0..self.imports.len()).map(ImportId) {
            self.imports[id.0].open.clear();
            match self[id].found.is_empty() {
                true => self.report_failure(id),
                false => self.check_import(id),
            }
            let meanings = self[id].found.iter().map(|(_, binding)| binding.res).collect();
            self.out.imports.insert(self[id].id, meanings);
        }
    }

    fn check_import(&mut self, id: ImportId) {
        let (path, span, found) = (self[id].path.clone(), self[id].span, self[id].found.clone());
        let last = *path.names.last().expect("an import has a path");
        for (position, &(ns, binding)) in found.iter().enumerate() {
            let objection = match self.walk_import(id, ns, false) {
                Walk::Arrived(now) if now.binding.res == binding.res => {
                    if position == 0 {
                        self.explain_start(span, path.names[0], now.start);
                    }
                    now.objection.or_else(|| self.doubt_about(&path, ns, self[id].site, Some(id)))
                }
                Walk::Arrived(now) if now.binding.res == Res::Error => None,
                _ => Some(errors::changed_meaning(path.names[0])),
            };
            if let Some(error) = objection.or_else(|| self.cannot_import(id, binding.res)) {
                return self.cx.emit(error);
            }
        }
        let wanted = self[id].visibility;
        let is_enough = |(_, found): &(_, Binding)| wanted.narrower(found.visibility) == wanted;
        if matches!(self[id].kind, ImportKind::Single(_)) && !found.iter().any(is_enough) {
            let message = format!("`{last}` is too private to be re-exported like this");
            let is_crate = |def| self.extern_prelude.values().any(|&krate| krate == def);
            let error = match found[0] {
                (_, Binding { res: Res::Def(DefKind::Module, def), .. }) if is_crate(def) => {
                    Diagnostic::lint("pub_use_of_private_extern_crate", span, message)
                }
                (Namespace::Type, _) => Diagnostic::coded("E0365", span, message),
                _ => Diagnostic::coded("E0364", span, message),
            };
            self.cx.emit(error.note("an import cannot be more visible than what it imports"));
        }
    }

    fn cannot_import(&self, id: ImportId, res: Res<NodeId>) -> Option<Diagnostic> {
        let Import { kind, span, ref path, .. } = self[id];
        match (kind, res) {
            (_, Res::Def(DefKind::AssocFn | DefKind::AssocConst | DefKind::AssocTy, _)) => {
                Some(Diagnostic::coded("E0658", span, "a member of a trait cannot be imported"))
            }
            (ImportKind::Single(_), _)
            | (_, Res::Def(DefKind::Module | DefKind::Enum, _) | Res::Error) => None,
            (ImportKind::Glob(_), _) => {
                let message = format!("`{path}` is no module or enum, so `*` cannot open it");
                Some(Diagnostic::coded("E0432", span, message).leaving_a_gap())
            }
        }
    }

    /// Reports an import that found nothing, and binds its name to an error so that the uses of
    /// that name are not reported too.
    fn report_failure(&mut self, id: ImportId) {
        let walks = Namespace::ALL.map(|ns| self.walk_import(id, ns, false));
        let Import { span, site, kind, ref path, .. } = self[id];
        let path = path.clone();
        let arrival = walks.iter().find_map(|walk| match walk {
            Walk::Arrived(arrival) => Some(arrival),
            Walk::Stuck(_) | Walk::NotYet => None,
        });
        let stuck = match (arrival, &walks[0]) {
            (Some(arrival), _) if arrival.unresolved > 0 => {
                let position = path.names.len() - arrival.unresolved;
                let inside = self.module_behind(arrival.binding.res);
                inside.map(|_| Stuck { name: path.names[position], is_last: true, inside })
            }
            (None, Walk::Stuck(stuck)) => Some(*stuck),
            _ => None,
        };
        // Rust has another code for a path that breaks before it reaches its last module.
        let steps_after_module = if matches!(kind, ImportKind::Single(_)) { 2 } else { 1 };
        let on_the_way = &path.names[..path.names.len().saturating_sub(steps_after_module)];
        let breaks_early = stuck.is_some_and(|stuck| on_the_way.contains(&stuck.name));
        let unresolved = |at| {
            let error = Diagnostic::error(at, format!("cannot import `{path}`"));
            if breaks_early {
                error.with_code("E0433")
            } else {
                error.with_code("E0432").leaving_a_gap()
            }
        };
        let error = match (stuck, arrival) {
            (Some(stuck), _) => {
                let at = if stuck.is_last { span } else { stuck.name.span };
                let error = unresolved(at).here(self.not_found_label(stuck));
                Some(self.add_hints(error, stuck, &Namespace::ALL, site.module, &[]))
            }
            (_, Some(arrival)) if arrival.binding.res == Res::Error => None,
            (_, Some(arrival)) if arrival.objection.is_some() => arrival.objection.clone(),
            _ => {
                Some(unresolved(span).note("an import's path goes through modules and enums only"))
            }
        };
        if let Some(error) = error {
            self.cx.emit(error);
        }
        if let ImportKind::Single(name) = kind {
            for ns in Namespace::ALL {
                self.define(site.module, name, ns, Binding::public(Res::Error), Source::Import(id));
            }
        }
    }

    /// Whether a broken glob might have brought a name that cannot be found from `module`.
    pub fn sees_broken_glob(&self, module: ModuleId) -> bool {
        let scopes = self.lexical_scopes(module);
        let mut globs = scopes.iter().flat_map(|&scope| &self[scope].globs);
        globs.any(|&glob| matches!(self[glob].kind, ImportKind::Glob(None)))
    }
}
