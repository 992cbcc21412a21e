//! Checks that each item may stand where it does.
//!
//! The grammar lets any item stand anywhere. This runs before the resolver hears of an item, so
//! later stages never meet a struct inside a trait, or a function in a module with no body.

use base::Diagnostic;
use query::Cx;
use syntax::ast::*;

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
            _ => None,
        }
    }

    pub fn is_associated(self) -> bool {
        matches!(self, Container::Trait | Container::TraitImpl | Container::InherentImpl)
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
            _ => matches!(self, Container::Module | Container::Block),
        }
    }
}

/// Says whether the item can stay, after mending a body that is missing or should not be there.
pub(crate) fn admit(cx: &Cx, item: &mut Item, container: Container) -> bool {
    if let ItemKind::Refused(error) = &item.kind {
        cx.emit((**error).clone());
        return false;
    }
    let (what, place) = (item.kind.describe(), container.describe());
    if !container.can_hold(&item.kind) {
        let code = matches!(item.kind, ItemKind::TypeAlias { .. }).then(|| "E0658".to_owned());
        cx.emit(Diagnostic {
            code,
            ..Diagnostic::error(item.span, format!("{what} cannot be in {place}"))
        });
        return false;
    }
    if container == Container::Trait || Attribute::find(&item.attributes, "intrinsic").is_some() {
        return true;
    }
    let needs_body = container != Container::ExternBlock;
    if set_body(item, needs_body) {
        let verb = if needs_body { "needs" } else { "cannot have" };
        cx.emit(Diagnostic::error(item.span, format!("{what} in {place} {verb} a definition")));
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
        _ => false,
    }
}
