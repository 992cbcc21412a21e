//! Structs, enums, unions, functions, generic parameters, and traits that cannot be `dyn`.

use base::{DefId, Diagnostic, HirId, Symbol, with_article};
use types::*;

use super::about_item;
use crate::dyn_compatibility::{MemberObstacle, Obstacle};
use crate::functions::BadMain;

/// `struct List { next: Option<List> }`
pub(crate) fn infinite_size(adt: DefId) -> Diagnostic {
    about_item(
        "E0072",
        adt,
        format!("`{}` contains itself, so its size would be infinite", adt.name()),
    )
}

/// `enum Level { Low = 1, High = 1 }`
pub(crate) fn repeated_discriminant(adt: DefId, variant: DefId) -> Diagnostic {
    about_item(
        "E0081",
        adt,
        format!("`{}` has the same discriminant as an earlier variant", variant.name()),
    )
}

/// `#[repr(u8)] enum Void {}`
pub(crate) fn repr_without_variants(adt: DefId) -> Diagnostic {
    about_item("E0084", adt, "an enum with no variants has no discriminant to represent")
}

/// `enum Reply { Data(u8) = 1, Empty }`
pub(crate) fn discriminants_need_repr(adt: DefId) -> Diagnostic {
    about_item(
        "E0732",
        adt,
        "an enum with both fields and discriminants must give their type with `repr`",
    )
}

/// `#[repr(transparent)] enum Either { Left(u8), Right(u8) }`
pub(crate) fn transparent_needs_one_variant(adt: DefId) -> Diagnostic {
    about_item("E0731", adt, "a `transparent` enum needs exactly one variant")
}

/// `#[repr(transparent)] struct Pair(u8, u8);`
pub(crate) fn transparent_needs_one_field(adt: DefId) -> Diagnostic {
    about_item("E0690", adt, "only one field of a `transparent` type may take any room")
}

/// `#[repr(packed)] struct Header(Page);`, where `Page` has `#[repr(align(4096))]`.
pub(crate) fn packed_holds_aligned(adt: DefId) -> Diagnostic {
    about_item("E0588", adt, "a `packed` type cannot hold one with `repr(align)`")
}

/// `union Slot { name: String }`
pub(crate) fn union_field_needs_drop(ty: Ty, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0740", at, format!("a union cannot know when to drop {}", with_article(ty)))
        .help("wrap it in `ManuallyDrop`")
}

/// `struct Id<T>(u32);`
pub(crate) fn unused_by_fields(param: Symbol, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0392", at, format!("no field uses `{param}`"))
        .help("remove it, or add a field of type `PhantomData` that uses it")
}

/// `type Id<T> = u32;`
pub(crate) fn unused_by_alias(param: Symbol, at: HirId) -> Diagnostic {
    Diagnostic::coded("E0091", at, format!("this alias does not use `{param}`"))
}

/// `struct Scaled<const BY: f32>;`
pub(crate) fn bad_const_parameter_type(ty: Ty, at: HirId) -> Diagnostic {
    Diagnostic::error(at, format!("a const parameter cannot be {}", with_article(ty)))
        .note("it is an integer, a `bool` or a `char`")
}

/// `fn parse<T = u8>() {}`
pub(crate) fn default_not_allowed(at: HirId) -> Diagnostic {
    let message = "only a parameter of a type or a trait can have a default";
    Diagnostic::lint("invalid_type_param_default", at, message)
}

/// `extern "Rust" { fn log(count: u8, ...); }`
pub(crate) fn variadic_rust_function(function: DefId) -> Diagnostic {
    about_item("E0045", function, "only a C function can take `...`")
}

/// `#[track_caller] extern "C" fn callback() {}`
pub(crate) fn c_function_tracks_caller(function: DefId) -> Diagnostic {
    about_item("E0737", function, "a C function has no way to be told its caller")
}

/// `fn main(count: u8) {}`
pub(crate) fn bad_main(problem: BadMain, main: DefId) -> Diagnostic {
    let (code, message) = match problem {
        BadMain::Generic => ("E0131", "`main` cannot be generic"),
        BadMain::WhereClause => ("E0646", "`main` cannot have a `where` clause"),
        BadMain::Parameters => ("E0580", "`main` cannot have parameters"),
        BadMain::Async => ("E0752", "`main` cannot be `async`: nothing would poll its future"),
        BadMain::NotSafeRust => ("E0308", "`main` must be a safe Rust function"),
    };
    about_item(code, main, message)
}

/// `fn area(self: u8)`. `reached` is the last type that the receiver dereferences to.
pub(crate) fn bad_receiver(receiver: Ty, reached: Ty, at: HirId) -> Diagnostic {
    let code = if matches!(reached.kind(), TyKind::Param(_)) { "E0801" } else { "E0307" };
    Diagnostic::coded(code, at, format!("`self` cannot be {}", with_article(receiver)))
        .note("it is `Self`, or a reference, `Box`, `Rc`, `Arc` or `Pin` of that")
}

/// The note under "`Clone` cannot be used with `dyn`".
pub(crate) fn describe_obstacle(obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::RequiresSized => "it requires `Self: Sized`".to_owned(),
        Obstacle::SupertraitUsesSelf(bound) => {
            let name = bound.trait_name();
            format!("its supertrait `{name}` has `Self` in an argument, written or by default")
        }
        Obstacle::BoundUsesSelf(bound) => format!("its bound `{bound}` uses the type `Self`"),
        Obstacle::Member(member, why) => format!("`{}` {}", member.name(), describe_member(why)),
    }
}

fn describe_member(obstacle: MemberObstacle) -> &'static str {
    match obstacle {
        MemberObstacle::Constant => "is a constant",
        MemberObstacle::Generic => "is generic",
        MemberObstacle::NoReceiver => "has no `self`",
        MemberObstacle::IndirectReceiver => "takes `self` behind more than one pointer",
        MemberObstacle::BoundUsesSelf => "has a bound that uses the type `Self`",
        MemberObstacle::WhereClauseUsesSelf => "has a `where` clause that uses the type `Self`",
        MemberObstacle::SignatureUsesSelf => "uses the type `Self`",
        MemberObstacle::Async => "is `async`, so each impl returns a future of another type",
        MemberObstacle::ReturnsOpaque => "returns `impl Trait`, which is another type in each impl",
    }
}
