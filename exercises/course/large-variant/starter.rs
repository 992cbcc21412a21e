//! The lint `large_variant`: one variant makes every value of its enum large.

use base::{DefId, Diagnostic, HirId};
use hir::{HirLookups, ItemKind};
use query::{Cx, Providers};
use types::layout::LayoutQueries;
use types::*;

pub fn provide(providers: &mut Providers) {
    providers.wrap::<lint::lint_body>(|cx, def, ()| {
        if matches!(cx.item(def).kind, ItemKind::Adt(_)) && cx.adt_def(def).is_enum() {
            check(cx, def, cx.type_of(def), cx.typing_env(def));
        }
    });
}

fn report(cx: &Cx, def: DefId) {
    let lint = Diagnostic::lint("large_variant", HirId::of_owner(def), "one variant is outsized");
    cx.emit(lint.help("put its fields in a `Box`"));
}

/// `ty` is the type of the enum `def`, and `env` is what its parameters promise.
fn check(cx: &Cx, def: DefId, ty: Ty, env: TypingEnv) {
    // Your code goes here.
}
