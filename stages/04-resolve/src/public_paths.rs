//! Finds the path by which other crates know each item of a library.
//!
//! ```text
//! std::ops::arithmetic::Mul      =>      std::ops::Mul
//! ```
//!
//! The search goes breadth first through the public modules, so it meets the shortest path first.

use std::collections::VecDeque;

use base::{DefId, HashSet, IndexMap};
use hir::{DefKind, HirQueries, Res, Visibility};
use query::Cx;

pub fn public_paths(cx: &Cx, krate: DefId) -> IndexMap<DefId, String> {
    // `Bound` is in both `ops` and `collections`. It is at home in the one that it is declared in.
    let mut at_home = IndexMap::default();
    let mut elsewhere = IndexMap::default();

    let mut seen = HashSet::from_iter([krate]);
    let mut queue = VecDeque::from([(krate, krate.to_string())]);
    while let Some((module, prefix)) = queue.pop_front() {
        for &(name, _, binding) in &cx.exports(module).names {
            let Res::Def(kind, def) = binding.res else { continue };
            let is_offered = binding.visibility == Visibility::Public && name != "_";
            // A variant is named through its enum.
            if !is_offered || def.krate() != krate || kind == DefKind::Variant {
                continue;
            }

            let path = format!("{prefix}::{name}");
            if kind == DefKind::Module && seen.insert(def) {
                queue.push_back((def, path.clone()));
            }
            let paths = if def.is_within(module) { &mut at_home } else { &mut elsewhere };
            paths.entry(def).or_insert(path);
        }
    }

    let mut paths = elsewhere;
    paths.extend(at_home);
    paths
}
