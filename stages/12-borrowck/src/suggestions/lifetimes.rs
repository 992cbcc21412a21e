//! Has a signature say which borrow its result holds on to.
//!
//! ```text
//! -> Box<dyn Iterator<Item = u8>>         =>      -> Box<dyn Iterator<Item = u8> + '_>
//! -> impl Iterator<Item = u8>             =>      -> impl Iterator<Item = u8> + '_
//! fn pick<'a>(a: &'a str, b: &str)        =>      fn pick<'a>(a: &'a str, b: &'a str)
//! ```

use base::{DefId, Edit, HirId, Part, Span, Suggestion};
use hir::editing::{add_lifetime, add_lifetime_argument, may_change_signature, text_at};
use hir::{Bound, HirLookups, ItemKind, QPath};
use query::Cx;
use types::*;

use crate::errors::help;

/// The function returns a `Box<dyn Trait>`, which means `'static`, and that holds a `region`.
pub fn shorten_object(cx: &Cx, function: DefId, region: Region) -> Option<Suggestion> {
    let item = cx.item(function);
    let hir::TyKind::Path(QPath::Resolved(None, path)) = &item.as_fn()?.decl.output.kind else {
        return None;
    };
    let [hir::GenericArg::Type(object)] = &path.segments.last()?.args[..] else { return None };
    let hir::TyKind::Dyn(bounds) = &object.kind else { return None };
    add_bound(cx, function, object.id, bounds, region)
}

/// The function's `impl Trait` holds a `region` that it does not mention.
pub fn capture_lifetime(cx: &Cx, opaque: DefId, region: Region) -> Option<Suggestion> {
    let item = cx.item(opaque);
    let ItemKind::Opaque(bounds, _) = &item.kind else { return None };
    add_bound(cx, cx.function_returning(opaque), HirId::of_owner(opaque), bounds, region)
}

fn add_bound(
    cx: &Cx,
    function: DefId,
    ty: HirId,
    bounds: &[Bound],
    region: Region,
) -> Option<Suggestion> {
    let span = cx.span_of(ty.into())?;
    let has_only_traits = bounds.iter().all(|bound| matches!(bound, Bound::Trait(_)));
    if !has_only_traits || text_at(cx, span).starts_with('(') {
        return None;
    }
    if !may_change_signature(cx, function) || !can_be_written(cx, function, region) {
        return None;
    }
    Some(help::bound_result(Edit::after(span, format!(" + {region}"))))
}

/// In a result, `'_` means the lifetime of `&self`, or else the only one that the inputs have.
fn can_be_written(cx: &Cx, function: DefId, region: Region) -> bool {
    let inputs = cx.fn_sig(function).inputs;
    let has_self = cx.item(function).as_fn().is_some_and(|function| function.has_self);
    if region.has_name() {
        true
    } else if has_self && let TyKind::Ref(of_self, ..) = inputs[0].kind() {
        of_self == region
    } else {
        inputs.iter().flat_map(|input| input.free_regions()).eq([region])
    }
}

/// The type `parameter` has an elided lifetime that should be `named`.
pub fn name_lifetime(cx: &Cx, parameter: HirId, named: Region) -> Option<Suggestion> {
    let gap = innermost_gap(cx, parameter)?;
    Some(help::name_lifetime(named, add_lifetime_argument(cx, gap, &named.to_string())))
}

/// The lifetime that is left out of the type `longer` must outlive `shorter`, which is in another
/// input of `function` or in its result. Gives the two one name.
pub fn share_lifetime(
    cx: &Cx,
    function: DefId,
    longer: HirId,
    shorter: Region,
) -> Option<Suggestion> {
    let item = cx.item(function);
    let decl = &item.as_fn()?.decl;
    let sig = cx.fn_sig(function);
    let name = |gap| add_lifetime_argument(cx, gap, "'a");
    if !may_change_signature(cx, function)
        || cx.generics_of(function).params.iter().any(|it| it.name == "'a")
    {
        return None;
    }

    let mut edits = vec![name(innermost_gap(cx, longer)?)];
    if sig.output.free_regions().contains(&shorter) {
        edits.push(name(innermost_gap(cx, decl.output.id)?));
    }
    if let Some(position) =
        sig.inputs.iter().position(|input| input.free_regions().contains(&shorter))
    {
        edits.push(name(innermost_gap(cx, decl.inputs[position].id)?));
    }
    edits.push(add_lifetime(
        cx,
        cx.span_of(HirId::of_owner(function).part(Part::Name).into())?,
        "'a",
    ));
    Some(help::share_lifetime(edits))
}

/// The last `&` or `'_` in a type. In `&mut Vec<&str>` it is the inner lifetime that values flow to.
fn innermost_gap(cx: &Cx, ty: HirId) -> Option<Span> {
    let span = cx.span_of(ty.into())?;
    let text = text_at(cx, span);
    if let Some(start) = text.rfind("'_") {
        return Some(span.part(start, "'_".len()));
    }
    let is_bare = |&(start, _): &(usize, &str)| !text[start + 1..].starts_with('\'');
    let (start, _) = text.rmatch_indices('&').find(is_bare)?;
    Some(span.part(start, 1))
}
