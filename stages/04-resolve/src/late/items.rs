//! Resolves the parts of an item, in the order in which its names come into scope.
//!
//! ```text
//! impl<T> Stack<T> { fn push(&mut self, value: T) { .. } }
//!
//! ribs in the body, from the bottom:      barrier   T   Self   self   value
//! ```

use base::HashMap;
use hir::Res;
use syntax::ast::{self, Item, ItemKind, NodeId};
use syntax::visit::{self, Visitor};

use super::Late;
use super::paths::Expected;
use super::ribs::Rib;
use crate::errors;

impl Late<'_, '_> {
    pub(super) fn resolve_item(&mut self, item: &Item) {
        let def = self.resolver.out.defs.get(&item.id).copied().unwrap_or(self.item);
        let outer = std::mem::replace(&mut self.item, def);
        let outer_macros =
            std::mem::replace(&mut self.textual, self.resolver.sites[&item.id].textual);

        let params = item.kind.generics().map_or(&[][..], |generics| &generics.params);
        self.declare_params(params);
        let is_generic = params.iter().any(|param| param.kind != ast::GenericParamKind::Lifetime);
        self.resolve_inside(item, is_generic);

        self.item = outer;
        self.textual = outer_macros;
    }

    /// Resolves the parts of `self.item`, whose parameters have been declared.
    fn resolve_inside(&mut self, item: &Item, is_generic: bool) {
        let own_type = Rib::SelfType { res: Res::SelfAlias(self.item), is_generic };
        match &item.kind {
            ItemKind::Module { items, .. } => self.resolve_module(item.id, items),
            ItemKind::Use(tree) => self.check_import_start(tree),
            ItemKind::Fn(function) => self.resolve_function(function),
            ItemKind::Struct(..) | ItemKind::Union(..) | ItemKind::Enum(..) => {
                self.ribs.push(own_type);
                visit::walk_item(self, item);
            }
            ItemKind::Trait(declaration) => self.resolve_trait(declaration),
            ItemKind::Impl(block) => self.resolve_impl(block, own_type),
            ItemKind::TypeAlias { .. }
            | ItemKind::Const { .. }
            | ItemKind::Static { .. }
            | ItemKind::ExternCrate { .. }
            | ItemKind::ExternBlock { .. }
            | ItemKind::MacroRules(_)
            | ItemKind::MacroCall(_)
            | ItemKind::Refused(_) => visit::walk_item(self, item),
        }
    }

    fn resolve_function(&mut self, function: &ast::Function) {
        self.visit_generics(&function.generics);
        self.resolve_signature(&function.params, function.output.as_deref());
        // With no body, a parameter's name binds nothing.
        if let Some(body) = &function.body {
            self.bind_params(&function.params);
            self.visit_block(body);
        }
    }

    pub(super) fn resolve_signature(&mut self, params: &[ast::Param], output: Option<&ast::Ty>) {
        for param in params {
            self.visit_ty(&param.ty);
        }
        if let Some(output) = output {
            self.visit_ty(output);
        }
    }

    fn resolve_trait(&mut self, declaration: &ast::Trait) {
        self.ribs.push(Rib::SelfType { res: Res::SelfParam(self.item), is_generic: true });
        self.visit_generics(&declaration.generics);
        for bound in &declaration.supertraits {
            self.visit_bound(bound);
        }
        self.resolve_members(&declaration.items);
    }

    fn resolve_impl(&mut self, block: &ast::Impl, own_type: Rib) {
        // `Self` is not in scope in the type that it stands for.
        self.visit_ty(&block.self_ty);
        self.ribs.push(own_type);

        self.visit_generics(&block.generics);
        if let Some(path) = &block.of_trait {
            self.resolve_path(path, Expected::Trait);
        }
        self.check_distinct_members(block);
        self.resolve_members(&block.items);
    }

    /// Nothing from outside a `mod` is in scope inside it.
    fn resolve_module(&mut self, id: NodeId, items: &Vec<Item>) {
        let module = self.resolver.module_of_node[&id];
        let outer_module = std::mem::replace(&mut self.module, module);
        let outer_ribs = std::mem::take(&mut self.ribs);
        self.visit_items(items);
        self.ribs = outer_ribs;
        self.module = outer_module;
    }

    /// A member can use the parameters of its trait or impl, so no barrier goes between them.
    fn resolve_members(&mut self, members: &[Item]) {
        for member in members {
            self.scoped(|this| this.resolve_item(member));
        }
    }

    fn check_distinct_members(&self, block: &ast::Impl) {
        let mut seen = HashMap::default();
        for member in &block.items {
            let is_type = matches!(member.kind, ItemKind::TypeAlias { .. });
            if let Some(earlier) = seen.insert((member.name.name, is_type), member.span) {
                self.emit(errors::definitions::member_twice(block, member, earlier));
            }
        }
    }
}
