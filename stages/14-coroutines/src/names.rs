//! Remembers what the programmer calls the things in a future.
//!
//! ```text
//! label          =>      (*_1.pointer).3          `poll` has no local called `label`
//! ```
//!
//! A debugger must still find `label` by that name, and only on the lines where it is in scope.

use base::Symbol;
use hir::{Asyncness, HirLookups};
use mir::*;
use query::Cx;
use types::{Capture, CaptureMode, Mutability, TypeckQueries};

use crate::saved::Saved;

pub(crate) struct Names {
    pub captures: Vec<CapturedField>,
    pub variables: Vec<FutureVariable>,
}

pub(crate) fn of(cx: &Cx, saved: &Saved) -> Names {
    let body = saved.body;
    let captures = named_captures(cx, body);
    let asyncness = Asyncness::of(body.def).expect("it is a coroutine");

    let field_names = match asyncness {
        Asyncness::Closure => vec![Symbol::new("arguments"), Symbol::new("closure")],
        Asyncness::Block | Asyncness::Function => captures.iter().map(|&(name, _)| name).collect(),
    };
    let first_saved = field_names.len() + 1;
    let is_argument = asyncness == Asyncness::Function;
    let captured_field = |(field, name)| {
        let variable = if is_argument { variable_filled_from(body, field) } else { None };
        let position = variable.and_then(|local| saved.locals.get_index_of(&local));
        CapturedField { name, is_argument, moved_to: position.map(|it| first_saved + it) }
    };

    // An `async fn` sees its arguments only as the variables that it moves them into.
    let mut variables = if is_argument { Vec::new() } else { captured_variables(body, &captures) };
    for (field, &local) in (first_saved..).zip(&saved.locals) {
        let declaration = body.locals[local].clone();
        if declaration.name.is_some() {
            variables.push(FutureVariable { declaration, field, path: Vec::new() });
        }
    }
    Names { captures: field_names.into_iter().enumerate().map(captured_field).collect(), variables }
}

/// Each goes by the place that it was taken from, such as `point.x`.
fn named_captures(cx: &Cx, body: &Body) -> Vec<(Symbol, Capture)> {
    let results = cx.typeck(cx.owner_of(body.def));
    let named = |capture: &Capture| {
        let variable = *results.variables.get(capture.variable).expect("it was bound");
        (Symbol::new(&capture.place_in_source(cx, variable, |ty| ty)), capture.clone())
    };
    results.captures[&hir::written_body(body.def)].iter().map(named).collect()
}

fn captured_variables(body: &Body, captures: &[(Symbol, Capture)]) -> Vec<FutureVariable> {
    let holder = body.holder_of_captures().expect("it is a coroutine");
    let variable = |(index, (name, capture)): (usize, &(Symbol, Capture))| {
        let held = holder.field(index, capture.field_ty());
        let place = if capture.mode == CaptureMode::Value { held } else { held.deref() };
        let [Projection::Field(field, _), ref path @ ..] = place.projection[..] else {
            base::bug!("a capture should be in a field of the future")
        };
        let declaration = LocalDecl {
            ty: capture.ty,
            mutability: Mutability::Not,
            name: Some(*name),
            origin: capture.variable.into(),
            purpose: Purpose::Value,
            scope: OUTERMOST_SCOPE,
        };
        FutureVariable { declaration, field: field as usize, path: path.to_vec() }
    };
    captures.iter().enumerate().map(variable).collect()
}

/// The `x` of the `let x = x` that an `async fn` starts with.
fn variable_filled_from(body: &Body, field: usize) -> Option<Local> {
    body.statements().find_map(|(_, statement)| {
        let (variable, &Rvalue::Use(operand)) = statement.as_assignment()? else { return None };
        let source = operand.place().filter(|source| source.local == SELF_ARG)?;
        let [Projection::Field(index, _)] = source.projection[..] else { return None };
        if index as usize == field { variable.as_local() } else { None }
    })
}
