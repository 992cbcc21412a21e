//! Says where a missing name was looked for, and guesses at what was meant.

use std::collections::VecDeque;

use base::{DefId, Diagnostic, Edit, HashSet, Suggestion, Symbol, near_names};
use hir::editing::add_import;
use hir::{DefKind, Namespace, Res};

use crate::lookup::Found;
use crate::modules::{ModuleId, Resolver};
use crate::paths::Stuck;
use crate::standard_crates::written_path;

impl Resolver<'_> {
    /// "in this scope" or "in `a::b`".
    pub fn place_searched(&self, stuck: Stuck) -> String {
        match stuck.inside.and_then(|module| self[module].def) {
            Some((kind, def)) => format!("in the {} `{}`", kind.describe(), written_path(def)),
            None => "in this scope".to_owned(),
        }
    }

    pub fn not_found_label(&self, stuck: Stuck) -> String {
        match stuck.name.name.as_str() {
            "super" => "there is no parent module for this `super` to name".to_owned(),
            name => format!("there is no `{name}` {}", self.place_searched(stuck)),
        }
    }

    /// Adds guesses at what was meant by a name that is missing from `namespaces`. `nearby` are
    /// the names in scope that no module holds.
    pub fn add_hints(
        &mut self,
        mut error: Diagnostic,
        stuck: Stuck,
        namespaces: &[Namespace],
        from: ModuleId,
        nearby: &[Symbol],
    ) -> Diagnostic {
        let namespaces = if stuck.is_last { namespaces } else { &[Namespace::Type] };
        let name = stuck.name.name;

        // The name may be right, and only not in scope.
        if stuck.inside.is_none() {
            if !stuck.is_last && self.standard_crate(name).is_some() {
                return error.help(format!("add `extern crate {name};` to the crate's root"));
            }
            if let Some(path) = self.path_to_import(name, namespaces, from) {
                return error.fix(self.import(&path, from));
            }
        }

        // Any letter is one slip away from any other.
        let candidates = self.names_at_hand(stuck, namespaces, from, nearby);
        let near = near_names(name.as_str(), candidates.iter().map(|other| other.as_str()));
        if let Some(near) = near.first()
            && name.as_str().len() > 1
        {
            let edit = Edit::replace(stuck.name.span, *near);
            error = error.fix(Suggestion::likely(format!("did you mean `{near}`?"), [edit]));
        }

        let searched = stuck.inside.map(|module| self[module].home.krate());
        if searched == Some(DefId::library()) && !self.cx.is_local(DefId::library()) {
            error = error.note("cutaway's `std` is smaller than Rust's, and may not have this");
        }
        error
    }

    /// Adds `use path;` to the `mod` that `from` is, or is in.
    fn import(&self, path: &str, from: ModuleId) -> Suggestion {
        let home = self.module_of_def[&self[from].home];
        let edit = self[home].first_item.and_then(|item| add_import(self.cx, item, path));
        Suggestion::likely(format!("it can be imported with `use {path};`"), edit)
    }

    /// The names that could have been written in place of the missing one.
    fn names_at_hand(
        &mut self,
        stuck: Stuck,
        namespaces: &[Namespace],
        from: ModuleId,
        nearby: &[Symbol],
    ) -> Vec<Symbol> {
        let mut names = Vec::new();
        let mut modules = Vec::from_iter(stuck.inside);
        if stuck.inside.is_none() {
            names.extend(nearby);
            modules.extend(self.lexical_scopes(from));
            modules.extend(self.preludes(namespaces[0]));
            if namespaces.contains(&Namespace::Type) {
                names.extend(self.extern_prelude.keys());
            }
        }

        for (name, ns, found) in modules.into_iter().flat_map(|module| self.contents(module)) {
            if namespaces.contains(&ns) && found.binding.visibility.allows(self[from].home) {
                names.push(name);
            }
        }
        names
    }

    /// The shortest path by which `from` could import `name`: a breadth-first search of all the
    /// modules that it can see.
    fn path_to_import(
        &mut self,
        name: Symbol,
        namespaces: &[Namespace],
        from: ModuleId,
    ) -> Option<String> {
        let home = self[from].home;
        let mut queue = VecDeque::from([(ModuleId::ROOT, "crate".to_owned())]);
        for (crate_name, krate) in self.extern_prelude.clone() {
            queue.push_back((self.module(DefKind::Module, krate), crate_name.to_string()));
        }

        // Re-exports can lead in circles.
        let mut seen = HashSet::default();
        while let Some((module, path)) = queue.pop_front() {
            if !seen.insert(module) {
                continue;
            }
            for (child, ns, Found { binding, .. }) in self.contents(module) {
                let is_usable = binding.visibility.allows(home) && !binding.is_unstable;
                if !is_usable || binding.res == Res::Error {
                    continue;
                }
                if child == name && namespaces.contains(&ns) {
                    return Some(format!("{path}::{name}"));
                }
                if let Res::Def(kind @ (DefKind::Module | DefKind::Enum), def) = binding.res {
                    queue.push_back((self.module(kind, def), format!("{path}::{child}")));
                }
            }
        }
        None
    }
}
