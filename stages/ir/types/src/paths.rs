//! What a definition is called, for people.
//!
//! The compiler knows a method as `shapes::{impl}#1::area`, and a trait of the library as
//! `std::ops::arithmetic::Mul`. Their users say `Circle::area` and `std::ops::Mul`. The names here
//! are made in one way, and differ in how much they say of generic arguments.

use base::DefId;
use hir::{HirLookups, HirQueries};
use query::Cx;

use crate::display::TypeWriter;
use crate::*;

/// A definition as a programmer would name it: `Vec<u8>::push`, `<i32 as Display>::fmt`,
/// `main::{closure}`, `std::mem::swap::<u8>`.
pub fn item_path(cx: &Cx, def: DefId, args: GenericArgs) -> String {
    path(cx, def, Some(args))
}

/// With its own parameters for arguments, as in a heading: `Vec<T>::push`, `Parser::next`.
pub fn generic_path(cx: &Cx, def: DefId) -> String {
    item_path(cx, def, cx.generics_of(cx.owner_of(def)).identity().erase_regions())
}

/// With no arguments, as in a sentence: `Vec::push`, `Iterator::map`, `Parser::next::{closure}`.
pub fn short_path(cx: &Cx, def: DefId) -> String {
    path(cx, def, None)
}

/// The path through every module from the root of the crate, by which a function is selected:
/// `app::shapes::Circle::area`.
pub fn user_path(cx: &Cx, def: DefId) -> String {
    let Some(parent) = def.parent() else { return def.name().to_string() };
    let is_impl = cx.owned_item(def).is_some_and(|item| item.as_impl().is_some());
    let name = if is_impl { short_path(cx, def) } else { last_name(def) };
    format!("{}::{name}", user_path(cx, parent))
}

fn path(cx: &Cx, def: DefId, args: Option<GenericArgs>) -> String {
    let Some(parent) = def.parent() else { return def.name().to_string() };
    // A closure or a variant has the arguments of the item that it is in.
    let Some(item) = cx.owned_item(def) else {
        return format!("{}::{}", path(cx, parent, args), last_name(def));
    };
    if item.as_impl().is_some() {
        return container_path(cx, &item, args);
    }

    let path = match cx.container_of(def) {
        Some(container) => format!("{}::{}", container_path(cx, &container, args), def.name()),
        None => free_path(cx, def, parent),
    };
    let Some(args) = args else { return path };
    let generics = cx.generics_of(def);
    let own_args = args.get(generics.parent_count..generics.params.len()).unwrap_or_default();
    path + &TypeWriter(Some(cx)).turbofish(own_args)
}

/// The path of an item that is no member. The user's own crate goes without saying.
fn free_path(cx: &Cx, def: DefId, parent: DefId) -> String {
    if parent == cx.local_crate() {
        return last_name(def);
    }
    let is_module = |item: &hir::Item| matches!(item.kind, hir::ItemKind::Module(_));
    if !cx.is_local(def) && cx.owned_item(parent).is_some_and(|item| is_module(&item)) {
        return cx.public_path(def);
    }
    format!("{}::{}", short_path(cx, parent), last_name(def))
}

/// What stands before the name of a member: `Vec<u8>` or `<i32 as Display>`. With no `args`, it is
/// the bare name of the type, or of the trait that declares the member.
fn container_path(cx: &Cx, container: &hir::Item, args: Option<GenericArgs>) -> String {
    let writer = TypeWriter(Some(cx));
    let def = container.def;
    let Some(args) = args else {
        if container.as_trait().is_some() {
            return last_name(def);
        }
        return bare_name(writer, cx.type_of(def));
    };

    let args = args.prefix(cx.generics_of(def).params.len());
    if container.as_trait().is_some() {
        return writer.qualifier(TraitRef { def, args });
    }
    match cx.impl_trait_ref(def) {
        Some(trait_ref) => writer.qualifier(trait_ref.substitute(args)),
        None => writer.ty(cx.type_of(def).substitute(args)),
    }
}

fn bare_name(writer: TypeWriter, ty: Ty) -> String {
    if let TyKind::Adt(def, _) = ty.kind() {
        return last_name(def);
    }
    // `&u8::shr` would read as a reference to `u8::shr`.
    if ty.pointee().is_some() {
        return format!("<{}>", writer.ty(ty.erase_regions()));
    }
    writer.ty(ty)
}

/// What has no name is told from its like by a number: `{closure}`, `{closure}#1`.
fn last_name(def: DefId) -> String {
    let name = def.name();
    match def.number() {
        number @ 1.. if name.as_str().starts_with('{') => format!("{name}#{number}"),
        _ => name.to_string(),
    }
}

impl Instance {
    /// This instance as a programmer would name it.
    pub fn describe(self, cx: &Cx) -> String {
        match self {
            Instance::Item(def, args) | Instance::Intrinsic(def, args) => item_path(cx, def, args),
            Instance::Virtual(def, args) => format!("{} (virtual)", item_path(cx, def, args)),
            Instance::Shim(shim) => match shim {
                Shim::DropGlue(ty) => format!("drop_in_place::<{ty}>"),
                Shim::Clone(ty) => format!("<{ty} as Clone>::clone"),
                Shim::Constructor(def, args) => item_path(cx, def, args),
                Shim::CallFunction(ty, kind) => format!("<{ty} as {kind:?}>::{{call}}"),
                Shim::CallClosureOnce(ty) => format!("<{ty} as FnOnce>::call_once"),
                Shim::StartFuture(ty, kind) => format!("<{ty} as Async{kind:?}>::{{call}}"),
                Shim::ClosureAsFunction(ty) => format!("{ty} (as a function)"),
                Shim::MethodInPlace(def, args) => {
                    format!("{} (in place)", item_path(cx, def, args))
                }
                Shim::Reify(def, args) => format!("{} (as a pointer)", item_path(cx, def, args)),
            },
        }
    }
}
