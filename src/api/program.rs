//! A crate as a tool sees it, and its items.

use base::{DefId, Diagnostic, HirId, Span};
use hir::{AdtKind, HirLookups, HirQueries, Visibility};
use query::{Cx, InputQueries};
use types::reflection::full_name;
use types::{SignatureQueries, TyKind, TypeckQueries};

use super::{Expression, Location};

/// The crate that is being compiled.
///
/// Each question does whatever work it needs, so any can be asked in any callback.
pub struct Program<'a> {
    cx: &'a Cx,
}

/// A definition in the crate: a function, a type, a member of an impl, and so on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Item {
    /// Where it is defined, from its crate on: `app::shapes::Circle::new`, or
    /// `<app::shapes::Circle as app::Area>::area` in an impl of a trait.
    pub path: String,
    /// What sort of thing it defines.
    pub kind: ItemKind,
    /// Whether it is `pub`, with no restriction.
    pub is_public: bool,
    /// Where it is written, or the macro call that made it.
    pub location: Location,
    def: DefId,
}

/// What an [`Item`] defines. A member of a trait or an impl has the same kind as a free item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ItemKind {
    /// `mod`, or the crate itself.
    Module,
    /// `fn`
    Function,
    /// `const`
    Constant,
    /// `static`
    Static,
    /// `type`
    TypeAlias,
    /// `struct`
    Struct,
    /// `enum`
    Enum,
    /// `union`
    Union,
    /// `trait`
    Trait,
    /// `impl`
    Impl,
}

impl Program<'_> {
    pub(super) fn new(cx: &Cx) -> Program<'_> {
        Program { cx }
    }

    /// The crate's name.
    pub fn name(&self) -> &str {
        self.cx.local_crate().name().as_str()
    }

    /// Every item in the order written, each before those inside it.
    pub fn items(&self) -> Vec<Item> {
        self.cx.owners(self.cx.local_crate()).iter().filter_map(|&def| self.item(def)).collect()
    }

    /// The body of a function, a constant or a static, with its types.
    pub fn body(&self, item: &Item) -> Option<Expression> {
        let body = self.cx.hir_body(item.def)?;
        Expression::new(self, &self.cx.typeck(item.def), &body.value)
    }

    /// Raises a warning that `#[allow(name)]` silences, and that `#[deny(name)]` or `-D name`
    /// makes an error.
    pub fn lint(&self, name: &str, at: &Location, message: &str) {
        self.cx.emit(Diagnostic::lint(name, at.span, message));
    }

    /// Reports an error.
    pub fn error(&self, at: &Location, message: &str) {
        self.cx.emit(Diagnostic::error(at.span, message));
    }

    /// The compiler's own queries. See [`internals`](crate::internals).
    pub fn queries(&self) -> &Cx {
        self.cx
    }

    fn item(&self, def: DefId) -> Option<Item> {
        let item = self.cx.item(def);
        let kind = kind_of(&item)?;
        Some(Item {
            path: self.path(def),
            kind,
            is_public: item.visibility == Visibility::Public,
            location: self.location(self.cx.span_of(HirId::of_owner(def).into())?)?,
            def,
        })
    }

    pub(super) fn path(&self, def: DefId) -> String {
        let cx = self.cx;
        let name = def.name();
        let Some(container) = cx.container_of(def).filter(|it| it.as_impl().is_some()) else {
            return def.to_string();
        };
        let ty = cx.type_of(container.def);
        match (cx.impl_trait_ref(container.def), ty.kind()) {
            (Some(of_trait), _) => format!("<{} as {}>::{name}", full_name(ty), of_trait.def),
            (None, TyKind::Adt(adt, _)) => format!("{adt}::{name}"),
            (None, _) => format!("<{}>::{name}", full_name(ty)),
        }
    }

    pub(super) fn location(&self, span: Span) -> Option<Location> {
        let span = span.source_call_site();
        Some(Location { file: self.cx.source_file(span.file).ok()?, span })
    }
}

/// `None` for what the compiler treats as an item, and the programmer would not.
fn kind_of(item: &hir::Item) -> Option<ItemKind> {
    Some(match &item.kind {
        hir::ItemKind::Module(_) => ItemKind::Module,
        hir::ItemKind::Fn(_) => ItemKind::Function,
        hir::ItemKind::Const(_) => ItemKind::Constant,
        hir::ItemKind::Static { .. } => ItemKind::Static,
        hir::ItemKind::Type { .. } => ItemKind::TypeAlias,
        hir::ItemKind::Adt(adt) => match adt.kind {
            AdtKind::Struct => ItemKind::Struct,
            AdtKind::Enum => ItemKind::Enum,
            AdtKind::Union => ItemKind::Union,
        },
        hir::ItemKind::Trait(_) => ItemKind::Trait,
        hir::ItemKind::Impl(_) => ItemKind::Impl,
        hir::ItemKind::Opaque(..) | hir::ItemKind::AnonConst(_) => return None,
    })
}
