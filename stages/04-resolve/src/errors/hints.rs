//! Says where a missing name was looked for, and guesses at what was meant.

use std::collections::VecDeque;

use base::{DefId, Diagnostic, Edit, HashSet, Span, Suggestion, Symbol};
use hir::editing::add_import;
use hir::{DefKind, Namespace, Res};

use super::help;
use crate::imports::{ImportId, ImportKind};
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
            let paths = self.paths_to_import(name, namespaces, from);
            if !paths.is_empty() {
                return error.fixes(paths.iter().map(|path| self.import(path, from)));
            }
        }

        if self.may_be_an_arm_instruction(stuck, from) {
            let what = format!("`{name}`, if Rust's `std::arch::aarch64` has it");
            return Diagnostic::unsupported(stuck.name.span, what);
        }

        // Any letter is one slip away from any other.
        let candidates = self.names_at_hand(stuck, namespaces, from, nearby);
        if name.as_str().len() > 1 {
            let others = candidates.iter().map(|other| other.as_str());
            if let Some(fix) = Suggestion::respelling(name.as_str(), stuck.name.span, others) {
                return error.fix(fix);
            }
        }

        let searched = stuck.inside.map(|module| self[module].home.krate());
        if searched == Some(DefId::library()) && !self.cx.is_local(DefId::library()) {
            error = error.note("cutaway's `std` is smaller than Rust's, and may not have this");
        }
        error
    }

    /// The library has only the commonest of those, and one is a slip away from many others.
    fn may_be_an_arm_instruction(&self, stuck: Stuck, from: ModuleId) -> bool {
        let is_arms = |module: ModuleId| {
            let home = self[module].home;
            home.krate() == DefId::library() && home.name() == "aarch64"
        };
        let opens_arms = |&glob: &ImportId| matches!(self[glob].kind, ImportKind::Glob(Some(module)) if is_arms(module));
        match stuck.inside {
            Some(module) => is_arms(module),
            None => {
                let scopes = self.lexical_scopes(from);
                let mut globs = scopes.into_iter().flat_map(|scope| &self[scope].globs);
                is_named_like_an_instruction(stuck.name.name.as_str()) && globs.any(opens_arms)
            }
        }
    }

    /// Adds `use path;` to the `mod` that `from` is, or is in.
    fn import(&self, path: &str, from: ModuleId) -> Suggestion {
        let home = self.module_of_def[&self[from].home];
        let edit = self[home].first_item.and_then(|item| add_import(self.cx, item, path));
        help::import(path, edit)
    }

    /// If `error` has no better guess, looks for the missing name in the other modules. The path
    /// that is stuck begins at `start`.
    pub fn correct_path(
        &mut self,
        error: &Diagnostic,
        stuck: Stuck,
        start: Span,
        namespaces: &[Namespace],
        from: ModuleId,
    ) -> Option<Suggestion> {
        if !error.suggestions.is_empty() {
            return None;
        }
        let namespaces = if stuck.is_last { namespaces } else { &[Namespace::Type] };

        // Of `std::f32::consts::PI` and `std::f64::consts::PI`, the one that shares more is meant.
        let so_far = hir::editing::text_at(self.cx, Span { end: stuck.name.span.start, ..start });
        let mut paths = self.paths_to_import(stuck.name.name, namespaces, from);
        paths.sort_by_key(|path| !path.starts_with(&so_far));
        let path = paths.first().filter(|_| !so_far.contains('{'))?;
        Some(help::correct_path(path, Edit::replace(start.to(stuck.name.span), path)))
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

    /// The shortest paths by which `from` could import something called `name`: a breadth-first
    /// search of all the modules that it can see.
    fn paths_to_import(
        &mut self,
        name: Symbol,
        namespaces: &[Namespace],
        from: ModuleId,
    ) -> Vec<String> {
        const MOST_OFFERED: usize = 3;
        let home = self[from].home;
        let mut queue = VecDeque::from([(ModuleId::ROOT, "crate".to_owned())]);
        for (crate_name, krate) in self.extern_prelude.clone() {
            queue.push_back((self.module(DefKind::Module, krate), crate_name.to_string()));
        }

        // Re-exports can lead in circles.
        let mut seen = HashSet::default();
        let mut found: Vec<(Res<_>, String)> = Vec::new();
        while let Some((module, path)) = queue.pop_front() {
            let depth = |path: &str| path.matches("::").count();
            if found.first().is_some_and(|(_, first)| depth(first) <= depth(&path)) {
                break;
            }
            if !seen.insert(module) {
                continue;
            }
            for (child, ns, Found { binding, .. }) in self.contents(module) {
                let is_usable = binding.visibility.allows(home) && !binding.is_unstable;
                if !is_usable || binding.res == Res::Error {
                    continue;
                }
                let is_new = found.iter().all(|&(other, _)| other != binding.res);
                if child == name && namespaces.contains(&ns) && is_new {
                    found.push((binding.res, format!("{path}::{name}")));
                }
                if let Res::Def(kind @ (DefKind::Module | DefKind::Enum), def) = binding.res {
                    queue.push_back((self.module(kind, def), format!("{path}::{child}")));
                }
            }
        }

        // `Write` and `Error` are in several modules. Programs mostly mean these.
        let mut paths: Vec<String> = found.into_iter().map(|(_, path)| path).collect();
        let is_usual = |path: &str| {
            ["std::io::Write", "std::error::Error", "std::cmp::Ordering"].contains(&path)
                || path.starts_with("std::f64")
        };
        paths.sort_by_key(|path| !is_usual(path));
        paths.truncate(MOST_OFFERED);
        paths
    }
}

/// Such as `vaddq_u8`, `vld1_f32_x2` or `__rbit`.
fn is_named_like_an_instruction(name: &str) -> bool {
    let is_type_of_lane = |word: &str| {
        let bits = word.strip_prefix(['s', 'u', 'f', 'p']);
        matches!(bits, Some("8" | "16" | "32" | "64" | "128"))
    };
    name.starts_with("__") || name.starts_with('v') && name.split('_').any(is_type_of_lane)
}
