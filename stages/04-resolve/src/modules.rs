//! The module graph: every place that holds names, and the state of the resolver that fills it.
//!
//! A *module* here is anything that a lookup can search. Besides `mod`, that is an enum (its
//! variants), a trait (its members), and a block that declares items.

use base::{DefId, HashMap, IndexMap, Span, Symbol};
use hir::{Binding, DefKind, HirQueries, Namespace, Res, Resolutions};
use query::{Cx, InputQueries};
use syntax::ast::{Ident, NodeId};

use crate::collect::Site;
use crate::errors::definitions::{Definer, defined_twice};
use crate::globs::GlobIndex;
use crate::imports::{Import, ImportId};
use crate::macros::Macros;

pub struct Resolver<'a> {
    pub cx: &'a Cx,
    pub modules: Vec<Module>,
    pub module_of_def: HashMap<DefId, ModuleId>,
    /// The module that a `mod` item or a block opens.
    pub module_of_node: IndexMap<NodeId, ModuleId>,
    pub imports: Vec<Import>,
    /// The imports that have more to find out.
    pub open_imports: Vec<ImportId>,
    pub glob_index: GlobIndex,
    /// Where each macro call and each item stands, so that an expansion can be collected there.
    pub sites: HashMap<NodeId, Site>,
    pub macros: Macros,
    /// The crates that any module can name without an import.
    pub extern_prelude: IndexMap<Symbol, DefId>,
    /// Those that some path or `extern crate` has led to.
    pub named_crates: std::cell::RefCell<base::IndexSet<DefId>>,
    /// Whose prelude is in scope: that of `std`, or that of `core`.
    pub prelude_crate: Option<DefId>,
    /// What an item with a syntax error may have declared. None is reported as missing or private.
    pub lost_names: base::HashSet<Symbol>,
    /// How many children of each definition have had each name.
    namesakes: HashMap<(DefId, Symbol), u32>,
    pub out: Resolutions,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ModuleId(usize);

pub struct Module {
    /// `None` for a block.
    pub def: Option<(DefKind, DefId)>,
    /// The module that this one is written in.
    pub parent: Option<ModuleId>,
    /// The nearest `mod`, which may be this one: what `self` means, and what privacy goes by.
    pub home: DefId,
    pub names: IndexMap<(Symbol, Namespace), Entry>,
    /// Its imports of one name each, by the name that they bind.
    pub single_imports: HashMap<Symbol, Vec<ImportId>>,
    pub globs: Vec<ImportId>,
    /// What is imported `as _`. That puts a trait's methods in scope, and not its name.
    pub unnamed: Vec<Binding>,
    /// How many macro calls may yet add items to it.
    pub open_calls: usize,
    /// The first item that is written in it: where a missing import would go.
    pub first_item: Option<Span>,
    /// It has `#[no_implicit_prelude]`, or is inside a module that has.
    pub lacks_prelude: bool,
}

/// A name that an item or a single import puts in a module.
#[derive(Clone, Copy)]
pub struct Entry {
    pub binding: Binding,
    /// `None` in another crate.
    pub span: Option<Span>,
    pub source: Source,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// With the macro call that produced it, if one did.
    Item(Option<NodeId>),
    Import(ImportId),
}

impl ModuleId {
    pub const ROOT: ModuleId = ModuleId(0);
}

impl std::ops::Index<ModuleId> for Resolver<'_> {
    type Output = Module;

    fn index(&self, id: ModuleId) -> &Module {
        &self.modules[id.0]
    }
}

impl std::ops::IndexMut<ModuleId> for Resolver<'_> {
    fn index_mut(&mut self, id: ModuleId) -> &mut Module {
        &mut self.modules[id.0]
    }
}

impl<'a> Resolver<'a> {
    pub fn new(cx: &'a Cx) -> Resolver<'a> {
        let options = cx.options();
        let mut resolver = Resolver {
            cx,
            modules: Vec::new(),
            module_of_def: HashMap::default(),
            module_of_node: IndexMap::default(),
            imports: Vec::new(),
            open_imports: Vec::new(),
            glob_index: GlobIndex::default(),
            sites: HashMap::default(),
            macros: Macros::default(),
            extern_prelude: options.externs.iter().copied().collect(),
            named_crates: Default::default(),
            prelude_crate: None,
            lost_names: base::HashSet::default(),
            namesakes: HashMap::default(),
            out: Resolutions::default(),
        };
        let root = resolver.new_module(Some((DefKind::Module, options.krate)), None);
        resolver.module_of_node.insert(NodeId::ROOT, root);
        resolver
    }

    /// Makes the `DefId` of the node `id`.
    pub fn new_def(&mut self, id: NodeId, parent: DefId, name: Symbol) -> DefId {
        let namesakes = self.namesakes.entry((parent, name)).or_default();
        let def = parent.child(name, *namesakes);
        *namesakes += 1;
        self.out.defs.insert(id, def);
        def
    }

    pub fn new_module(
        &mut self,
        def: Option<(DefKind, DefId)>,
        parent: Option<ModuleId>,
    ) -> ModuleId {
        let home = match (def, parent) {
            (Some((DefKind::Module, def)), _) | (Some((_, def)), None) => def,
            (_, Some(parent)) => self[parent].home,
            (None, None) => base::bug!("a block should be inside a module"),
        };

        let id = ModuleId(self.modules.len());
        if let Some((_, def)) = def {
            self.module_of_def.insert(def, id);
        }
        self.modules.push(Module {
            def,
            parent,
            home,
            names: IndexMap::default(),
            single_imports: HashMap::default(),
            globs: Vec::new(),
            unnamed: Vec::new(),
            open_calls: 0,
            first_item: None,
            lacks_prelude: parent.is_some_and(|parent| self[parent].lacks_prelude),
        });
        id
    }

    pub fn module_ids(&self) -> impl Iterator<Item = ModuleId> + use<> {
        (0..self.modules.len()).map(ModuleId)
    }

    /// The module that a path can go on into after reaching `res`.
    pub fn module_behind(&mut self, res: Res<NodeId>) -> Option<ModuleId> {
        let Res::Def(kind @ (DefKind::Module | DefKind::Enum | DefKind::Trait), def) = res else {
            return None;
        };
        Some(self.module(kind, def))
    }

    /// A module of another crate joins the graph when a path first goes through it.
    pub fn module(&mut self, kind: DefKind, def: DefId) -> ModuleId {
        if let Some(&module) = self.module_of_def.get(&def) {
            return module;
        }
        let module = self.new_module(Some((kind, def)), None);
        for &(name, namespace, binding) in &self.cx.exports(def).names {
            if name == "_" {
                self[module].unnamed.push(binding);
            } else {
                let entry = Entry { binding, span: None, source: Source::Item(None) };
                self.set_entry(module, name, namespace, entry);
            }
        }
        module
    }

    /// `module`, and the modules around it whose names it can use unqualified. A block sees out,
    /// and a `mod` does not.
    pub fn lexical_scopes(&self, module: ModuleId) -> Vec<ModuleId> {
        let outer = |&module: &ModuleId| match self[module].def {
            Some((DefKind::Module, _)) => None,
            _ => self[module].parent,
        };
        let searchable = |&module: &ModuleId| {
            !matches!(self[module].def, Some((DefKind::Enum | DefKind::Trait, _)))
        };
        std::iter::successors(Some(module), outer).filter(searchable).collect()
    }

    /// Puts a name in a module, unless it is there already.
    pub fn define(
        &mut self,
        module: ModuleId,
        name: Ident,
        namespace: Namespace,
        binding: Binding,
        source: Source,
    ) {
        if name.name == "_" {
            self[module].unnamed.push(binding);
            return;
        }

        let entry = Entry { binding, span: Some(name.span), source };
        match self[module].names.get(&(name.name, namespace)) {
            None => self.set_entry(module, name.name, namespace, entry),
            // An import that failed has been reported already.
            Some(_) if binding.res == Res::Error => {}
            Some(earlier) => {
                let by = [self.definer(earlier), self.definer(&entry)];
                self.cx.emit(defined_twice(name, earlier.span, by));
            }
        }
    }

    pub fn set_entry(&mut self, module: ModuleId, name: Symbol, ns: Namespace, entry: Entry) {
        self[module].names.insert((name, ns), entry);
        self.glob_index.note_declared(module, name, ns);
    }

    fn definer(&self, entry: &Entry) -> Definer {
        match (entry.source, entry.binding.res) {
            (Source::Import(_), _) => Definer::Import,
            // No other item stands for a crate, or for a module of another.
            (Source::Item(_), Res::Def(DefKind::Module, def))
                if def.parent().is_none() || !self.cx.is_local(def) =>
            {
                Definer::ExternCrate
            }
            (Source::Item(_), _) => Definer::Item,
        }
    }
}
