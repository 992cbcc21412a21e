//! Prints items.

use super::Source;
use crate::ast::*;
use crate::token::Delimiter;

impl Source {
    /// With an empty line between each two.
    pub(super) fn items(&mut self, items: &[Item]) -> &mut Self {
        for (position, item) in items.iter().enumerate() {
            if position > 0 {
                self.newline();
            }
            self.item(item).newline();
        }
        self
    }

    pub(super) fn item(&mut self, item: &Item) -> &mut Self {
        self.at(item.span, |this| {
            this.attributes(&item.attributes);
            this.visibility(&item.visibility).item_kind(item.name, &item.kind)
        })
    }

    fn item_kind(&mut self, name: Ident, kind: &ItemKind) -> &mut Self {
        match kind {
            ItemKind::Fn(function) => self.function(name, function),
            ItemKind::Struct(generics, fields) => self.structure(name, generics, fields),
            ItemKind::Union(generics, fields) => {
                self.head("union ", name, generics).where_clause(generics).fields(fields)
            }
            ItemKind::Enum(generics, variants) => self.enumeration(name, generics, variants),
            ItemKind::Trait(definition) => self.trait_definition(name, definition),
            ItemKind::Impl(block) => self.implementation(block),
            ItemKind::TypeAlias { generics, bounds, ty } => {
                self.head("type ", name, generics).colon_bounds(bounds);
                self.optional(" = ", ty.as_deref(), Self::ty).where_clause(generics).plain(";")
            }
            ItemKind::Const { ty, value } => {
                self.keyword("const ").value(name, ty, value.as_deref())
            }
            ItemKind::Static { safety, mutability, ty, value } => self
                .safety(*safety)
                .keyword("static ")
                .mutability(*mutability)
                .value(name, ty, value.as_deref()),
            ItemKind::Module { items, .. } => {
                self.keyword("mod ").name(name).plain(" ").braced(items, Self::item)
            }
            ItemKind::Use(tree) => self.keyword("use ").use_tree(tree).plain(";"),
            ItemKind::ExternCrate { original } => {
                self.keyword("extern crate ").name(*original).keyword(" as ").name(name).plain(";")
            }
            ItemKind::ExternBlock { is_unsafe, abi, items } => {
                self.keyword_if(*is_unsafe, "unsafe ").abi(Some(*abi)).braced(items, Self::item)
            }
            ItemKind::MacroRules(_) => self.keyword("macro_rules! ").name(name).plain(" { .. }"),
            ItemKind::MacroCall(call) if call.arguments.delimiter == Delimiter::Brace => {
                self.macro_call(call)
            }
            ItemKind::MacroCall(call) => self.macro_call(call).plain(";"),
            ItemKind::Refused(_) => self.plain("{error}"),
        }
    }

    /// A `where` clause comes before braces, but after parentheses.
    fn structure(&mut self, name: Ident, generics: &Generics, fields: &Fields) -> &mut Self {
        self.head("struct ", name, generics);
        match fields.shape {
            Shape::Named => self.where_clause(generics).fields(fields),
            Shape::Tuple | Shape::Unit => self.fields(fields).where_clause(generics).plain(";"),
        }
    }

    fn enumeration(&mut self, name: Ident, generics: &Generics, variants: &[Variant]) -> &mut Self {
        self.head("enum ", name, generics).where_clause(generics);
        self.plain(" ").braced(variants, Self::variant)
    }

    fn trait_definition(&mut self, name: Ident, definition: &Trait) -> &mut Self {
        let Trait { is_unsafe, is_auto, generics, supertraits, items } = definition;
        self.keyword_if(*is_unsafe, "unsafe ").keyword_if(*is_auto, "auto ");
        self.head("trait ", name, generics).colon_bounds(supertraits).where_clause(generics);
        self.plain(" ").braced(items, Self::item)
    }

    fn visibility(&mut self, visibility: &Visibility) -> &mut Self {
        match visibility {
            Visibility::Inherited => self,
            Visibility::Public(_) => self.keyword("pub "),
            Visibility::Restricted(path) => self
                .keyword("pub")
                .plain("(")
                .keyword_if(path.segments.len() > 1, "in ")
                .path(path, "<")
                .plain(") "),
        }
    }

    fn safety(&mut self, safety: Safety) -> &mut Self {
        self.keyword_if(safety == Safety::Safe, "safe ")
            .keyword_if(safety == Safety::Unsafe, "unsafe ")
    }

    fn head(&mut self, keyword: &str, name: Ident, generics: &Generics) -> &mut Self {
        self.keyword(keyword).name(name).generic_params(&generics.params)
    }

    fn value(&mut self, name: Ident, ty: &Ty, value: Option<&Expr>) -> &mut Self {
        self.name(name).plain(": ").ty(ty);
        self.optional(" = ", value, Self::expr).plain(";")
    }

    fn function(&mut self, name: Ident, function: &Function) -> &mut Self {
        let Function { header, generics, params, is_variadic, output, body, .. } = function;
        self.keyword_if(header.is_const, "const ").keyword_if(header.is_async, "async ");
        self.safety(header.safety).abi(header.abi).head("fn ", name, generics);
        self.inputs(params, *is_variadic, Self::param);
        self.optional(" -> ", output.as_deref(), Self::ty).where_clause(generics);
        match body {
            Some(body) => self.plain(" ").block(body),
            None => self.plain(";"),
        }
    }

    /// A closure's parameter that was written without a type is printed without one.
    pub(super) fn param(&mut self, param: &Param) -> &mut Self {
        self.pat(&param.pat);
        if param.ty.kind == TyKind::Infer { self } else { self.plain(": ").ty(&param.ty) }
    }

    fn implementation(&mut self, block: &Impl) -> &mut Self {
        self.keyword_if(block.is_unsafe, "unsafe ")
            .keyword("impl")
            .generic_params(&block.generics.params)
            .plain(" ");
        if let Some(path) = &block.of_trait {
            self.keyword_if(block.is_negative, "!").path(path, "<").keyword(" for ");
        }
        self.ty(&block.self_ty);
        self.where_clause(&block.generics).plain(" ").braced(&block.items, Self::item)
    }

    fn fields(&mut self, fields: &Fields) -> &mut Self {
        match fields.shape {
            Shape::Named => {
                self.plain(" ").braced(&fields.fields, |this, field| this.field(field).plain(","))
            }
            Shape::Tuple => self.plain("(").separated(", ", &fields.fields, Self::field).plain(")"),
            Shape::Unit => self,
        }
    }

    fn field(&mut self, field: &FieldDef) -> &mut Self {
        self.at(field.span, |this| {
            this.visibility(&field.visibility);
            this.optional("", field.name.as_ref(), |this, name| this.name(*name).plain(": "))
                .ty(&field.ty)
        })
    }

    fn variant(&mut self, variant: &Variant) -> &mut Self {
        let discriminant = variant.discriminant.as_ref().map(|constant| &*constant.value);
        self.at(variant.span, |this| {
            this.name(variant.name)
                .fields(&variant.fields)
                .optional(" = ", discriminant, Self::expr)
                .plain(",")
        })
    }

    fn use_tree(&mut self, tree: &UseTree) -> &mut Self {
        self.path(&tree.prefix, "<");
        let separator = if tree.prefix.segments.is_empty() { "" } else { "::" };
        match &tree.kind {
            UseTreeKind::Single { rename } => {
                self.optional(" as ", rename.as_ref(), |this, name| this.name(*name))
            }
            UseTreeKind::Glob => self.plain(separator).plain("*"),
            UseTreeKind::Nested(trees) => {
                self.plain(separator).plain("{").separated(", ", trees, Self::use_tree).plain("}")
            }
        }
    }
}
