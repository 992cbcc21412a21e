//! Lowers items. Each becomes an owner of its own, and its parent keeps only its `DefId`.
//!
//! Imports, `extern crate` and macro definitions have done their work by now, and leave nothing.

use base::{DefId, HashMap, Span, Symbol};
use hir::{AdtKind, AnonConstRole, AssocItem, DefKind, ItemKind, LoweredCrate, Res, Resolved};
use query::Cx;
use syntax::ast::{self, NodeId, Safety};

use crate::elision::Elision;
use crate::errors::types as errors;
use crate::owners::{Lowerer, mutability};
use crate::suggestions::name_to_add_lifetime_to;
use crate::types::ImplTrait;

/// What an item is written in.
#[derive(Clone, Copy, PartialEq)]
pub enum Parent {
    ModuleOrBlock,
    InherentImpl,
    /// A trait, or an impl of one.
    Trait,
    Extern(hir::Abi),
}

pub fn lower_crate(cx: &Cx, Resolved { krate, names }: &Resolved) -> LoweredCrate {
    let mut lowerer = Lowerer::new(cx, krate, names);
    lowerer.lower_owner(cx.local_crate(), krate.span, None, |this| {
        let module = this.lower_module(NodeId::ROOT, &krate.items);
        this.bare_item(module)
    });
    lowerer.out
}

impl Lowerer<'_> {
    /// Returns the owners that the item became.
    pub fn lower_item(&mut self, item: &ast::Item, parent: Parent) -> Vec<DefId> {
        let name = match &item.kind {
            // The block is no item in HIR, and its members take its place.
            ast::ItemKind::ExternBlock { abi, items, .. } => {
                let parent = Parent::Extern(self.lower_abi(Some(*abi)));
                return items.iter().flat_map(|item| self.lower_item(item, parent)).collect();
            }
            ast::ItemKind::Use(_)
            | ast::ItemKind::ExternCrate { .. }
            | ast::ItemKind::MacroRules(_)
            | ast::ItemKind::MacroCall(_)
            | ast::ItemKind::Refused(_) => return Vec::new(),
            // An impl has no name, so a message about it points at its header.
            ast::ItemKind::Impl(block) => item.name.span.to(block.self_ty.span),
            ast::ItemKind::Fn(_)
            | ast::ItemKind::Struct(..)
            | ast::ItemKind::Union(..)
            | ast::ItemKind::Enum(..)
            | ast::ItemKind::Trait(_)
            | ast::ItemKind::TypeAlias { .. }
            | ast::ItemKind::Const { .. }
            | ast::ItemKind::Static { .. }
            | ast::ItemKind::Module { .. } => item.name.span,
        };

        let def = self.names.defs[&item.id];
        self.lower_owner(def, item.span, Some(name), |this| this.lower_declaration(item, parent));
        vec![def]
    }

    fn lower_declaration(&mut self, item: &ast::Item, parent: Parent) -> hir::Item {
        let def = self.owner.def;
        self.register_lang_item(def, &item.attributes);
        let attributes = self.lower_attributes(item, matches!(parent, Parent::Extern(_)));
        self.owner.lifetimes.could_be_declared_after = name_to_add_lifetime_to(item);

        // The parameters are complete only after the signature, since `&T` and `impl Trait` add some.
        let written = item.kind.generics().map(|generics| self.lower_generics(generics));
        let kind = self.lower_item_kind(item, parent);
        let generics = self.with_synthetic_params(written.unwrap_or_default());

        let visibility = self.names.visibilities[&item.id];
        hir::Item { def, visibility, attributes, generics, kind }
    }

    fn lower_item_kind(&mut self, item: &ast::Item, parent: Parent) -> ItemKind {
        match &item.kind {
            ast::ItemKind::Module { items, .. } => self.lower_module(item.id, items),
            ast::ItemKind::Fn(function) => ItemKind::Fn(self.lower_fn(function, parent)),
            ast::ItemKind::Const { ty, value } => ItemKind::Const(self.lower_global(ty, value)),
            ast::ItemKind::Static { mutability: written, ty, value, safety } => ItemKind::Static {
                is_safe: *safety == Safety::Safe,
                ty: self.lower_global(ty, value),
                mutability: mutability(*written),
                foreign: matches!(parent, Parent::Extern(_)),
            },
            ast::ItemKind::TypeAlias { generics, bounds, ty, .. } => {
                self.lower_alias(generics, bounds, ty.as_deref(), parent)
            }

            // HIR has one form for these three: a list of variants.
            ast::ItemKind::Struct(_, fields) => self.lower_struct(AdtKind::Struct, item, fields),
            ast::ItemKind::Union(_, fields) => self.lower_struct(AdtKind::Union, item, fields),
            ast::ItemKind::Enum(_, variants) => {
                let variants = variants.iter().map(|it| self.lower_variant(it)).collect();
                ItemKind::Adt(hir::Adt { kind: AdtKind::Enum, variants })
            }

            ast::ItemKind::Trait(declaration) => ItemKind::Trait(self.lower_trait(declaration)),
            ast::ItemKind::Impl(block) => ItemKind::Impl(self.lower_impl(block)),
            ast::ItemKind::Use(_)
            | ast::ItemKind::ExternCrate { .. }
            | ast::ItemKind::ExternBlock { .. }
            | ast::ItemKind::MacroRules(_)
            | ast::ItemKind::MacroCall(_)
            | ast::ItemKind::Refused(_) => {
                base::bug!("{} should not be an owner", item.kind.describe())
            }
        }
    }

    fn lower_alias(
        &mut self,
        generics: &ast::Generics,
        bounds: &[ast::Bound],
        ty: Option<&ast::Ty>,
        parent: Parent,
    ) -> ItemKind {
        let bounds = self.with_elision(Elision::Bound, |this| this.lower_bounds(bounds));

        self.owner.impl_trait = ImplTrait::Unstable;
        let elision = match parent {
            Parent::Trait if generics.params.is_empty() => Elision::AssociatedType,
            Parent::Trait => Elision::Bound,
            _ => Elision::Missing,
        };
        let ty = ty.map(|ty| self.with_elision(elision, |this| this.lower_ty(ty)));
        ItemKind::Type { bounds, ty }
    }

    fn lower_trait(&mut self, declaration: &ast::Trait) -> hir::Trait {
        hir::Trait {
            is_unsafe: declaration.is_unsafe,
            is_auto: declaration.is_auto,
            supertraits: self.lower_bounds(&declaration.supertraits),
            items: self.lower_members(&declaration.items, Parent::Trait),
        }
    }

    /// A `mod` has its own traits in scope, and none of those around it.
    fn lower_module(&mut self, id: NodeId, items: &[ast::Item]) -> ItemKind {
        let traits = self.names.traits_in_scope[&id].clone();
        let outer = std::mem::replace(&mut self.traits_in_scope, traits);
        let children = items.iter().flat_map(|it| self.lower_item(it, Parent::ModuleOrBlock));
        let children = children.collect();
        self.traits_in_scope = outer;
        ItemKind::Module(children)
    }

    fn lower_fn(&mut self, function: &ast::Function, parent: Parent) -> hir::Fn {
        let decl = self.lower_signature(function, parent);
        if let Some(body) = &function.body {
            self.with_elision(Elision::Inferred, |this| this.lower_fn_body(function, body));
        }
        let foreign = matches!(parent, Parent::Extern(_));
        let ast::FnHeader { is_const, is_async, .. } = function.header;
        hir::Fn { decl, is_const, is_async, has_self: function.has_self(), foreign }
    }

    fn lower_signature(&mut self, function: &ast::Function, parent: Parent) -> hir::FnDecl {
        let header = &function.header;
        let (abi, foreign) = match parent {
            Parent::Extern(abi) => (abi, true),
            Parent::ModuleOrBlock | Parent::InherentImpl | Parent::Trait => {
                (self.lower_abi(header.abi), false)
            }
        };
        // The compiler cannot check a foreign function, so it is unsafe unless it is declared `safe`.
        let is_unsafe =
            header.safety == Safety::Unsafe || (foreign && header.safety == Safety::Default);

        self.owner.impl_trait = ImplTrait::Parameter;
        let types = function.params.iter().map(|param| &*param.ty);
        let rule = if header.is_async { Elision::AsyncInput } else { Elision::Input };
        let (inputs, elision) = self.lower_inputs(types, rule, function.has_self());

        // An opaque type needs a body to choose it.
        self.owner.impl_trait = if foreign { ImplTrait::Forbidden } else { ImplTrait::Opaque };
        let end = function.signature_span.last_byte();
        let output = if header.is_async && !foreign {
            self.lower_async_output(function, elision)
        } else {
            self.lower_output(function.output.as_deref(), elision, end)
        };

        self.owner.impl_trait = ImplTrait::Forbidden;
        hir::FnDecl { inputs, output, is_unsafe, abi, variadic: function.is_variadic }
    }

    fn lower_fn_body(&mut self, function: &ast::Function, body: &ast::Block) {
        if function.header.is_async {
            self.lower_async_fn_body(function, body);
            return;
        }
        if !function.header.is_const && self.owner.def.name() != "main" {
            self.owner.could_be_async = Some(function.signature_span);
        }
        let params = function.params.iter().map(|param| self.lower_pat(&param.pat)).collect();
        let value = self.lower_block(body);
        self.set_body(params, value);
    }

    /// Lowers a constant or a static, and returns its type.
    fn lower_global(&mut self, ty: &ast::Ty, value: &Option<Box<ast::Expr>>) -> hir::Ty {
        let ty = self.with_elision(Elision::Static, |this| this.lower_ty(ty));
        if let Some(value) = value {
            self.lower_initializer(value);
        }
        ty
    }

    fn lower_struct(&mut self, kind: AdtKind, item: &ast::Item, fields: &ast::Fields) -> ItemKind {
        let variant = hir::Variant {
            id: self.focused_id(item.span, item.name.span),
            def: self.owner.def,
            shape: fields.shape.into(),
            fields: self.lower_fields(fields),
            discriminant: None,
            non_exhaustive: ast::Attribute::find(&item.attributes, "non_exhaustive").is_some(),
        };
        ItemKind::Adt(hir::Adt { kind, variants: vec![variant] })
    }

    fn lower_variant(&mut self, variant: &ast::Variant) -> hir::Variant {
        let def = self.names.defs[&variant.id];
        self.locate(def, variant.span, Some(variant.name.span));
        self.register_lang_item(def, &variant.attributes);

        let role = AnonConstRole::Discriminant(self.owner.def);
        let discriminant = variant.discriminant.as_ref();
        hir::Variant {
            id: self.focused_id(variant.span, variant.name.span),
            def,
            shape: variant.fields.shape.into(),
            fields: self.lower_fields(&variant.fields),
            discriminant: discriminant.map(|it| self.lower_anon_const(&it.value, role)),
            non_exhaustive: ast::Attribute::find(&variant.attributes, "non_exhaustive").is_some(),
        }
    }

    fn lower_fields(&mut self, fields: &ast::Fields) -> Vec<hir::Field> {
        let mut declared: HashMap<Symbol, Span> = HashMap::default();
        let mut lowered = Vec::new();
        for (position, field) in fields.fields.iter().enumerate() {
            // The fields of a tuple struct are called `0`, `1` and so on.
            let name =
                field.name.unwrap_or_else(|| ast::Ident::new(&position.to_string(), field.span));
            if let Some(earlier) = declared.insert(name.name, field.span) {
                self.cx.emit(errors::field_twice(field.span, name, earlier));
                continue;
            }
            lowered.push(hir::Field {
                id: self.focused_id(field.span, name.span),
                name: name.name,
                visibility: self.names.visibilities[&field.id],
                ty: self.lower_ty(&field.ty),
            });
        }
        lowered
    }

    fn lower_impl(&mut self, block: &ast::Impl) -> hir::Impl {
        let (of_trait, self_ty) = self.with_elision(Elision::ImplHeader, |this| {
            let of_trait = block.of_trait.as_ref().map(|path| this.lower_trait_path(path));
            (of_trait, this.lower_ty(&block.self_ty))
        });

        // Inside an impl, its trait is in scope even if it was named by a longer path.
        let outer_traits = self.traits_in_scope.len();
        if let Some(hir::Path { res: Res::Def(DefKind::Trait, def), .. }) = of_trait
            && !self.traits_in_scope.contains(&def)
        {
            self.traits_in_scope.push(def);
        }
        let parent = if of_trait.is_some() { Parent::Trait } else { Parent::InherentImpl };
        let items = self.lower_members(&block.items, parent);
        self.traits_in_scope.truncate(outer_traits);

        hir::Impl {
            is_unsafe: block.is_unsafe,
            negative: block.is_negative,
            of_trait,
            self_ty,
            items,
        }
    }

    fn lower_members(&mut self, members: &[ast::Item], parent: Parent) -> Vec<AssocItem> {
        let mut lowered = Vec::new();
        for member in members {
            if let Some(def) = self.lower_item(member, parent).pop() {
                lowered.extend(summary(member, def));
            }
        }
        lowered
    }
}

/// What a trait or an impl knows of a member without looking at its item.
fn summary(member: &ast::Item, def: DefId) -> Option<AssocItem> {
    let (kind, has_self, has_value) = match &member.kind {
        ast::ItemKind::Fn(function) => {
            (DefKind::AssocFn, function.has_self(), function.body.is_some())
        }
        ast::ItemKind::Const { value, .. } => (DefKind::AssocConst, false, value.is_some()),
        ast::ItemKind::TypeAlias { ty, .. } => (DefKind::AssocTy, false, ty.is_some()),

        // An earlier stage has refused these as members.
        ast::ItemKind::Struct(..)
        | ast::ItemKind::Union(..)
        | ast::ItemKind::Enum(..)
        | ast::ItemKind::Trait(_)
        | ast::ItemKind::Impl(_)
        | ast::ItemKind::Static { .. }
        | ast::ItemKind::Module { .. }
        | ast::ItemKind::Use(_)
        | ast::ItemKind::ExternCrate { .. }
        | ast::ItemKind::ExternBlock { .. }
        | ast::ItemKind::MacroRules(_)
        | ast::ItemKind::MacroCall(_)
        | ast::ItemKind::Refused(_) => return None,
    };
    Some(AssocItem { def, kind, has_self, has_value })
}
