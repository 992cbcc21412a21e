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
    let size_of = |field| Some(cx.layout_of(env, field).ok()?.size);
    let variant =
        |index| cx.field_types(env, ty, index).into_iter().map(size_of).sum::<Option<u64>>();
    let sizes: Option<Vec<u64>> = (0..cx.adt_def(def).variants.len()).map(variant).collect();
    let mut sizes = sizes.unwrap_or_default();
    sizes.sort_unstable();
    if let [.., second, largest] = sizes[..]
        && largest - second > 200
    {
        report(cx, def);
    }
}
