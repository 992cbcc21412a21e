//! Finds the types that a debugger can reach from a unit's variables, and the names inside them.
//!
//! Machine code needs nothing of what lies behind a pointer, but a debugger follows it.

use base::IndexSet;
use mir::unit::{CodegenUnit, DebugInfo, VariantNames};
use query::{Cx, InputQueries};
use types::{LayoutQueries, SignatureQueries, Ty, TyKind, TypingEnv, VariantDef};

/// How many pointers are followed in a row. `struct Nest<T>(Box<Nest<(T, T)>>)` has no last one.
const POINTER_DEPTH: usize = 6;

/// Adds the layouts of those types to the unit, too.
pub(crate) fn describe(cx: &Cx, unit: &mut CodegenUnit) -> DebugInfo {
    let directory = cx.options().working_directory.clone();
    let mut info = DebugInfo { directory, ..DebugInfo::default() };
    let mut pending = types_of_variables(unit);
    let mut seen = IndexSet::default();
    // Each round takes all that lies inside its types, and leaves what they point to for the next.
    for _ in 0..=POINTER_DEPTH {
        let mut pointees = Vec::new();
        while let Some(ty) = pending.pop() {
            if !seen.insert(ty) {
                continue;
            }
            let Ok(layout) = cx.layout_of(TypingEnv::monomorphic(), ty) else { continue };
            let fields = layout.variants.iter().flat_map(|variant| &variant.fields);
            pending.extend(fields.map(|field| field.ty).chain(ty.element()));
            pointees.extend(ty.pointee());

            if let TyKind::Adt(def, _) = ty.kind() {
                info.variants.insert(ty, cx.adt_def(def).variants.iter().map(names).collect());
            }
            unit.layouts.insert(ty, layout);
        }
        pending = pointees;
    }
    info
}

fn types_of_variables(unit: &CodegenUnit) -> Vec<Ty> {
    let bodies = unit.functions.values().filter_map(|function| function.definition.as_ref());
    let variables = bodies.flat_map(|(_, body)| &body.locals).filter(|local| local.name.is_some());
    variables.map(|variable| variable.ty).collect()
}

fn names(variant: &VariantDef) -> VariantNames {
    let fields = variant.fields.iter().map(|field| field.name).collect();
    VariantNames { name: variant.def.name(), fields }
}
