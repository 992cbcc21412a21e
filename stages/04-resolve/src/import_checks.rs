//! Checks each import against the finished graph, and reports those that are wrong.
//!
//! While the graph grows, an import takes the first meaning that it can find, and keeps quiet if
//! there is none. Only when every macro is expanded can we tell that the meaning was the right
//! one, or that a name is missing for good.

use base::{DefId, Diagnostic};
use hir::{Binding, DefKind, Namespace, Res, Visibility};
use syntax::ast::NodeId;

use crate::errors;
use crate::imports::{Import, ImportId, ImportKind};
use crate::modules::{Resolver, Source};
use crate::paths::{Arrival, Stuck, Walk};

impl Resolver<'_> {
    /// Runs when expansion is over.
    pub fn finish_imports(&mut self) {
        // Imports that still wait are waiting for each other, so we let them look without waiting.
        self.settle_imports();
        while self.try_open_imports(false) {
            self.settle_imports();
        }

        for id in self.import_ids() {
            self[id].open.clear();
            if self[id].found.is_empty() {
                self.report_failure(id);
            } else if let Err(error) = self.check_import(id) {
                self.cx.emit(error);
            }
            let meanings = self[id].found.iter().map(|(_, binding)| binding.res).collect();
            self.out.imports.insert(self[id].id, meanings);
        }
    }

    fn check_import(&mut self, id: ImportId) -> Result<(), Diagnostic> {
        for (ns, binding) in self[id].found.clone() {
            self.check_meaning_has_held(id, ns, binding.res)?;
            self.check_importable(id, binding.res)?;
        }
        self.check_visible_enough(id)
    }

    /// The path must still lead to `res`, and by a way that is not private or ambiguous.
    fn check_meaning_has_held(
        &mut self,
        id: ImportId,
        ns: Namespace,
        res: Res<NodeId>,
    ) -> Result<(), Diagnostic> {
        let path = self[id].path.clone();
        let now = match self.walk_import(id, ns, false) {
            Walk::Arrived(now) if now.binding.res == res => now,
            Walk::Arrived(now) if now.binding.res == Res::Error => return Ok(()),
            Walk::Arrived(_) | Walk::Stuck(_) | Walk::NotYet => {
                return Err(errors::changed_meaning(path.names[0]));
            }
        };

        // One reason will do, however many namespaces the import has found something in.
        let (first_namespace, _) = self[id].found[0];
        if ns == first_namespace {
            self.explain_start(self[id].span, path.names[0], now.start);
        }
        let doubt = || self.doubt_about(&path, ns, self[id].site, Some(id));
        now.objection.or_else(doubt).map_or(Ok(()), Err)
    }

    /// A trait's members cannot be imported, and a glob opens only a module or an enum.
    fn check_importable(&self, id: ImportId, res: Res<NodeId>) -> Result<(), Diagnostic> {
        let Import { kind, span, ref path, .. } = self[id];
        if let Res::Def(DefKind::AssocFn | DefKind::AssocConst | DefKind::AssocTy, _) = res {
            return Err(errors::imports::member_of_trait(span));
        }
        let can_be_opened =
            matches!(res, Res::Def(DefKind::Module | DefKind::Enum, _) | Res::Error);
        if matches!(kind, ImportKind::Glob(_)) && !can_be_opened {
            return Err(errors::imports::glob_of_non_module(span, path));
        }
        Ok(())
    }

    /// Of the things that a `pub use` names, one at least must be `pub`. A glob passes on what it can.
    fn check_visible_enough(&self, id: ImportId) -> Result<(), Diagnostic> {
        let Import { kind, span, visibility, ref path, ref found, .. } = self[id];
        let is_enough =
            |(_, target): &(_, Binding)| visibility.narrower(target.visibility) == visibility;
        if matches!(kind, ImportKind::Glob(_)) || found.iter().any(is_enough) {
            return Ok(());
        }

        let name = *path.names.last().expect("an import has a path");
        let (ns, target) = found[0];
        let is_target = |&krate: &DefId| target.res == Res::Def(DefKind::Module, krate);
        if self.extern_prelude.values().any(is_target) {
            return Err(errors::imports::too_private_crate(span, name));
        }
        Err(errors::imports::too_private(span, name, ns))
    }

    /// Reports an import that found nothing, and binds its name to an error so that the uses of
    /// that name are not reported too.
    fn report_failure(&mut self, id: ImportId) {
        if let Some(error) = self.why_it_failed(id) {
            self.cx.emit(error);
        }
        let Import { site, kind, .. } = self[id];
        if let ImportKind::Single(name) = kind {
            for ns in Namespace::ALL {
                self.define(site.module, name, ns, Binding::public(Res::Error), Source::Import(id));
            }
        }
    }

    /// `None` if the path goes through another import that failed, or an item that did not parse.
    fn why_it_failed(&mut self, id: ImportId) -> Option<Diagnostic> {
        let walks = Namespace::ALL.map(|ns| self.walk_import(id, ns, false));
        let arrival = walks.iter().find_map(Walk::arrival);
        let stuck = match (arrival, &walks[0]) {
            (Some(arrival), _) => self.missing_member(id, arrival),
            (None, Walk::Stuck(stuck)) => Some(*stuck),
            (None, Walk::Arrived(_) | Walk::NotYet) => None,
        };
        if let Some(stuck) = stuck {
            let is_lost = self.lost_names.contains(&stuck.name.name);
            return (!is_lost).then(|| self.missing_name(id, stuck));
        }

        let is_lost =
            self[id].path.names.last().is_some_and(|it| self.lost_names.contains(&it.name));
        if is_lost || arrival.is_some_and(|arrival| arrival.binding.res == Res::Error) {
            return None;
        }
        let objection = arrival.and_then(|arrival| arrival.objection.clone());
        objection.or_else(|| Some(errors::imports::through_a_type(self[id].span, &self[id].path)))
    }

    /// A walk stops at `E` in `E::Nope`, and leaves the rest to types. An import cannot wait for those.
    fn missing_member(&mut self, id: ImportId, arrival: &Arrival) -> Option<Stuck> {
        let names = &self[id].path.names;
        let name = *names.get(names.len() - arrival.unresolved)?;
        let module = self.module_behind(arrival.binding.res)?;
        Some(Stuck { name, is_last: true, inside: Some(module) })
    }

    fn missing_name(&mut self, id: ImportId, stuck: Stuck) -> Diagnostic {
        let Import { span, site, kind, ref path, .. } = self[id];
        let at = if stuck.is_last { span } else { stuck.name.span };

        // In both `a::b::C` and `a::b::*`, the last module is `b`, and only `a` is on the way to it.
        let from_last_module = if matches!(kind, ImportKind::Single(_)) { 2 } else { 1 };
        let on_the_way = &path.names[..path.names.len().saturating_sub(from_last_module)];
        let error = if on_the_way.contains(&stuck.name) {
            errors::imports::broken_on_the_way(at, path)
        } else {
            errors::imports::not_found(at, path)
        };
        let start = path.names[0].span;
        let error = error.here(self.not_found_label(stuck));

        // An import whose first name is missing needs a longer path, and not another import.
        let elsewhere = self.correct_path(&error, stuck, start, &Namespace::ALL, site.module);
        if stuck.inside.is_none()
            && elsewhere.is_some()
            && self.standard_crate(stuck.name.name).is_none()
        {
            return error.fixes(elsewhere);
        }
        self.add_hints(error, stuck, &Namespace::ALL, site.module, &[]).fixes(elsewhere)
    }

    /// Lists the imports that no path goes through, for the lint `unused_imports`. Whether one is
    /// needed for a method call is known only after type checking.
    pub fn record_unnamed_imports(&mut self) {
        for id in self.import_ids() {
            let import = &self[id];
            if import.is_used.get() || import.visibility == Visibility::Public {
                continue;
            }
            if let Some(traits) = self.traits_brought_by(import) {
                self.out.unnamed_imports.push((import.span, traits));
            }
        }
    }

    /// `None` if that is not known: what a glob of globs passes on has not been kept track of.
    fn traits_brought_by(&self, import: &Import) -> Option<Vec<DefId>> {
        match import.kind {
            ImportKind::Single(_) => Some(
                import.found.iter().filter_map(|(_, binding)| binding.res.as_trait()).collect(),
            ),
            ImportKind::Glob(Some(source)) if self[source].globs.is_empty() => {
                let named = self[source].names.values().map(|entry| &entry.binding);
                let bindings = named.chain(&self[source].unnamed);
                Some(bindings.filter_map(|binding| binding.res.as_trait()).collect())
            }
            ImportKind::Glob(_) => None,
        }
    }
}
