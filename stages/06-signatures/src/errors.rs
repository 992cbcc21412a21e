//! The wording of the errors in a type, a path or a bound as it is written.

use std::ops::RangeInclusive;

use base::{DefId, Diagnostic, Edit, HirId, Part, Suggestion, Symbol};
use hir::{DefKind, PathSegment};
use types::*;

use crate::associated_types::Naming;

/// `fn first(list: _) {}`
pub(crate) fn placeholder_in_signature(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0121", at, "`_` is not allowed in an item's signature")
        .note("types are inferred only inside bodies, so that each body can be checked alone")
}

/// `fn show(value: &Display) {}`
pub(crate) fn trait_as_type(def: DefId, at: HirId) -> Diagnostic {
    let message = format!("`{}` is a trait, and a type is needed here", def.name());
    Diagnostic::coded("E0782", at, message)
}

/// `fn first() -> Option::None {}`
pub(crate) fn not_a_type(kind: DefKind, def: DefId, at: HirId) -> Diagnostic {
    Diagnostic::coded(
        "E0573",
        at,
        format!("the {} `{}` is not a type", kind.describe(), def.name()),
    )
}

/// `vault::Spare`, given `mod vault { struct Key; pub type Spare = Key; }`.
pub(crate) fn alias_of_private_type(alias: DefId, private: DefId, at: HirId) -> Diagnostic {
    let message = format!("`{}` names `{}`, which is private", alias.name(), private.name());
    let declared = HirId::of_owner(private).part(Part::Name);
    Diagnostic::error(at, message).label(declared, "it is not visible there")
}

/// `[u8; true]`
pub(crate) fn constant_of_other_type(found: Ty, expected: Ty, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0308", at, "mismatched types")
        .here(format!("expected `{expected}`, found `{found}`"))
}

/// `#[repr(u8)] enum Level { Last = 255, Beyond }`
pub(crate) fn discriminant_overflows(int: IntTy, variant: DefId) -> Diagnostic {
    let message = format!("this discriminant does not fit in `{}`", int.name());
    Diagnostic::coded("E0370", HirId::of_owner(variant), message)
}

const UNDECIDED_LIFETIME: &str = "a lifetime of this `for<..>` is in the result, and in no input";

/// `for<'a> fn() -> &'a u8`
pub(crate) fn undecided_lifetime_in_pointer(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0581", at, UNDECIDED_LIFETIME)
}

/// `F: for<'a> Fn() -> &'a u8`
pub(crate) fn undecided_lifetime_in_bound(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0582", at, UNDECIDED_LIFETIME)
}

/// `u8<bool>`
pub(crate) fn takes_no_arguments(segment: &PathSegment) -> Diagnostic {
    Diagnostic::coded("E0109", segment.id, format!("`{}` takes no generic arguments", segment.name))
}

/// `Option<u8, u8>`
pub(crate) fn wrong_argument_count(
    def: DefId,
    allowed: RangeInclusive<usize>,
    given: usize,
    at: HirId,
) -> Diagnostic {
    wrong_count(def, "generic", allowed, given, at)
}

/// `Option<'static, u8>`
pub(crate) fn wrong_lifetime_count(
    def: DefId,
    declared: usize,
    given: usize,
    at: HirId,
) -> Diagnostic {
    wrong_count(def, "lifetime", declared..=declared, given, at)
}

fn wrong_count(
    def: DefId,
    kind: &str,
    allowed: RangeInclusive<usize>,
    given: usize,
    at: HirId,
) -> Diagnostic {
    let (least, most) = allowed.into_inner();
    let expected = if least == most {
        base::counted(most, &format!("{kind} argument"))
    } else {
        format!("{least} to {most} {kind} arguments")
    };
    Diagnostic::coded("E0107", at, format!("`{}` takes {expected}, not {given}", def.name()))
}

/// `trim::<'static>(text)`, given `fn trim<'a>(text: &'a str)`.
pub(crate) fn late_bound_lifetimes_given(function: DefId, at: HirId) -> Diagnostic {
    let name = function.name();
    let message = format!("each call of `{name}` chooses its lifetimes, so they cannot be given");
    Diagnostic::coded("E0794", at, message)
}

/// `Vec<3>`
pub(crate) fn wrong_kind_of_argument(param: &GenericParam, at: HirId) -> Diagnostic {
    let wanted = if param.kind == GenericParamKind::Type { "a type" } else { "a constant" };
    Diagnostic::coded("E0747", at, format!("the argument for `{}` must be {wanted}", param.name))
}

/// `Vec<u8, Item = u8>`
pub(crate) fn constraint_on_non_trait(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0229", at, "only a trait bound can constrain an associated type")
}

/// `<I as Iterator<Item = u8>>::Item`
pub(crate) fn constraint_outside_bound(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0229", at, "an associated type can be given only in a bound")
}

/// `fn first<T>() -> T::Item`
pub(crate) fn no_associated_type(segment: &PathSegment) -> Diagnostic {
    Diagnostic::coded("E0220", segment.id, format!("no bound has a type `{}`", segment.name))
}

/// `fn both<T: Add + Sub>() -> T::Output`
pub(crate) fn several_associated_types(segment: &PathSegment, naming: Naming) -> Diagnostic {
    let code = match naming {
        Naming::Path => "E0221",
        Naming::Constraint => "E0222",
    };
    let name = segment.name;
    Diagnostic::coded(code, segment.id, format!("several bounds have a type `{name}`"))
        .help(format!("choose one with `<Type as Trait>::{name}`"))
}

/// `String::Target`, or `Iterator::Item`.
pub(crate) fn unclear_associated_type(name: Symbol, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0223", at, format!("it is unclear which `{name}` this is"))
        .help(format!("name both the type and the trait: `<Type as Trait>::{name}`"))
}

/// `fn next<T: Lend>() -> T::Item`, given `type Item<'a>`.
pub(crate) fn associated_type_needs_lifetimes(segment: &PathSegment) -> Diagnostic {
    Diagnostic::coded(
        "E0107",
        segment.id,
        format!("`{}` needs its lifetime arguments", segment.name),
    )
}

/// `struct Parsed<T: for<'a> Read<'a>>(T::Output);`
pub(crate) fn associated_type_for_each_lifetime(
    self_ty: Ty,
    name: Symbol,
    at: HirId,
) -> Diagnostic {
    Diagnostic::coded("E0212", at, format!("there is a `{name}` for each lifetime"))
        .help(format!("choose one with `<{self_ty} as Trait<'a>>::{name}`"))
}

/// `Self::Error` in an impl of `TryFrom` for `enum Reply { Error }`.
pub(crate) fn type_or_variant(self_ty: Ty, name: Symbol, at: HirId) -> Diagnostic {
    let message = format!("`{name}` is both an associated type and a variant of `{self_ty}`");
    Diagnostic::lint("ambiguous_associated_items", at, message)
        .help(format!("write `<Self as Trait>::{name}`"))
}

/// `dyn 'static +`
pub(crate) fn object_without_trait(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0224", at, "a `dyn` type needs a trait")
}

/// `dyn Debug + Display`
pub(crate) fn object_with_second_trait(second: DefId, at: HirId) -> Diagnostic {
    let message = format!("`{}` cannot be a second trait of one `dyn`", second.name());
    Diagnostic::coded("E0225", at, message)
        .note("an object has one vtable; only auto traits can be added")
}

/// `dyn Debug + 'a + 'b`
pub(crate) fn object_with_second_lifetime(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0226", at, "a `dyn` type has only one lifetime")
}

/// `dyn Iterator<Item = u8, Item = u8>`
pub(crate) fn object_type_given_twice(assoc: DefId, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0719", at, format!("`{}` is given twice", assoc.name()))
}

/// `dyn AsyncFn()`
pub(crate) fn object_of_async_closure(principal: DefId, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0038", at, format!("`{}` cannot be used with `dyn`", principal.name()))
        .note("each `async` closure returns a future of another type")
        .help("take a `dyn Fn` that returns a `Pin<Box<dyn Future>>`")
}

/// `dyn Iterator`
pub(crate) fn object_type_not_given(assoc: DefId, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0191", at, format!("this `dyn` must say what `{}` is", assoc.name())).fix(
        Suggestion::outline(
            "give it among the trait's arguments",
            [Edit::after(at, format!("<{} = /* Type */>", assoc.name()))],
        ),
    )
}

/// `dyn PartialEq`, which is short for `dyn PartialEq<Self>`.
pub(crate) fn object_argument_is_self(principal: DefId, at: HirId) -> Diagnostic {
    let name = principal.name();
    let message =
        format!("an argument of `{name}` defaults to `Self`, which a `dyn` does not know");
    Diagnostic::coded("E0393", at, message)
}

/// `dyn Both<'a, 'b>`, given `trait Both<'a, 'b>: 'a + 'b`.
pub(crate) fn trait_implies_several_lifetimes(at: HirId) -> Diagnostic {
    unclear_object_lifetime("E0227", at)
}

/// `Pair<'a, 'b, dyn Debug>`, given `struct Pair<'a, 'b, T: ?Sized + 'a + 'b>`.
pub(crate) fn several_default_lifetimes(at: HirId) -> Diagnostic {
    unclear_object_lifetime("E0228", at)
}

fn unclear_object_lifetime(code: &str, at: HirId) -> Diagnostic {
    Diagnostic::coded(code, at, "this `dyn` could have several lifetimes")
        .help("write the one that you mean, as in `dyn Trait + 'a`")
}

// ---- Helps that come with an edit

/// `let list: Vec;`
pub(crate) fn add_arguments(edit: Edit) -> Suggestion {
    Suggestion::outline("write the arguments that it lacks", [edit])
}

/// `Option<u8, u8>`
pub(crate) fn remove_arguments(edit: Edit) -> Suggestion {
    Suggestion::likely("leave out those that it does not take", [edit])
}

/// `fn show(value: &Display) {}`
pub(crate) fn add_dyn(edit: Edit) -> Suggestion {
    Suggestion::likely("write `dyn` before it", [edit])
}

/// `fn show(value: Display) {}`
pub(crate) fn add_impl(edit: Edit) -> Suggestion {
    Suggestion::likely("for some one type that has the trait, write `impl` before it", [edit])
}

/// `struct Label(Display);`
pub(crate) fn box_dyn(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("for any type that has the trait, write `dyn`, and box it", edits)
}
