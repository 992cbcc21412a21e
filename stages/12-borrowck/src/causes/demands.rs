//! Finds the declaration that asks for a free region, from the last constraint of a path.
//!
//! ```text
//! fn make() -> &'static str        the result
//! thread::spawn(work)              a parameter or a bound of the function that is called
//! let name: &'static str           a type that is written in the body
//! Config { name }                  a field
//! ```

use base::{DefId, HirId};
use hir::{HirLookups, HirQueries, line_of_origin};
use mir::*;
use query::Cx;
use traits::regions::{Category, Constraint, Unmet};
use types::*;

use super::signatures::parameter_as_written;
use crate::check::Subject;
use crate::flow::Point;
use crate::loans::{Hop, Loans, PassedTo, Passing, object_in};
use crate::names::{is_call_operator, is_fn_trait, parameter_with};

impl Loans<'_> {
    /// `route` is that of `path`, which ends at a free region.
    pub(super) fn demand(&self, path: &[Constraint], route: &[Hop]) -> Option<String> {
        let last = *path.last()?;
        let region = last.shorter;
        if !matches!(region, Region::Static | Region::Param(_)) {
            return None;
        }
        if let Some(cause) = self.demand_of_object(last) {
            return Some(cause);
        }
        let is_object = route.iter().any(|hop| matches!(hop, Hop::Object(_)));

        match route.last() {
            Some(Hop::Returned) => self.demand_of_result(region, is_object),
            Some(&Hop::Call(passing @ Passing { to: PassedTo::Outside(_), .. })) => {
                self.demand_of_callee(passing, region, is_object)
            }
            _ if self.is_of_async_result(last) => self.demand_of_result(region, is_object),
            _ if last.cause.category == Category::Annotation => {
                let line = line_of_origin(self.subject.cx, last.cause.origin)?;
                Some(format!("the type that is written on line {line} asks for `{region}`"))
            }
            _ => {
                let (what, ty) = match self.field_asking(last) {
                    Some(FieldDef { name, ty, .. }) => (format!("the field `{name}`"), ty),
                    None => self.parameter_asking(last)?,
                };
                Some(declared(&what, ty, region, is_object))
            }
        }
    }

    /// `Box::new(&n) as Box<dyn Any>`
    fn demand_of_object(&self, last: Constraint) -> Option<String> {
        let Subject { cx, flow, .. } = self.subject;
        if last.shorter != Region::Static {
            return None;
        }
        let mut here = flow.locations.indices().filter(|&it| flow.origin(it) == last.cause.origin);
        let object = here.find_map(|point| match *flow.assignment(point)?.1 {
            Rvalue::Cast(CastKind::Coercion(PointerCoercion::Unsize), _, to) => object_in(to),
            _ => None,
        })?;
        let TyKind::Dyn(Binder(bounds), _) = object.kind() else { return None };

        let is_static = |bound: Predicate| matches!(bound.as_outlives(), Some((_, Region::Static)));
        let family = cx.supertrait_defs(bounds.principal?);
        let asker = family.iter().find(|&def| cx.super_predicates_of(def).iter().any(is_static))?;
        Some(format!(
            "the trait `{}` has the bound `Self: 'static`. So a value that becomes {} may own \
             things, but may not borrow what will die",
            asker.name(),
            base::with_article(object)
        ))
    }

    /// Whether it comes from the `Output = T` that an `async fn` promises of its future.
    fn is_of_async_result(&self, constraint: Constraint) -> bool {
        let promise = async_result(self.subject.cx, self.subject.body.def);
        promise.is_some_and(|(opaque, _)| constraint.cause.origin == HirId::of_owner(opaque).into())
    }

    fn demand_of_result(&self, region: Region, is_object: bool) -> Option<String> {
        let Subject { cx, body, .. } = self.subject;
        if body.kind != BodyKind::Function {
            return None;
        }
        let output = async_result(cx, body.def).map_or(cx.fn_sig(body.def).output, |(_, ty)| ty);
        if output.any_part(|part| matches!(part.kind(), TyKind::Opaque(..))) {
            return None;
        }
        if region.has_name() {
            return Some(declared("the result", output, region, is_object));
        }
        let parameter = parameter_with(cx, body.def, region)?;
        Some(format!(
            "the lifetime of the result is left out, so it is that of `{parameter}`, and callers \
             take the result to borrow from nothing else"
        ))
    }

    fn demand_of_callee(
        &self,
        passing: Passing,
        region: Region,
        is_object: bool,
    ) -> Option<String> {
        let cx = self.subject.cx;
        let Passing { function, generics, position, .. } = passing;
        if is_call_operator(cx, function) {
            return self.bound_of_callable(generics.type_at(0), region);
        }
        if region != Region::Static {
            return None;
        }

        let parameter = *cx.fn_sig(function).inputs.get(position)?;
        let name = short_path(cx, function);
        if !parameter.free_regions().contains(&Region::Static) {
            return static_bound(cx, function, |bounded| parameter.any_part(|it| it == bounded));
        }
        let written = parameter_as_written(cx, function, position);
        let why = why_it_asks(parameter, region, is_object);
        Some(format!("`{name}` takes `{written}`, {why}"))
    }

    /// `fn apply<'a>(f: impl Fn(&'a str)) { f(&String::new()) }`
    fn bound_of_callable(&self, callable: Ty, region: Region) -> Option<String> {
        let cx = self.subject.cx;
        let owner = cx.owner_of(self.subject.body.def);
        let has_region = |bound: &Predicate| {
            let PredicateKind::Trait(bound) = bound.0 else { return false };
            is_fn_trait(cx, bound.def)
                && callable.any_part(|part| part == bound.self_ty())
                && bound.args.type_at(1).free_regions().contains(&region)
        };
        let bound = cx.predicates_of(owner).iter().find(has_region)?;
        Some(format!(
            "the bound `{bound}` accepts only references that last for `{region}`, which outlasts \
             this function. With the lifetime left out there, it would accept any"
        ))
    }

    /// For a type that is handed straight to a function with a bound such as `T: 'static`.
    pub(super) fn bound_of_call(&self, unmet: &Unmet) -> Option<String> {
        if unmet.shorter != Region::Static {
            return None;
        }
        let Subject { cx, flow, .. } = self.subject;
        let mut calls = flow.calls().filter(|call| call.origin.node == unmet.cause.origin.node);
        let culprit = unmet.longer.as_type()?.erase_regions();
        calls.find_map(|call| {
            let holds_culprit =
                |bounded: Ty| bounded.substitute(call.generics).any_part(|part| part == culprit);
            static_bound(cx, call.function, holds_culprit)
        })
    }

    /// The parameter through which something is stored where `last` arises, and its type.
    fn parameter_asking(&self, last: Constraint) -> Option<(String, Ty)> {
        let Subject { body, flow, names, .. } = self.subject;
        let mut here =
            flow.all_actions().filter(|&(point, ..)| flow.origin(point) == last.cause.origin);
        here.find_map(|(_, place, _)| {
            let ty = self.regions.locals[place.local];
            let name = names.name(place.local.into())?;
            let is_inside = ty.pointee()?.free_regions().contains(&last.shorter);
            (body.is_in_signature(place.local) && is_inside).then(|| (format!("`{name}`"), ty))
        })
    }

    /// The field that is written or lent where `last` arises, if its type can ask for that region.
    fn field_asking(&self, last: Constraint) -> Option<FieldDef> {
        let flow = &self.subject.flow;
        let can_ask = |field: &FieldDef| {
            let is_static = last.shorter == Region::Static;
            field.ty.free_regions().iter().any(|&region| (region == Region::Static) == is_static)
        };
        let from = self.liveness.owner_of(last.longer);

        // A field's value is blamed where it is written, and not where the struct is built.
        let builds_from_it = |point: Point| {
            let Some((_, Rvalue::Aggregate(_, operands))) = flow.assignment(point) else {
                return false;
            };
            operands
                .iter()
                .filter_map(|operand| operand.place())
                .any(|place| Some(place.local) == from)
        };
        let is_field = last.cause.category == Category::Field;
        let is_meant = |&point: &Point| {
            flow.origin(point) == last.cause.origin || (is_field && builds_from_it(point))
        };
        let points = flow.locations.indices().filter(is_meant);
        points.flat_map(|point| self.fields_written(point, from)).find(can_ask)
    }

    /// The fields that the statement at `point` fills from `from`, or may write. The innermost is first.
    fn fields_written(&self, point: Point, from: Option<Local>) -> Vec<FieldDef> {
        let Subject { cx, body, flow, .. } = self.subject;
        let Some((destination, value)) = flow.assignment(point) else { return Vec::new() };
        let field = |def, variant: u32, index: usize| {
            cx.adt_def(def).variants[variant as usize].fields[index]
        };

        let mut fields = Vec::new();
        if let Rvalue::Aggregate(AggregateKind::Adt(def, _, variant), ref operands) = *value {
            let is_from = |operand: &Operand| operand.place().map(|place| place.local) == from;
            fields
                .extend(operands.iter().position(is_from).map(|index| field(def, variant, index)));
        }

        let written =
            if let Rvalue::Ref(BorrowKind::Mut { .. }, lent) = *value { lent } else { destination };
        for (base, step) in written.steps().rev() {
            if let Projection::Field(index, _) = step
                && let TyKind::Adt(def, _) = base.ty(&body.locals).kind()
                && !cx.adt_def(def).is_enum()
            {
                fields.push(field(def, 0, index as usize));
            }
        }
        fields
    }
}

/// For an `async fn`: its `impl Future`, and the result type that is written.
fn async_result(cx: &Cx, function: DefId) -> Option<(DefId, Ty)> {
    if !cx.owned_item(function)?.as_fn()?.is_async {
        return None;
    }
    let TyKind::Opaque(opaque, args) = cx.fn_sig(function).output.kind() else { return None };
    cx.item_bounds(opaque).iter().find_map(|bound| {
        let PredicateKind::Projection { ty, .. } = bound.0 else { return None };
        Some((opaque, ty.substitute(args)))
    })
}

/// The function's bound `T: 'static` on a type that `is_meant`. With two, either may be the cause.
fn static_bound(cx: &Cx, function: DefId, is_meant: impl Fn(Ty) -> bool) -> Option<String> {
    let bounded = cx.predicates_of(function).iter().filter_map(|bound| match bound.as_outlives() {
        Some((GenericArg::Type(ty), Region::Static)) if is_meant(ty) => Some(ty),
        Some(_) | None => None,
    });
    let [bounded] = bounded.collect::<Vec<Ty>>()[..] else { return None };
    Some(format!(
        "`{}` has the bound `{bounded}: 'static`. It may keep the value for ever, so the value may \
         own things, but may not borrow what will die",
        short_path(cx, function)
    ))
}

fn declared(what: &str, ty: Ty, region: Region, is_object: bool) -> String {
    format!("{what} is declared as `{ty}`, {}", why_it_asks(ty, region, is_object))
}

/// How a declared type comes to ask for `region`. `is_object` says that the borrow is in a `dyn`.
fn why_it_asks(ty: Ty, region: Region, is_object: bool) -> String {
    if region != Region::Static {
        let lifetime = if region.has_name() {
            format!("`{region}`")
        } else {
            "the lifetime inside it".to_owned()
        };
        return format!("and {lifetime} is the caller's choice, which this function must accept");
    }
    let mut objects = Vec::new();
    ty.walk(|part| {
        if let TyKind::Dyn(_, Region::Static) = part.kind() {
            objects.push(part);
        }
    });

    let statics = ty.free_regions().into_iter().filter(|&it| it == Region::Static).count();
    let is_static_reference = ty.any_part(|part| {
        matches!(part.kind(), TyKind::Ref(Region::Static, _, pointee) if objects.contains(&pointee))
    });
    match objects.first() {
        Some(object) if !is_static_reference && (is_object || statics == objects.len()) => format!(
            "and {} there is `'static` unless it names another lifetime. One such as \
             `+ 'a` would ask less",
            base::with_article(object)
        ),
        Some(_) | None => "and `'static` asks for a borrow that lasts for ever".to_owned(),
    }
}
