//! The lint `endless_recursion`: a function that cannot return without calling itself.

use base::{Diagnostic, HashSet, HirId};
use hir::HirQueries;
use mir::*;
use query::{Cx, Providers};
use types::{Instance, TraitQueries, TyKind};

pub fn provide(providers: &mut Providers) {
    providers.wrap::<lint::lint_body>(|cx, owner, ()| {
        if cx.hir_body(owner).is_some() {
            check(cx, &cx.built_mir(owner));
        }
    });
}

fn report(cx: &Cx, body: &Body) {
    let at = HirId::of_owner(body.def);
    cx.emit(Diagnostic::lint("endless_recursion", at, "this cannot return without recursing"));
}

fn check(cx: &Cx, body: &Body) {
    let mut waiting = vec![START_BLOCK];
    let mut seen = HashSet::default();
    let mut has_recursed = false;
    while let Some(block) = waiting.pop() {
        match &body.blocks[block].terminator.kind {
            _ if !seen.insert(block) => {}
            TerminatorKind::Return => return,
            TerminatorKind::Call { callee, .. } if is_itself(cx, body, *callee) => {
                has_recursed = true
            }
            other => waiting.extend(other.successors()),
        }
    }
    if has_recursed {
        report(cx, body);
    }
}

fn is_itself(cx: &Cx, body: &Body, callee: Operand) -> bool {
    let TyKind::FnDef(def, args) = callee.ty(&body.locals).kind() else { return false };
    let instance = cx.resolve_instance(cx.typing_env(body.def), def, args);
    matches!(instance, Some(Instance::Item(def, _)) if def == body.def)
}
