//! Checks that each item may stand where it does.
//!
//! The grammar lets any item stand anywhere. This runs before the resolver hears of an item, so
//! later stages never meet a struct inside a trait, or a function in a module with no body.

use query::Cx;
use syntax::ast::*;

use crate::errors::items as errors;

/// What a list of items is inside of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Container {
    Module,
    Block,
    Trait,
    TraitImpl,
    InherentImpl,
    ExternBlock,
}

impl Container {
    /// What this kind of item is to the items directly inside it.
    pub fn of(kind: &ItemKind) -> Option<Container> {
        match kind {
            ItemKind::Module { .. } => Some(Container::Module),
            ItemKind::Trait(_) => Some(Container::Trait),
            ItemKind::Impl(block) if block.of_trait.is_some() => Some(Container::TraitImpl),
            ItemKind::Impl(_) => Some(Container::InherentImpl),
            ItemKind::ExternBlock { .. } => Some(Container::ExternBlock),
            ItemKind::Fn(_)
            | ItemKind::Struct(..)
            | ItemKind::Union(..)
            | ItemKind::Enum(..)
            | ItemKind::TypeAlias { .. }
            | ItemKind::Const { .. }
            | ItemKind::Static { .. }
            | ItemKind::Use(_)
            | ItemKind::ExternCrate { .. }
            | ItemKind::MacroRules(_)
            | ItemKind::MacroCall(_)
            | ItemKind::Refused(_) => None,
        }
    }

    pub fn is_associated(self) -> bool {
        matches!(self, Container::Trait | Container::TraitImpl | Container::InherentImpl)
    }

    /// Its items are those of a trait, declared or implemented.
    pub fn belongs_to_trait(self) -> bool {
        matches!(self, Container::Trait | Container::TraitImpl)
    }

    pub fn describe(self) -> &'static str {
        match self {
            Container::Module => "a module",
            Container::Block => "a block",
            Container::Trait => "a trait",
            Container::TraitImpl => "an impl",
            Container::InherentImpl => "an impl of no trait",
            Container::ExternBlock => "an extern block",
        }
    }

    pub fn can_hold(self, kind: &ItemKind) -> bool {
        match kind {
            ItemKind::Fn(_) | ItemKind::MacroCall(_) | ItemKind::Refused(_) => true,
            ItemKind::Const { .. } => self != Container::ExternBlock,
            ItemKind::Static { .. } => !self.is_associated(),
            ItemKind::TypeAlias { .. } => {
                !matches!(self, Container::InherentImpl | Container::ExternBlock)
            }
            ItemKind::Struct(..)
            | ItemKind::Union(..)
            | ItemKind::Enum(..)
            | ItemKind::Trait(_)
            | ItemKind::Impl(_)
            | ItemKind::Module { .. }
            | ItemKind::Use(_)
            | ItemKind::ExternCrate { .. }
            | ItemKind::ExternBlock { .. }
            | ItemKind::MacroRules(_) => matches!(self, Container::Module | Container::Block),
        }
    }
}

/// Says whether the item can stay, after mending a body that is missing or should not be there.
pub(crate) fn admit(cx: &Cx, item: &mut Item, container: Container) -> bool {
    if let ItemKind::Refused(error) = &item.kind {
        cx.emit((**error).clone());
        return false;
    }
    if !container.can_hold(&item.kind) {
        if let ItemKind::TypeAlias { .. } = item.kind {
            cx.emit(errors::misplaced_type_alias(&item.kind, container, item.span));
        } else {
            cx.emit(errors::misplaced(&item.kind, container, item.span));
        }
        return false;
    }

    // These may have a body or not.
    if container == Container::Trait || Attribute::find(&item.attributes, "intrinsic").is_some() {
        return true;
    }
    let needs_body = container != Container::ExternBlock;
    let was_wrong = set_body(item, needs_body);
    if was_wrong && needs_body {
        cx.emit(errors::missing_body(&item.kind, container, item.span));
    } else if was_wrong {
        cx.emit(errors::unwanted_body(&item.kind, container, item.span));
    }
    true
}

/// Takes the body away or supplies an erroneous one, and says whether that changed anything.
fn set_body(item: &mut Item, wanted: bool) -> bool {
    fn set<T>(body: &mut Option<T>, wanted: bool, placeholder: impl FnOnce() -> T) -> bool {
        let is_wrong = body.is_some() != wanted;
        if is_wrong {
            *body = wanted.then(placeholder);
        }
        is_wrong
    }

    let span = item.span;
    let error = || Expr::new(ExprKind::Error, span);
    match &mut item.kind {
        ItemKind::Fn(function) => set(&mut function.body, wanted, || {
            let stmts = vec![Stmt::new(StmtKind::Expr(error()), span)];
            Box::new(Block { id: NodeId::UNASSIGNED, stmts, is_unsafe: false, span })
        }),
        ItemKind::Const { value, .. } | ItemKind::Static { value, .. } => set(value, wanted, error),
        ItemKind::TypeAlias { ty, .. } => set(ty, wanted, || Ty::new(TyKind::Error, span)),
        ItemKind::Struct(..)
        | ItemKind::Union(..)
        | ItemKind::Enum(..)
        | ItemKind::Trait(_)
        | ItemKind::Impl(_)
        | ItemKind::Module { .. }
        | ItemKind::Use(_)
        | ItemKind::ExternCrate { .. }
        | ItemKind::ExternBlock { .. }
        | ItemKind::MacroRules(_)
        | ItemKind::MacroCall(_)
        | ItemKind::Refused(_) => false,
    }
}
