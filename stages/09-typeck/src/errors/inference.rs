//! Types that disagree, and types that nothing decides.

use base::{DefId, Diagnostic, HirId};
use types::*;

const MUST_BE_KNOWN: &str = "the type must be known by this point";

/// `let n: u8 = true;`
pub(crate) fn mismatch(found: Ty, expected: Ty, at: HirId) -> Diagnostic {
    let error = Diagnostic::coded("E0308", at, "mismatched types")
        .here(format!("expected `{expected}`, found `{found}`"));
    if found.erase_all_regions() == expected.erase_all_regions() {
        error.note(
            "they differ in a `for<'a>`: one is for every lifetime where the other is for one",
        )
    } else {
        error
    }
}

/// `let list = Vec::new();`, and no more.
pub(crate) fn annotations_needed(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0282", at, "type annotations needed")
        .here("nothing decides the whole of this type")
}

/// `let word; word.len();`. `variable` is where a type could be written, if there is such a place.
pub(crate) fn needed_too_early(variable: Option<HirId>, at: HirId) -> Diagnostic {
    match variable {
        Some(variable) => annotations_needed(variable).label(at, MUST_BE_KNOWN),
        None => annotations_needed(at).here(MUST_BE_KNOWN),
    }
}

/// `let value = Default::default();`
pub(crate) fn unclear_impl(of_trait: DefId, at: HirId) -> Diagnostic {
    let name = of_trait.name();
    Diagnostic::coded("E0790", at, format!("it is unclear whose impl of `{name}` this is from"))
        .help(format!("name the type: `<Type as {name}>::..`"))
}

/// `let total = [1, 2].iter().sum();`
pub(crate) fn unclear_bound(unknown: HirId, goal: TraitRef, at: HirId) -> Diagnostic {
    several_types_would_do("E0283", unknown, goal, at)
}

/// `let number = "1".parse().unwrap();`, which also leaves the type of the error open.
pub(crate) fn unclear_associated_type(unknown: HirId, goal: TraitRef, at: HirId) -> Diagnostic {
    several_types_would_do("E0284", unknown, goal, at)
}

fn several_types_would_do(code: &str, unknown: HirId, goal: TraitRef, at: HirId) -> Diagnostic {
    Diagnostic::coded(code, unknown, "type annotations needed")
        .label(at, format!("several types would satisfy `{goal}`"))
}

/// `zeros();`, given `fn zeros<const N: usize>() -> [u8; N]`.
pub(crate) fn unclear_constant(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0284", at, "type annotations needed")
        .here("nothing decides a constant in this type")
}

/// `load()?;` in edition 2021, given `fn load<T: Default>() -> Option<T>`.
pub(crate) fn needs_unit_fallback(goal: TraitRef, at: HirId) -> Diagnostic {
    let message = "this compiles only because an undecided type falls back to `()`";
    Diagnostic::lint("dependency_on_unit_never_type_fallback", at, message)
        .note(format!("in edition 2024 it falls back to `!`, and `{goal}` does not hold"))
        .help("write the type out")
}

/// `if done { return } else { unsafe { mem::zeroed() } };`
pub(crate) fn fallback_in_unsafe_call(function: DefId, at: HirId) -> Diagnostic {
    let message =
        format!("only a fallback decides a type that the unsafe `{}` works on", function.name());
    Diagnostic::lint("never_type_fallback_flowing_into_unsafe", at, message)
        .note("it is `()` before edition 2024, and from then on `!`, of which no value may exist")
        .help("write the type out")
}
