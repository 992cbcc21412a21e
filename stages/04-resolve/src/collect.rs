//! Gives each item its `DefId` and puts its name in the module graph.
//!
//! This runs on the crate as it was written, and again on each fragment that a macro produces.
//! At a macro call it saves where it is, as a [`Site`], and resumes there with the expansion.

use base::{DefId, Symbol};
use hir::{Binding, DefKind, Namespace, Res, VariantShape, Visibility};
use syntax::ast::{self, Attribute, Ident, Item, ItemKind, NodeId, StmtKind};
use syntax::visit::{self, Visitor};

use crate::errors::definitions as errors;
use crate::lookup::Asker;
use crate::macros::TextualScope;
use crate::modules::{ModuleId, Resolver, Source};
use crate::native_libraries;
use crate::paths::PlainPath;

/// A place in the tree, as far as names are concerned.
#[derive(Clone, Copy)]
pub struct Site {
    pub module: ModuleId,
    /// The parent of the definitions here.
    pub parent: DefId,
    pub container: Container,
    pub textual: TextualScope,
    /// The macro call that produced what is here, if one did.
    pub expansion: Option<NodeId>,
}

/// What the items here are members of.
#[derive(Clone, Copy, PartialEq)]
pub enum Container {
    Module,
    Trait(Visibility),
    InherentImpl,
    TraitImpl,
}

pub struct Collector<'r, 'a> {
    pub resolver: &'r mut Resolver<'a>,
    pub site: Site,
}

impl<'ast> Visitor<'ast> for Collector<'_, '_> {
    fn visit_item(&mut self, item: &'ast Item) {
        let visibility = match self.site.container {
            Container::Trait(_) if Attribute::find(&item.attributes, "internal").is_some() => {
                Visibility::Restricted(self.resolver.cx.local_crate())
            }
            Container::Trait(visibility) => visibility,
            Container::TraitImpl => Visibility::Public,
            Container::Module | Container::InherentImpl => self.visibility(&item.visibility),
        };
        self.resolver.out.visibilities.insert(item.id, visibility);
        self.resolver.sites.insert(item.id, self.site);
        base::with_stack(|| self.collect_item(item, visibility));
    }

    fn visit_block(&mut self, block: &'ast ast::Block) {
        let outer = self.site;
        // Only a block that may have items needs a module to hold them.
        let may_declare =
            |stmt: &ast::Stmt| matches!(stmt.kind, StmtKind::Item(_) | StmtKind::MacroCall { .. });
        if block.stmts.iter().any(may_declare) {
            self.site.module = self.resolver.new_module(None, Some(outer.module));
            self.resolver.module_of_node.insert(block.id, self.site.module);
        }
        self.site.container = Container::Module;
        visit::walk_block(self, block);
        self.site = outer;
    }

    fn visit_stmt(&mut self, stmt: &'ast ast::Stmt) {
        if let StmtKind::MacroCall { call, .. } = &stmt.kind {
            self.open_call(call);
        } else {
            visit::walk_stmt(self, stmt);
        }
    }

    fn visit_macro_call(&mut self, call: &'ast ast::MacroCall) {
        self.resolver.sites.insert(call.id, self.site);
    }
}

impl Collector<'_, '_> {
    fn collect_item(&mut self, item: &Item, visibility: Visibility) {
        let in_module = self.site.container == Container::Module;
        if in_module && item.span.expansion().is_none() {
            let first = self.resolver[self.site.module].first_item.get_or_insert(item.span);
            // An item that waits for an attribute's expansion is collected after those below it.
            if item.span.file == first.file && item.span.start < first.start {
                *first = item.span;
            }
        }

        let free_or = |free, member| if in_module { free } else { member };
        match &item.kind {
            ItemKind::Fn(_) => {
                self.collect_named(item, free_or(DefKind::Fn, DefKind::AssocFn), visibility)
            }
            ItemKind::Const { .. } => {
                self.collect_named(item, free_or(DefKind::Const, DefKind::AssocConst), visibility)
            }
            ItemKind::TypeAlias { .. } => {
                self.collect_named(item, free_or(DefKind::TypeAlias, DefKind::AssocTy), visibility)
            }
            ItemKind::Static { .. } => self.collect_named(item, DefKind::Static, visibility),
            ItemKind::Struct(..) => self.collect_named(item, DefKind::Struct, visibility),
            ItemKind::Union(..) => self.collect_named(item, DefKind::Union, visibility),
            ItemKind::Enum(..) => self.collect_named(item, DefKind::Enum, visibility),
            ItemKind::Trait(_) => self.collect_named(item, DefKind::Trait, visibility),
            ItemKind::Module { .. } => self.collect_named(item, DefKind::Module, visibility),

            // These have no name of their own, or follow other rules for it.
            ItemKind::Impl(block) => self.collect_impl(item, block),
            ItemKind::Use(tree) => self.resolver.add_use(tree, visibility, self.site),
            ItemKind::MacroCall(call) => self.open_call(call),
            ItemKind::MacroRules(_) => self.resolver.define_macro(item, &mut self.site),
            ItemKind::ExternCrate { original } => self.extern_crate(item, *original, visibility),
            ItemKind::ExternBlock { items, .. } => {
                self.resolver.out.native_libraries.extend(native_libraries::named_by(item));
                self.visit_items(items);
            }
            ItemKind::Refused(_) => base::bug!("expansion should have removed this item"),
        }
    }

    /// Defines an item under its name, and then what is inside it.
    fn collect_named(&mut self, item: &Item, kind: DefKind, visibility: Visibility) {
        let def = self.resolver.new_def(item.id, self.site.parent, item.name.name);
        let is_unstable = self.resolver.record_stability(&item.attributes, def);
        let binding = Binding { res: Res::Def(kind, def), visibility, shape: None, is_unstable };

        // What `Type::member` means depends on types, so an impl's members are in no module.
        if !matches!(self.site.container, Container::InherentImpl | Container::TraitImpl) {
            self.define(self.site.module, item.name, namespace_of(kind), binding);
        }

        // Lowering must know how many lifetimes a path to this type leaves out.
        if namespace_of(kind) == Namespace::Type
            && let Some(generics) = item.kind.generics()
        {
            let params = generics.params.iter();
            let lifetimes = params.filter(|param| param.kind == ast::GenericParamKind::Lifetime);
            self.resolver.out.lifetime_counts.insert(def, lifetimes.count());
        }
        self.collect_contents(item, def, binding);
    }

    fn collect_contents(&mut self, item: &Item, def: DefId, binding: Binding) {
        let outer = self.site;
        self.site.parent = def;
        match &item.kind {
            ItemKind::Module { .. } => {
                self.site.module = self.new_module(DefKind::Module, def);
                self.resolver.module_of_node.insert(item.id, self.site.module);
                self.resolver.note_prelude(self.site.module, &item.attributes);
            }
            ItemKind::Trait(_) => {
                self.resolver.define_derive(self.site, item.name, def);
                self.site.module = self.new_module(DefKind::Trait, def);
                self.site.container = Container::Trait(binding.visibility);
            }
            ItemKind::Enum(_, variants) => self.collect_variants(def, variants, binding.visibility),
            ItemKind::Struct(_, fields) | ItemKind::Union(_, fields) => {
                self.collect_fields(item, fields, binding);
            }
            ItemKind::Fn(_)
            | ItemKind::Impl(_)
            | ItemKind::TypeAlias { .. }
            | ItemKind::Const { .. }
            | ItemKind::Static { .. }
            | ItemKind::Use(_)
            | ItemKind::ExternCrate { .. }
            | ItemKind::ExternBlock { .. }
            | ItemKind::MacroRules(_)
            | ItemKind::MacroCall(_)
            | ItemKind::Refused(_) => {}
        }
        visit::walk_item(self, item);

        // The macros of a `#[macro_use] mod` stay in scope below it.
        let inner = std::mem::replace(&mut self.site, outer);
        if Attribute::find(&item.attributes, "macro_use").is_some() {
            self.site.textual = inner.textual;
        }
    }

    fn collect_impl(&mut self, item: &Item, block: &ast::Impl) {
        let outer = self.site;
        self.site.parent = self.resolver.new_def(item.id, outer.parent, Symbol::new("{impl}"));
        self.site.container = match block.of_trait {
            Some(_) => Container::TraitImpl,
            None => Container::InherentImpl,
        };
        visit::walk_item(self, item);
        self.site = outer;
    }

    fn collect_variants(&mut self, def: DefId, variants: &[ast::Variant], visibility: Visibility) {
        let module = self.new_module(DefKind::Enum, def);
        for variant in variants {
            let variant_def = self.resolver.new_def(variant.id, def, variant.name.name);
            let res = Res::Def(DefKind::Variant, variant_def);
            let shape = Some(variant.fields.shape.into());
            let is_unstable = self.resolver.record_stability(&variant.attributes, variant_def);
            let binding = Binding { res, visibility, shape, is_unstable };
            self.define(module, variant.name, Namespace::Type, binding);
            self.define(module, variant.name, Namespace::Value, binding);
            for field in &variant.fields.fields {
                self.resolver.out.visibilities.insert(field.id, Visibility::Public);
            }
        }
    }

    /// A tuple or unit struct is also a value, its constructor, which sets every field and so is
    /// as private as the most private of them.
    fn collect_fields(&mut self, item: &Item, fields: &ast::Fields, mut constructor: Binding) {
        for field in &fields.fields {
            let visibility = self.visibility(&field.visibility);
            self.resolver.out.visibilities.insert(field.id, visibility);
            constructor.visibility = constructor.visibility.narrower(visibility);
        }
        if Attribute::find(&item.attributes, "non_exhaustive").is_some() {
            let this_crate = Visibility::Restricted(self.resolver.cx.local_crate());
            constructor.visibility = constructor.visibility.narrower(this_crate);
        }
        let shape = VariantShape::from(fields.shape);
        if shape != VariantShape::Named {
            constructor.shape = Some(shape);
            self.define(self.site.module, item.name, Namespace::Value, constructor);
        }
    }

    fn extern_crate(&mut self, item: &Item, original: Ident, visibility: Visibility) {
        let krate = match original.name.as_str() {
            "self" => Some(self.resolver.cx.local_crate()),
            _ => self.resolver.extern_prelude.get(&original.name).copied(),
        };
        let krate = krate.or_else(|| self.resolver.standard_crate(original.name));

        // A missing crate still gets its name, so that the paths through it are not reported too.
        let res = krate.map_or(Res::Error, |krate| Res::Def(DefKind::Module, krate));
        let binding = Binding { visibility, ..Binding::public(res) };
        self.define(self.site.module, item.name, Namespace::Type, binding);

        let Some(krate) = krate else {
            self.resolver.cx.emit(errors::no_such_crate(item.span, original));
            return;
        };
        self.resolver.named_crates.get_mut().insert(krate);
        if self.site.module == ModuleId::ROOT {
            self.resolver.add_to_extern_prelude(item, krate, self.site);
        }
        self.resolver.use_macros_of(item, krate, self.site);
    }

    /// Notes a call in place of items or statements. It may define any name, and any macro.
    fn open_call(&mut self, call: &ast::MacroCall) {
        self.resolver.sites.insert(call.id, self.site);
        self.resolver[self.site.module].open_calls += 1;
        self.site.textual = self.resolver.macros.after_call(call.id, self.site.textual);
    }

    /// Who may see an item or a field that is written here.
    fn visibility(&mut self, written: &ast::Visibility) -> Visibility {
        let home = self.resolver[self.site.module].home;
        match written {
            ast::Visibility::Inherited => Visibility::Restricted(home),
            ast::Visibility::Public(_) => Visibility::Public,
            ast::Visibility::Restricted(path) => {
                let Some(module) = self.enclosing_module(path, home) else {
                    self.report_restriction(path);
                    return Visibility::Public;
                };
                Visibility::Restricted(module)
            }
        }
    }

    /// `pub(in path)` can name only a module around the item, and those are all known by now.
    fn enclosing_module(&self, path: &ast::Path, home: DefId) -> Option<DefId> {
        let (first, mut rest) = path.segments.split_first()?;
        let mut module = match first.ident.name.as_str() {
            "crate" | "$crate" => home.krate(),
            "self" => home,
            "super" => self.resolver.super_of(home)?,
            _ if self.resolver.is_of_2015(path.span) => {
                rest = &path.segments;
                home.krate()
            }
            _ => return None,
        };

        for segment in rest {
            let name = segment.ident.name;
            module = if name == "super" {
                self.resolver.super_of(module)?
            } else {
                home.ancestors()
                    .find(|inner| inner.parent() == Some(module) && inner.name() == name)?
            };
        }
        Some(module)
    }

    /// The error for a wrong `pub(in path)` depends on where the path leads, so far.
    fn report_restriction(&mut self, path: &ast::Path) {
        let asker = Asker::late(self.site.module);
        let mut plain = PlainPath::from(path);
        let starts_with_keyword =
            matches!(plain.names[0].name.as_str(), "crate" | "$crate" | "self" | "super");
        if !starts_with_keyword && self.resolver.is_of_2015(path.span) {
            plain.colons = Some(path.span);
        }
        let walk = self.resolver.walk_path(&plain, Namespace::Type, asker);
        let error = match walk.arrival().map(|arrival| arrival.binding.res) {
            Some(Res::Def(kind @ (DefKind::Enum | DefKind::Trait), _)) => {
                errors::visibility_in_non_module(path, kind)
            }
            Some(Res::Def(DefKind::Module, _)) => errors::visibility_in_other_module(path),
            _ => errors::visibility_in_missing_module(path),
        };
        self.resolver.cx.emit(error);
    }

    fn new_module(&mut self, kind: DefKind, def: DefId) -> ModuleId {
        self.resolver.new_module(Some((kind, def)), Some(self.site.module))
    }

    fn define(&mut self, module: ModuleId, name: Ident, namespace: Namespace, binding: Binding) {
        self.resolver.define(module, name, namespace, binding, Source::Item(self.site.expansion));
    }
}

impl Resolver<'_> {
    /// Collects the fragment that replaces a macro call, as if it had been written there.
    pub fn collect_fragment(&mut self, call: NodeId, fragment: &ast::Fragment) {
        let site = self.sites[&call];
        let mut collector =
            Collector { resolver: self, site: Site { expansion: Some(call), ..site } };
        collector.visit_fragment(fragment);
        let textual = collector.site.textual;
        if self.macros.close_call(call, textual) {
            self[site.module].open_calls -= 1;
        }
    }
}

fn namespace_of(kind: DefKind) -> Namespace {
    use DefKind::*;
    match kind {
        Module | Struct | Union | Enum | Variant | Trait | TypeAlias | AssocTy | TyParam => {
            Namespace::Type
        }
        Fn | Const | Static | AssocFn | AssocConst | ConstParam => Namespace::Value,
        Macro => Namespace::Macro,
    }
}
