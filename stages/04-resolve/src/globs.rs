//! Looks for a name in the modules that globs open.
//!
//! Globs can form cycles, so this is a graph search that remembers where it has been. It goes no
//! further where a module declares the name, since that hides what the module's own globs bring.
//!
//! Among hundreds of globs, a search for each name would take too long. So one search, for no name,
//! maps all that a module can get to. Most names are declared in one of those modules at most, and
//! then nothing can hide them, and the map has the answer.

use std::cell::RefCell;

use base::{DefId, Few, HashMap, HashSet, Symbol};
use hir::{Binding, Namespace, Visibility};

use crate::imports::{ImportId, ImportKind};
use crate::lookup::{Asker, Found, Lookup, Via};
use crate::modules::{ModuleId, Resolver};

/// One step of a search along globs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GlobStep {
    module: ModuleId,
    /// A name gets through only if every module on the way can see it. This one holds them all.
    audience: DefId,
    /// The narrowest visibility of the globs on the way.
    visibility: Visibility,
}

/// A search along globs for one name.
struct GlobSearch {
    name: Symbol,
    ns: Namespace,
    asker: Asker,
    best: Option<Found>,
    /// Whether it has passed an open import or macro call, which could still bring the name.
    may_change: bool,
}

/// How the globs of one module lead to another.
#[derive(Clone, Copy)]
enum Way {
    /// By this last glob.
    Only(ImportId, GlobStep),
    /// They differ in what they let through.
    Several,
}

#[derive(Default)]
pub struct GlobIndex {
    /// The modules that have an item or a single import of each name.
    declarers: HashMap<(Symbol, Namespace), Few<ModuleId>>,
    /// For a module that has been searched from, every module that its globs lead to.
    maps: RefCell<HashMap<ModuleId, HashMap<ModuleId, Way>>>,
}

impl GlobIndex {
    pub fn note_declared(&mut self, module: ModuleId, name: Symbol, ns: Namespace) {
        self.declarers.entry((name, ns)).or_default().push(module);
    }

    /// For when another glob has been resolved.
    pub fn forget_maps(&mut self) {
        self.maps.take();
    }
}

impl Resolver<'_> {
    pub fn lookup_in_globs(
        &self,
        start: ModuleId,
        name: Symbol,
        ns: Namespace,
        asker: Asker,
    ) -> Lookup {
        let may_change = self.may_gain_names(start, asker);
        let mut search = GlobSearch { name, ns, asker, best: None, may_change };
        if !self[start].globs.is_empty() && !self.search_by_map(start, &mut search) {
            self.walk_globs(start, asker.import, |glob, step| self.visit(glob, step, &mut search));
        }

        match search.best {
            Some(found) => Lookup::Found(found),
            None => Lookup::nothing(search.may_change && asker.can_wait),
        }
    }

    /// Whether a macro call or an open glob in the module keeps this asker waiting.
    fn may_gain_names(&self, module: ModuleId, asker: Asker) -> bool {
        let is_open = |&id: &ImportId| Some(id) != asker.import && !self[id].open.is_empty();
        asker.can_wait && (self[module].open_calls > 0 || self[module].globs.iter().any(is_open))
    }

    /// Says whether the map had the answer.
    fn search_by_map(&self, start: ModuleId, search: &mut GlobSearch) -> bool {
        // The map knows nothing of what is still open, nor of a glob that must not find itself.
        let is_glob = |id: ImportId| matches!(self[id].kind, ImportKind::Glob(_));
        if search.asker.can_wait || search.asker.import.is_some_and(is_glob) {
            return false;
        }

        let mut maps = self.glob_index.maps.borrow_mut();
        let map = maps.entry(start).or_insert_with(|| self.map_globs(start));
        let Some(declarers) = self.glob_index.declarers.get(&(search.name, search.ns)) else {
            return true;
        };
        // To search would be quicker.
        if declarers.len() > map.len() {
            return false;
        }

        let mut ways = declarers.iter().filter_map(|declarer| map.get(declarer));
        match (ways.next(), ways.next()) {
            (None, _) => true,
            (Some(&Way::Only(glob, step)), None) => {
                self.visit(glob, step, search);
                true
            }
            (Some(Way::Several), None) | (Some(_), Some(_)) => false,
        }
    }

    fn map_globs(&self, start: ModuleId) -> HashMap<ModuleId, Way> {
        let mut map = HashMap::default();
        self.walk_globs(start, None, |glob, step| {
            let way = map.entry(step.module);
            way.and_modify(|way| *way = Way::Several).or_insert(Way::Only(glob, step));
            true
        });
        map
    }

    /// Takes each step that globs lead to, once. `visit` says whether to go on from there.
    fn walk_globs(
        &self,
        start: ModuleId,
        left_out: Option<ImportId>,
        mut visit: impl FnMut(ImportId, GlobStep) -> bool,
    ) {
        let first =
            GlobStep { module: start, audience: self[start].home, visibility: Visibility::Public };
        let mut work = vec![first];
        let mut seen = HashSet::default();
        while let Some(step) = work.pop() {
            let module = &self[step.module];
            for &id in module.globs.iter().filter(|&&id| Some(id) != left_out) {
                let glob = &self[id];
                let ImportKind::Glob(Some(source)) = glob.kind else { continue };

                // A private `use b::*` inside `a` passes nothing on to a `use a::*` outside it.
                let next = GlobStep {
                    module: source,
                    audience: common_ancestor(step.audience, module.home),
                    visibility: step.visibility.narrower(glob.visibility),
                };
                if glob.visibility.allows(step.audience) && seen.insert(next) && visit(id, next) {
                    work.push(next);
                }
            }
        }
    }

    /// Looks in the module that `glob` has opened. Says whether its own globs are to be followed.
    fn visit(&self, glob: ImportId, step: GlobStep, search: &mut GlobSearch) -> bool {
        match self.lookup_declared(step.module, search.name, search.ns, search.asker) {
            Lookup::Found(found) if found.binding.visibility.allows(step.audience) => {
                let visibility = found.binding.visibility.narrower(step.visibility);
                self[glob].is_used.set(true);
                merge(&mut search.best, Binding { visibility, ..found.binding });
            }
            // Though private, it hides whatever the globs of its own module bring.
            Lookup::Found(_) => {}
            Lookup::NotYet => search.may_change = true,
            Lookup::Missing => {
                search.may_change |= self.may_gain_names(step.module, search.asker);
                return true;
            }
        }
        false
    }
}

/// Adds what one more glob brings. Two ways to the same definition are no conflict.
fn merge(best: &mut Option<Found>, binding: Binding) {
    let found =
        best.get_or_insert(Found { binding, via: Via::Glob, written_at: None, rival: None });
    if found.binding.res != binding.res {
        found.rival = Some(binding.res);
    } else if found.binding.visibility.narrower(binding.visibility) != binding.visibility {
        // Of two ways to it, the more visible counts.
        found.binding.visibility = binding.visibility;
    }
}

fn common_ancestor(a: DefId, b: DefId) -> DefId {
    a.ancestors().find(|&ancestor| b.is_within(ancestor)).unwrap_or(a)
}
