//! Impls that must not exist, or that do not have the members of their trait.

use base::{DefId, Diagnostic, HirId, Part, Symbol, with_article};
use hir::{AssocItem, DefKind};
use types::*;

use super::about_item;

/// `impl Vec<u8> {}`, `impl u8 {}` or `impl<T> T {}`. `head` is that of the type.
pub(crate) fn inherent_impl_for_foreign_type(head: Option<TypeHead>, block: DefId) -> Diagnostic {
    let code = match head {
        Some(TypeHead::Def(_)) => "E0116",
        Some(_) => "E0390",
        None => "E0118",
    };
    about_item(code, block, "only a type of this crate can be given methods without a trait")
}

const ORPHAN: &str = "an impl needs its trait, or one of its types, to belong to this crate";

/// `impl Display for Vec<u8> {}`
pub(crate) fn orphan_impl(block: DefId) -> Diagnostic {
    about_item("E0117", block, ORPHAN)
}

/// `impl<T> Display for T {}`
pub(crate) fn orphan_blanket_impl(block: DefId) -> Diagnostic {
    about_item("E0210", block, ORPHAN)
}

/// `impl<T> Show for T {}`, and then `impl Show for u8 {}`.
pub(crate) fn implemented_twice(header: TraitRef, block: DefId, rival: DefId) -> Diagnostic {
    let message =
        format!("`{}` is implemented twice for `{}`", header.trait_name(), header.self_ty());
    about_item("E0119", block, message).label(HirId::of_owner(rival), "the other impl")
}

/// `impl DerefMut for &Mine {}`, which the library has promised will never exist.
pub(crate) fn ruled_out(header: TraitRef, block: DefId, negative_impl: DefId) -> Diagnostic {
    let message = format!("`{}` must never implement `{}`", header.self_ty(), header.trait_name());
    about_item("E0751", block, message)
        .label(HirId::of_owner(negative_impl), "the library rules it out here")
}

/// `impl Point { fn new() {} }`, written twice.
pub(crate) fn member_defined_twice(ty: Ty, earlier: DefId, later: DefId) -> Diagnostic {
    let message = format!("`{ty}` has two members called `{}`", later.name());
    Diagnostic::coded("E0592", HirId::of_owner(earlier), message)
        .label(HirId::of_owner(later), "the other one")
}

/// `impl<T> Default for Names { .. }`
pub(crate) fn undecided_by_header(param: Symbol, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0207", at, format!("nothing in this impl's header decides `{param}`"))
}

/// `impl Send for Handle {}`
pub(crate) fn impl_must_be_unsafe(of_trait: DefId, block: DefId) -> Diagnostic {
    about_item("E0200", block, format!("an impl of `{}` must be `unsafe`", of_trait.name()))
}

/// `unsafe impl Clone for Handle { .. }`
pub(crate) fn impl_must_be_safe(of_trait: DefId, block: DefId) -> Diagnostic {
    about_item("E0199", block, format!("an impl of `{}` must not be `unsafe`", of_trait.name()))
}

/// `impl Clone for Point {}`
pub(crate) fn missing_members(of_trait: DefId, missing: &[DefId], block: DefId) -> Diagnostic {
    let names: Vec<String> = missing.iter().map(|member| format!("`{}`", member.name())).collect();
    about_item(
        "E0046",
        block,
        format!("this impl of `{}` lacks {}", of_trait.name(), names.join(", ")),
    )
}

/// `impl Copy for Point { fn copy() {} }`
pub(crate) fn member_not_in_trait(of_trait: DefId, member: AssocItem) -> Diagnostic {
    let code = match member.kind {
        DefKind::AssocTy => "E0437",
        DefKind::AssocConst => "E0438",
        _ => "E0407",
    };
    has_no_member(code, of_trait, member)
}

/// `impl Default for Point { const default: u8 = 0; }`
pub(crate) fn member_of_other_kind(of_trait: DefId, member: AssocItem) -> Diagnostic {
    let code = match member.kind {
        DefKind::AssocConst => "E0323",
        DefKind::AssocFn => "E0324",
        _ => "E0325",
    };
    has_no_member(code, of_trait, member)
}

fn has_no_member(code: &str, of_trait: DefId, member: AssocItem) -> Diagnostic {
    let message =
        format!("`{}` has no {} `{}`", of_trait.name(), member.kind.describe(), member.def.name());
    Diagnostic::coded(code, HirId::of_owner(member.def), message)
}

/// An impl has a method that the library keeps to itself.
pub(crate) fn defines_internal_member(of_trait: DefId, member: DefId) -> Diagnostic {
    let message = format!("`{}` has no method `{}`", of_trait.name(), member.name());
    Diagnostic::coded("E0407", HirId::of_owner(member), message)
}

/// An impl has a member that only nightly Rust has.
pub(crate) fn defines_unstable_member(member: DefId) -> Diagnostic {
    Diagnostic::unstable(HirId::of_owner(member), member.name())
}

/// `impl Iterator for Public { type Item = Secret; .. }`
pub(crate) fn leaks(assoc: DefId, private: DefId) -> Diagnostic {
    let message =
        format!("`{}` would let code name `{}` that may not see it", assoc.name(), private.name());
    let declared = HirId::of_owner(private).part(Part::Name);
    Diagnostic::coded("E0446", HirId::of_owner(assoc), message)
        .label(declared, "this is less visible than the impl")
}

/// `impl Copy for &'static mut Point {}`
pub(crate) fn copy_for_non_adt(block: DefId) -> Diagnostic {
    about_item("E0206", block, "only a struct, an enum or a union can be made `Copy`")
}

/// `impl Copy for Named {}`, given `struct Named(String)`.
pub(crate) fn copy_with_owning_field(ty: Ty, field: Ty, at: HirId) -> Diagnostic {
    Diagnostic::coded(
        "E0204",
        at,
        format!("`{ty}` cannot be `Copy`, since it holds {}", with_article(field)),
    )
}

/// `impl Copy for Guard {}`, where `Guard` implements `Drop`.
pub(crate) fn copy_with_destructor(ty: Ty, block: DefId) -> Diagnostic {
    about_item("E0184", block, format!("`{ty}` cannot be `Copy`, since it has a destructor"))
}

/// `impl Drop for dyn Shape { .. }`
pub(crate) fn drop_for_foreign_type(block: DefId) -> Diagnostic {
    about_item(
        "E0120",
        block,
        "only a struct, an enum or a union of this crate can have a destructor",
    )
}

/// `impl Drop for Wrapper<u8> { .. }`
pub(crate) fn drop_for_some_arguments(adt: DefId, block: DefId) -> Diagnostic {
    let message =
        format!("a destructor must be for every `{}`, whatever its arguments", adt.name());
    about_item("E0366", block, message)
}

/// `impl<T: Copy> Drop for Wrapper<T> { .. }`
pub(crate) fn drop_with_extra_bound(adt: DefId, extra: Predicate, block: DefId) -> Diagnostic {
    let message =
        format!("this destructor requires `{extra}`, and `{}` itself does not", adt.name());
    about_item("E0367", block, message)
}

/// `impl FnOnce<()> for Job { .. }`
pub(crate) fn manual_fn_impl(of_trait: DefId, block: DefId) -> Diagnostic {
    let message =
        format!("in stable Rust only functions and closures implement `{}`", of_trait.name());
    about_item("E0183", block, message)
}

/// `impl Sized for Point {}`
pub(crate) fn impl_of_builtin_trait(of_trait: DefId, block: DefId) -> Diagnostic {
    about_item(
        "E0322",
        block,
        format!("the compiler decides which types implement `{}`", of_trait.name()),
    )
}

/// `unsafe impl Send for &'static Point {}`
pub(crate) fn auto_trait_for_non_adt(of_trait: DefId, block: DefId) -> Diagnostic {
    let message =
        format!("`{}` can be promised only of a struct, an enum or a union", of_trait.name());
    about_item("E0321", block, message)
}

/// `impl Shape for dyn Shape { .. }`
pub(crate) fn object_has_trait_already(header: TraitRef, block: DefId) -> Diagnostic {
    let message =
        format!("`{}` implements `{}` already, by its nature", header.self_ty(), header.def.name());
    about_item("E0371", block, message)
}
