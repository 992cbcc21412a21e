//! Looks for the edit that would mend a declaration. It runs only once there is an error.
//!
//! ```text
//! struct Node { next: Option<Node> }      =>      struct Node { next: Option<Box<Node>> }
//! struct User { name: str, age: u8 }      =>      struct User { name: String, age: u8 }
//! impl Shape for Dot {}                   =>      impl Shape for Dot { fn area(&self) -> f64 { todo!() } }
//! ```

use base::{DefId, Edit, HirId, Span, Suggestion};
use hir::editing::{add_members, is_from_library, text_at};
use hir::{GenericArg, HirLookups, ItemKind, LangItem, QPath, Res};
use query::Cx;
use traits::suggestions::{Speller, supply_trait};
use traits::{Goal, InferCx, Obligation};
use types::*;

use crate::errors::help;

/// The way to meet an obligation that has failed at the node `at`.
pub(crate) fn mend_obligation(
    infer: &mut InferCx,
    failed: &Obligation,
    at: HirId,
) -> Option<Suggestion> {
    let cx = infer.cx;
    let Goal::Trait(goal) = infer.resolve(failed.goal) else { return None };
    if goal.has_error() {
        None
    } else if cx.is_lang_item(goal.def, LangItem::Sized) {
        give_a_size(cx, goal.self_ty(), cx.span_of(at.into())?)
    } else {
        supply_trait(infer, cx.owner_of(at.owner), goal.erase_all_regions())
    }
}

/// The type that is written at `at` is `unsized_ty`, or has it as its last argument.
fn give_a_size(cx: &Cx, unsized_ty: Ty, at: Span) -> Option<Suggestion> {
    let text = text_at(cx, at);
    let innermost = text.trim_end_matches('>');
    let part = |start: usize| at.part(start, innermost.len() - start);
    let edits = if unsized_ty.kind() == TyKind::Str {
        vec![Edit::replace(part(innermost.strip_suffix("str")?.len()), "String")]
    } else if let TyKind::Dyn(..) = unsized_ty.kind() {
        let object = part(innermost.find("dyn ")?);
        (!text_at(cx, object).contains('<')).then(|| Edit::around(object, "Box<", ">"))?
    } else {
        vec![Edit::replace(at, format!("Vec<{}>", text.strip_prefix('[')?.strip_suffix(']')?))]
    };
    Some(help::own_it(edits))
}

/// Boxes each type in the fields of `adt` that `leads_back` to it.
pub(crate) fn box_recursion(adt: &hir::Adt, leads_back: &impl Fn(DefId) -> bool) -> Suggestion {
    let mut edits = Vec::new();
    for field in adt.variants.iter().flat_map(|variant| &variant.fields) {
        box_inside(&field.ty, leads_back, &mut edits);
    }
    help::box_recursion(edits)
}

fn box_inside(ty: &hir::Ty, leads_back: &impl Fn(DefId) -> bool, edits: &mut Vec<Edit>) {
    if let hir::TyKind::Tuple(parts) = &ty.kind {
        for part in parts {
            box_inside(part, leads_back, edits);
        }
    } else if let hir::TyKind::Array(element, _) = &ty.kind {
        box_inside(element, leads_back, edits);
    } else if let hir::TyKind::Path(QPath::Resolved(None, path)) = &ty.kind
        && let Res::Def(_, def) | Res::SelfAlias(def) = path.res
    {
        // These hold their argument in place. What is in a `Vec` or an `Rc` is boxed already.
        let is_wrapper =
            ["Option", "RefCell", "Cell", "Mutex"].iter().any(|name| is_from_library(def, name));
        if is_wrapper
            && let Some([GenericArg::Type(inner)]) = path.segments.last().map(|last| &last.args[..])
        {
            box_inside(inner, leads_back, edits);
        } else if leads_back(def) {
            edits.extend(Edit::around(ty.id, "Box<", ">"));
        }
    }
}

/// Writes an outline of each of the `missing` members into the impl `block`.
pub(crate) fn outline_members(
    cx: &Cx,
    block: DefId,
    header: TraitRef,
    missing: &[DefId],
) -> Option<Suggestion> {
    // If the impl has a member that the trait does not, that may be the missing one, misspelt.
    let declaration = cx.item(header.def);
    let is_misspelt = |member: &hir::AssocItem| respell_member(&declaration, member.def).is_some();
    if cx.item(block).members().iter().any(is_misspelt) {
        return None;
    }
    let speller = Speller { cx, user: block, gap: None };
    let outlines: Option<Vec<String>> =
        missing.iter().map(|&member| outline(speller, header, member)).collect();
    let edit = add_members(cx, cx.span_of(HirId::of_owner(block).into())?, &outlines?)?;
    Some(help::add_members(edit))
}

fn outline(speller: Speller, header: TraitRef, member: DefId) -> Option<String> {
    let cx = speller.cx;
    let name = member.name();
    let item = cx.item(member);
    if let ItemKind::Type { .. } = item.kind {
        return Some(format!("type {name} = /* Type */;"));
    }
    let Some(function) = item.as_fn() else {
        return Some(format!("const {name}: {} = todo!();", speller.ty(cx.type_of(member))?));
    };

    // What the trait's author wrote can be copied, if its names mean the same here.
    if cx.is_local(member) && header.args.len() == 1 {
        let written = text_at(cx, cx.span_of(HirId::of_owner(member).into())?);
        return Some(format!("{} {{ todo!() }}", written.trim_end_matches(';')));
    }

    let generics = cx.generics_of(member);
    let args = header.args.iter().chain(generics.own_params().iter().map(|it| it.as_arg()));
    let sig =
        cx.normalize(cx.typing_env(speller.user), cx.fn_sig(member).substitute(args.collect()));
    let spell = |ty: Ty| speller.ty(ty).unwrap_or("/* Type */".to_owned());
    let mut inputs = Vec::new();
    for (position, ty) in sig.inputs.iter().enumerate() {
        inputs.push(if position == 0 && function.has_self {
            receiver(cx.fn_sig(member).inputs[0]).to_owned()
        } else {
            format!("_: {}", spell(ty))
        });
    }
    let output =
        if sig.output.is_unit() { String::new() } else { format!(" -> {}", spell(sig.output)) };
    Some(format!("fn {name}({}){output} {{ todo!() }}", inputs.join(", ")))
}

fn receiver(ty: Ty) -> &'static str {
    match ty.kind() {
        TyKind::Ref(_, Mutability::Mut, _) => "&mut self",
        TyKind::Ref(_, Mutability::Not, _) => "&self",
        _ => "self",
    }
}

/// The trait `declaration` has no member with the name of `member`.
pub(crate) fn respell_member(declaration: &hir::Item, member: DefId) -> Option<Suggestion> {
    let names = declaration.members().iter().map(|other| other.def.name().as_str());
    let name = member.name().as_str();
    if name.len() == 1 || names.clone().any(|other| other == name) {
        return None;
    }
    Suggestion::respelling(name, HirId::of_owner(member).part(base::Part::Name), names)
}

/// The type that is written `at` this node of a member's signature should be `declared`.
pub(crate) fn follow_the_trait(cx: &Cx, at: HirId, declared: Ty) -> Option<Suggestion> {
    let span = cx.span_of(at.into())?;
    let written = text_at(cx, span);
    let ty = Speller { cx, user: at.owner, gap: None }.ty(declared)?;

    // Lowering puts the `()` that nobody wrote at the last byte of the signature.
    let edit = if written == ")" {
        Edit::after(span, format!(" -> {ty}"))
    } else if written.ends_with("self") {
        Edit::replace(span, receiver(declared))
    } else {
        Edit::replace(span, ty)
    };
    Some(help::follow_the_trait(edit))
}
