//! Finds every path by which a user's crate can name a part of the library.

use std::collections::VecDeque;

use base::{DefId, IndexMap};
use cutaway::internals::Cx;
use cutaway::{Compiler, Config};
use hir::{Binding, DefKind, HirQueries, Res, Visibility};

use crate::support::cutaway;

pub struct Surface<'a> {
    pub cx: &'a Cx,
    /// Each stable path, without the `std::` at its start.
    pub stable: Vec<String>,
    /// The same for the paths that are public and unstable.
    pub unstable: Vec<String>,
    /// The shortest stable path of each definition that has one.
    pub paths: IndexMap<DefId, (DefKind, String)>,
}

pub fn with_surface<R>(look: impl FnOnce(&Surface) -> R) -> R {
    let sysroot = cutaway().args(["--print", "sysroot"]).output().unwrap().stdout;
    let sysroot = String::from_utf8(sysroot).unwrap();
    let config = Config::with_flags("empty.rs", ["--sysroot", sysroot.trim()]).unwrap();
    let mut compiler = Compiler::new(config.source("empty.rs", "fn main() {}"));
    compiler.inspect(|program| look(&Surface::of(program.queries()))).unwrap()
}

impl Surface<'_> {
    fn of(cx: &Cx) -> Surface<'_> {
        let mut surface =
            Surface { cx, stable: Vec::new(), unstable: Vec::new(), paths: IndexMap::default() };
        let mut modules = VecDeque::from([(DefId::library(), String::new())]);
        while let Some((module, prefix)) = modules.pop_front() {
            for (name, _, binding) in &cx.exports(module).names {
                let Binding { res, visibility: Visibility::Public, is_unstable, .. } = *binding
                else {
                    continue;
                };
                let path = format!("{prefix}r#{name}");
                if let Res::Def(DefKind::Module | DefKind::Enum, def) = res {
                    modules.push_back((def, format!("{path}::")));
                }
                if is_unstable {
                    surface.unstable.push(path);
                    continue;
                }
                if let Res::Def(kind, def) = res {
                    surface.paths.entry(def).or_insert((kind, format!("std::{path}")));
                }
                surface.stable.push(path);
            }
        }
        surface
    }

    pub fn path_of(&self, def: DefId) -> Option<&str> {
        self.paths.get(&def).map(|(_, path)| path.as_str())
    }

    /// The definitions of these kinds that have a stable path.
    pub fn all(&self, kinds: &[DefKind]) -> Vec<DefId> {
        let wanted = self.paths.iter().filter(|(_, (kind, _))| kinds.contains(kind));
        wanted.map(|(&def, _)| def).collect()
    }
}
