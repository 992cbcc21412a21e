//! Finds the types that a debugger can reach from a unit's variables, and the names inside them.
//!
//! Machine code needs nothing of what lies behind a pointer, but a debugger follows it.

use base::IndexSet;
use mir::unit::{CodegenUnit, DebugInfo, VariantNames};
use query::{Cx, InputQueries};
use types::{LayoutQueries, SignatureQueries, Ty, TyKind, TypingEnv, VariantDef};

use crate::debug_futures;
use crate::unit::position;

/// How many pointers are followed in a row. `struct Nest<T>(Box<Nest<(T, T)>>)` has no last one.
const POINTER_DEPTH: usize = 6;

/// Adds the layouts of those types to the unit, too.
pub(crate) fn describe(cx: &Cx, unit: &mut CodegenUnit) -> DebugInfo {
    let directory = cx.options().working_directory.clone();
    let mut info = DebugInfo { directory, ..DebugInfo::default() };
    let mut pending = types_of_variables(unit);
    pending.extend(add_kept_variables(cx, unit, &mut info));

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
            } else if let Some((states, names)) = debug_futures::as_enum(cx, ty, &layout) {
                info.futures.insert(ty, states);
                info.variants.insert(ty, names);
            }
            unit.layouts.insert(ty, layout);
        }
        pending = pointees;
    }
    info
}

/// The variables that `poll` functions have in their futures. Returns their types.
fn add_kept_variables(cx: &Cx, unit: &mut CodegenUnit, info: &mut DebugInfo) -> Vec<Ty> {
    let mut types = Vec::new();
    for (_, body) in unit.functions.values().filter_map(|function| function.definition.as_ref()) {
        let Some(variables) = debug_futures::kept_variables(cx, body) else { continue };
        for declaration in variables.iter().map(|variable| &variable.declaration) {
            unit.positions.insert(declaration.origin, position(cx, declaration.origin));
            types.push(declaration.ty);
        }
        info.kept_variables.insert(body.locals[mir::SELF_ARG].ty, variables);
    }
    types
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
