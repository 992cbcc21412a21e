//! The `hir` listing: one owner, printed as the Rust that it has become.
//!
//! It is not quite Rust. What lowering made up gets a name that no program could write, such as
//! `'_1` or `{impl Trait}`, and the members of a module, a trait or an impl are only named.

mod expressions;
mod patterns;
mod types;

use base::{Class, DefId, HirId, Listing, Printer};
use hir::{AdtKind, HirLookups, HirQueries, Item, ItemKind, VariantShape};
use query::Cx;

pub fn listing(cx: &Cx, owner: DefId) -> Listing {
    let mut out = Printer::default();
    let item = cx.item(owner);
    let body = cx.hir_body(owner);
    out.at(HirId::of_owner(owner), |out| Lister { cx, body: body.as_deref() }.item(out, &item));
    out.finish()
}

/// The name of a generic parameter. Those that lowering made up are numbered.
pub fn param_name(def: DefId) -> String {
    match (def.name().as_str(), def.number()) {
        ("'_", number) => format!("'_{}", number + 1),
        (name, number) if name.starts_with('{') && number > 0 => format!("{name}#{number}"),
        (name, _) => name.to_owned(),
    }
}

struct Lister<'a> {
    cx: &'a Cx,
    body: Option<&'a hir::Body>,
}

impl Lister<'_> {
    fn item(&self, out: &mut Printer, item: &Item) {
        match &item.kind {
            ItemKind::Module(children) => {
                self.header(out, "mod", item);
                // An impl has no name to be listed by. It follows, as every item does.
                let is_named = |&def: &DefId| self.cx.item(def).as_impl().is_none();
                members(out, children.iter().copied().filter(is_named));
            }
            ItemKind::Fn(function) => self.function(out, item, function),
            ItemKind::Const(ty) => self.global(out, "const", item, Some(ty)),
            ItemKind::Static { ty, mutability: hir::Mutability::Mut, .. } => {
                self.global(out, "static mut", item, Some(ty));
            }
            ItemKind::Static { ty, .. } => self.global(out, "static", item, Some(ty)),
            ItemKind::AnonConst(_) => self.global(out, "const", item, None),
            ItemKind::Type { bounds, ty } => self.alias(out, item, bounds, ty.as_ref()),
            ItemKind::Opaque(bounds, _) => self.alias(out, item, bounds, None),
            ItemKind::Adt(adt) => self.adt(out, item, adt),
            ItemKind::Trait(declaration) => self.trait_block(out, item, declaration),
            ItemKind::Impl(block) => self.impl_block(out, item, block),
        }
    }

    fn header(&self, out: &mut Printer, keyword: &str, item: &Item) {
        out.keyword(keyword).plain(" ").link(Class::Name, param_name(item.def), item.def);
        self.params(out, &item.generics);
    }

    fn function(&self, out: &mut Printer, item: &Item, function: &hir::Fn) {
        if function.is_const {
            out.keyword("const ");
        }
        types::qualifiers(out, &function.decl);
        self.header(out, "fn", item);
        self.signature(out, &function.decl, self.body.map_or(&[], |body| &body.params));
        self.where_clause(out, &item.generics);
        match self.body {
            Some(body) => self.expr(out.plain(" "), &body.value),
            None => {
                out.plain(";");
            }
        }
    }

    fn global(&self, out: &mut Printer, keyword: &str, item: &Item, ty: Option<&hir::Ty>) {
        self.header(out, keyword, item);
        if let Some(ty) = ty {
            self.ty(out.plain(": "), ty);
        }
        if let Some(body) = self.body {
            self.expr(out.plain(" = "), &body.value);
        }
        out.plain(";");
    }

    fn alias(&self, out: &mut Printer, item: &Item, bounds: &[hir::Bound], ty: Option<&hir::Ty>) {
        self.header(out, "type", item);
        self.colon_bounds(out, bounds);
        if let Some(ty) = ty {
            self.ty(out.plain(" = "), ty);
        }
        self.where_clause(out, &item.generics);
        out.plain(";");
    }

    fn adt(&self, out: &mut Printer, item: &Item, adt: &hir::Adt) {
        let keyword = match adt.kind {
            AdtKind::Struct => "struct",
            AdtKind::Enum => "enum",
            AdtKind::Union => "union",
        };
        self.header(out, keyword, item);
        self.where_clause(out, &item.generics);
        if adt.kind != AdtKind::Enum {
            self.fields(out, &adt.variants[0]);
            return;
        }

        out.plain(" {").newline();
        out.indented(|out| {
            for variant in &adt.variants {
                out.at(variant.id, |out| self.variant(out, variant));
            }
        });
        out.plain("}");
    }

    fn variant(&self, out: &mut Printer, variant: &hir::Variant) {
        self.fields(out.name(variant.def.name()), variant);
        if let Some(value) = variant.discriminant {
            out.plain(" = ").link(Class::Name, param_name(value), value);
        }
        out.plain(",").newline();
    }

    fn fields(&self, out: &mut Printer, variant: &hir::Variant) {
        let (open, close) = match variant.shape {
            VariantShape::Unit => return,
            VariantShape::Tuple => ("(", ")"),
            VariantShape::Named => (" { ", " }"),
        };
        out.plain(open).separated(", ", &variant.fields, |out, field| {
            out.at(field.id, |out| {
                if variant.shape == VariantShape::Named {
                    out.name(field.name).plain(": ");
                }
                self.ty(out, &field.ty);
            });
        });
        out.plain(close);
    }

    fn trait_block(&self, out: &mut Printer, item: &Item, declaration: &hir::Trait) {
        let keyword = if declaration.is_unsafe { "unsafe trait" } else { "trait" };
        self.header(out, keyword, item);
        self.colon_bounds(out, &declaration.supertraits);
        self.where_clause(out, &item.generics);
        members(out, item.members().iter().map(|member| member.def));
    }

    fn impl_block(&self, out: &mut Printer, item: &Item, block: &hir::Impl) {
        let keyword = if block.is_unsafe { "unsafe impl" } else { "impl" };
        self.params(out.keyword(keyword), &item.generics);
        if let Some(path) = &block.of_trait {
            self.path(out.plain(if block.negative { " !" } else { " " }), path, "");
            out.keyword(" for");
        }
        self.ty(out.plain(" "), &block.self_ty);
        self.where_clause(out, &item.generics);
        members(out, item.members().iter().map(|member| member.def));
    }
}

fn members(out: &mut Printer, defs: impl Iterator<Item = DefId>) {
    out.plain(" {");
    for (position, def) in defs.enumerate() {
        out.plain(if position == 0 { " " } else { ", " }).link(Class::Name, param_name(def), def);
    }
    out.plain(" }");
}
