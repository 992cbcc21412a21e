//! Describes futures to a debugger: the variables that `poll` keeps in one, and its states.
//!
//! ```text
//! print label                        the argument of `poll`, followed, and 24 bytes on
//! print task.variants.AtLine11       AtLine11 { minutes: 2, label: .. }
//! ```

use base::Symbol;
use mir::StateMachine;
use mir::unit::{KeptVariable, VariantNames};
use mir::{Body, BodyKind, FutureVariable, LocalDecl, MirQueries, Projection, SELF_ARG};
use query::Cx;
use types::coroutine::{RETURNED, UNRESUMED};
use types::layout::{ScalarAt, Tagging, VariantLayout};
use types::{Layout, LayoutQueries, Ty, TyKind, TypingEnv, reflection};

/// `None` unless `body` is a `poll` function.
pub(crate) fn kept_variables(cx: &Cx, body: &Body) -> Option<Vec<KeptVariable>> {
    if body.kind != BodyKind::Poll {
        return None;
    }
    let TyKind::Adt(_, pinned) = body.locals[SELF_ARG].ty.kind() else { return None };
    let future = pinned.type_at(0).pointee()?;
    let machine = cx.state_machine(body.def)?;
    machine.variables.iter().map(|variable| locate(cx, future, variable)).collect()
}

fn locate(cx: &Cx, future: Ty, variable: &FutureVariable) -> Option<KeptVariable> {
    let field_of =
        |ty, index| Some(cx.layout_of(TypingEnv::monomorphic(), ty).ok()?.field(0, index));
    let first = field_of(future, variable.field as u32)?;
    let mut ty = first.ty;
    let mut offsets = vec![first.offset];
    for &step in &variable.path {
        if let Projection::Field(index, _) = step {
            let field = field_of(ty, index)?;
            *offsets.last_mut()? += field.offset;
            ty = field.ty;
        } else {
            offsets.push(0);
            ty = ty.pointee()?;
        }
    }

    // What is captured of a `&str` is `*text`, which has no size. The reference is shown for it.
    if !cx.layout_of(TypingEnv::monomorphic(), ty).ok()?.is_sized {
        offsets.pop();
        ty = ty.reference(types::Mutability::Not);
    }
    let name = variable.declaration.name.map(|name| identifier(name.as_str()));
    let declaration = LocalDecl { ty, name, ..variable.declaration };
    Some(KeptVariable { declaration, offsets })
}

/// The same bytes as an enum whose tag is the state. `None` unless `ty` is a future.
pub(crate) fn as_enum(cx: &Cx, ty: Ty, layout: &Layout) -> Option<(Layout, Vec<VariantNames>)> {
    let machine = cx.state_machine(ty.coroutine_body()?)?;
    let field_at = |field: usize| layout.field(0, field as u32);
    let state = field_at(machine.state_field());
    let (_, scalar) = cx.layout_of(TypingEnv::monomorphic(), state.ty).ok()?.scalars()[0];

    let mut variants = Vec::new();
    let mut names: Vec<VariantNames> = Vec::new();
    for state in 0..machine.state_count() {
        let held = machine.fields_in(state);
        variants.push(VariantLayout {
            fields: held.iter().copied().map(field_at).collect(),
            discriminant: state.into(),
            uninhabited: false,
        });

        let mut name = state_name(cx, &machine, state);
        if names.iter().any(|earlier| earlier.name == name.as_str()) {
            name += &format!("State{state}");
        }
        let fields = held.iter().map(|&field| identifier(&machine.field_name(field))).collect();
        names.push(VariantNames { name: Symbol::new(&name), fields });
    }
    let tagging = Tagging::Direct(ScalarAt { offset: state.offset, scalar });
    Some((Layout { variants, tagging, ..layout.clone() }, names))
}

fn state_name(cx: &Cx, machine: &StateMachine, state: u32) -> String {
    match (state, machine.suspension(state)) {
        (_, Some(suspension)) => match reflection::position(cx, suspension.origin) {
            Some((_, at)) => format!("AtLine{}", at.line),
            None => "Waiting".to_owned(),
        },
        (UNRESUMED, None) => "NotStarted".to_owned(),
        (RETURNED, None) => "Returned".to_owned(),
        (_, None) => "RunningOrPanicked".to_owned(),
    }
}

/// A name must be one that can be typed: `point.x` is `point__x`, `future#2` is `future_2`, and
/// `{argument 1}` is `argument_1`.
fn identifier(name: &str) -> Symbol {
    Symbol::new(&name.replace(['*', '{', '}'], "").replace('.', "__").replace(['#', ' '], "_"))
}
