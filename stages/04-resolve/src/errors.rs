//! What to say about a name that is missing, private, ambiguous or defined twice.

use base::{DefId, Diagnostic, HashSet, Symbol, near_names};
use hir::{DefKind, Namespace, Res, Visibility};
use syntax::ast::{self, Ident, NodeId};

use crate::lookup::{Found, Via};
use crate::modules::{Entry, ModuleId, Resolver, Source};
use crate::paths::{Stuck, Walk};
use crate::standard_crates::written_path;

pub fn private(name: Ident, found: Found) -> Diagnostic {
    let what = match (found.via, found.binding.shape) {
        (Via::Import | Via::Glob, _) => "import of",
        (_, Some(hir::VariantShape::Tuple)) => "constructor",
        _ => found.binding.res.describe(),
    };
    let error = Diagnostic::coded("E0603", name.span, format!("the {what} `{name}` is private"));
    match found.binding.visibility {
        Visibility::Restricted(module) => {
            error.note(format!("it is visible inside `{module}` only"))
        }
        Visibility::Public => error,
    }
}

pub fn ambiguous(name: Ident, one: Res<NodeId>, other: Res<NodeId>) -> Diagnostic {
    let (one, other) = (spelled_out(one), spelled_out(other));
    Diagnostic::coded("E0659", name.span, format!("`{name}` is ambiguous"))
        .note(format!("one glob import brings {one}, and another brings {other}"))
        .help("import the one that you mean by name")
}

pub fn changed_meaning(name: Ident) -> Diagnostic {
    Diagnostic::coded("E0659", name.span, format!("`{name}` is ambiguous")).note(
        "it already had a meaning here when a glob import or a macro call gave it a nearer one",
    )
}

pub fn call_trait_without_sugar(name: Ident) -> Diagnostic {
    let message = format!("in stable Rust, the arguments of `{name}` go in parentheses");
    Diagnostic::coded("E0658", name.span, message).help(format!("write `{name}(A, B) -> R`"))
}

pub fn sugar_on_other_trait(name: Ident) -> Diagnostic {
    let message = format!("in stable Rust, the arguments of `{name}` go in angle brackets");
    Diagnostic::coded("E0658", name.span, message)
        .note("parentheses are for `Fn`, `FnMut` and `FnOnce`")
}

pub fn cannot_hide(name: Ident, nearest: Res<NodeId>, other: Res<NodeId>, why: &str) -> Diagnostic {
    let (nearest, other) = (spelled_out(nearest), spelled_out(other));
    Diagnostic::coded("E0659", name.span, format!("`{name}` is ambiguous"))
        .note(format!("it could be {nearest}, or, further out, {other}"))
        .note(format!("in an import or a macro call, the first cannot hide the second: {why}"))
}

pub fn may_be_attribute(name: Ident) -> Diagnostic {
    Diagnostic::coded("E0659", name.span, format!("`{name}` is ambiguous"))
        .note(format!("it could be the macro, or the attribute `#[{name}]`"))
        .help("define the macro under another name, and import that with `as`")
}

pub fn expanded_export(name: Ident) -> Diagnostic {
    let message = format!("a macro wrote `{name}`, so this crate cannot reach it by a path");
    Diagnostic::lint("macro_expanded_macro_exports_accessed_by_absolute_paths", name.span, message)
}

/// `walk` is where the path of a `pub(in path)` leads, so far.
pub fn not_an_enclosing_module(path: &ast::Path, walk: &Walk) -> Diagnostic {
    if let Walk::Arrived(arrival) = walk
        && let Res::Def(kind @ (DefKind::Enum | DefKind::Trait), _) = arrival.binding.res
    {
        let message = format!("expected a module, found the {} `{path}`", kind.describe());
        return Diagnostic::coded("E0577", path.span, message);
    }
    let is_module =
        matches!(walk, Walk::Arrived(it) if matches!(it.binding.res, Res::Def(DefKind::Module, _)));
    let code = if is_module { "E0742" } else { "E0433" };
    Diagnostic::coded(code, path.span, format!("`{path}` is not a module that contains this item"))
        .note("the path starts at `crate`, `self` or `super`")
}

pub fn parentheses_on_a_type(segment: Ident) -> Diagnostic {
    let message = format!("`{segment}` is no `Fn` trait, so its arguments go in angle brackets");
    Diagnostic::coded("E0214", segment.span, message)
}

fn spelled_out(res: Res<NodeId>) -> String {
    match res {
        Res::Def(kind, def) => format!("the {} `{def}`", kind.describe()),
        _ => format!("a {}", res.describe()),
    }
}

impl Resolver<'_> {
    pub fn defined_twice(&self, name: Ident, earlier: &Entry, later: &Entry) -> Diagnostic {
        let count = |is_so: &dyn Fn(&Entry) -> bool| {
            usize::from(is_so(earlier)) + usize::from(is_so(later))
        };
        let imports = count(&|entry| matches!(entry.source, Source::Import(_)));
        let crates = count(&|entry| self.is_extern_crate(entry));
        let code = match (imports, crates) {
            (0, 0) => "E0428",
            (0, 1) => "E0260",
            (0, _) => "E0259",
            (1, 0) => "E0255",
            (1, _) => "E0254",
            _ => "E0252",
        };

        // Imports are settled in no particular order, so go by the source.
        let mut spans = [earlier.span.unwrap_or(name.span), name.span];
        spans.sort_by_key(|span| span.start);
        let error = Diagnostic::coded(code, spans[1], format!("`{name}` is defined twice"));
        let error = error.here("defined again here").label(spans[0], "first defined here");
        if imports + crates == 0 {
            return error;
        }
        error.help("an import can take another name with `as`")
    }

    /// No other item stands for a crate, or for a module of another.
    fn is_extern_crate(&self, entry: &Entry) -> bool {
        let (Source::Item(_), Res::Def(DefKind::Module, def)) = (entry.source, entry.binding.res)
        else {
            return false;
        };
        def.parent().is_none() || !self.cx.is_local(def)
    }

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
        let (mut names, mut modules) = (Vec::new(), Vec::from_iter(stuck.inside));
        if stuck.inside.is_none() {
            names.extend(nearby);
            modules.extend(self.lexical_scopes(from));
            modules.extend(self.preludes(namespaces[0]));
            if namespaces.contains(&Namespace::Type) {
                names.extend(self.extern_prelude.keys());
            }
            if !stuck.is_last && self.standard_crate(stuck.name.name).is_some() {
                return error
                    .help(format!("add `extern crate {};` to the crate's root", stuck.name));
            }
            if let Some(path) = self.path_to_import(stuck.name.name, namespaces, from) {
                return error.help(format!("it can be imported with `use {path};`"));
            }
        }
        for (name, ns, found) in modules.into_iter().flat_map(|module| self.contents(module)) {
            if namespaces.contains(&ns) && found.binding.visibility.allows(self[from].home) {
                names.push(name);
            }
        }
        let near = near_names(stuck.name.name.as_str(), names.iter().map(|name| name.as_str()));
        if let Some(near) = near.first().filter(|_| stuck.name.name.as_str().len() > 1) {
            error = error.help(format!("did you mean `{near}`?"));
        }
        let searched = stuck.inside.map(|module| self[module].home.krate());
        if searched == Some(DefId::library()) && !self.cx.is_local(DefId::library()) {
            error = error.note("cutaway's `std` is smaller than Rust's, and may not have this");
        }
        error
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
        let mut queue = std::collections::VecDeque::from([(ModuleId::ROOT, "crate".to_owned())]);
        for (crate_name, krate) in self.extern_prelude.clone() {
            queue.push_back((self.module(DefKind::Module, krate), crate_name.to_string()));
        }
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
