//! Errors about a lifetime that is not known to be long enough.

use base::{DefId, Diagnostic, HirId, Origin, Suggestion};
use traits::errors::describe_region;
use traits::regions::Unmet;
use types::{Region, TraitRef};

/// `where &'a T: Add` is in scope, and `for<'a> &'a T: Add` is needed.
pub fn bound_not_for_every_lifetime(at: Origin, bound: Option<TraitRef>) -> Diagnostic {
    let message = match bound {
        Some(bound) => format!("`{bound}` is not known to hold for every lifetime"),
        None => "an associated type here is not known for every lifetime".to_owned(),
    };
    Diagnostic::coded("E0277", at, message).help("write the bound in scope with `for<'a>`")
}

/// `fn chars(text: &str) -> impl Sized + use<> { text }`
pub fn uncaptured(
    at: Origin,
    opaque: DefId,
    region: Region,
    fix: Option<Suggestion>,
) -> Diagnostic {
    let held = describe_region(region);
    let message = format!("this value holds on to {held}, which its `impl Trait` does not capture");
    Diagnostic::coded("E0700", at, message)
        .label(HirId::of_owner(opaque), "callers see only this")
        .fix_or_help(fix, format!("list `{region}` among what it captures, in a bound `use<..>`"))
}

/// `let first = |text| text;` is passed where `for<'a> Fn(&'a str) -> &'a str` is needed.
pub fn not_general_enough(unmet: &Unmet) -> Diagnostic {
    traits::errors::not_general_enough(unmet)
        .help("if it is a closure, write `&_` as the type of its reference parameters")
}

/// `let mut kept = None; let keep = |n: &u8| kept = Some(n);`
pub fn escapes_from_closure(at: Origin) -> Diagnostic {
    Diagnostic::coded("E0521", at, "a reference escapes from the closure")
        .here("it is good only during one call, and is kept longer here")
}

/// `fn start(n: &u8) { thread::spawn(move || *n); }`
pub fn escapes_from_function(at: Origin, given: &str) -> Diagnostic {
    Diagnostic::coded("E0521", at, "a reference escapes from the function")
        .here(format!("this needs `'static`, and is given {given}"))
}

/// `fn second<'a>(a: &'a u8, b: &u8) -> &'a u8 { b }`
pub fn parameter_needs_lifetime(at: Origin, named: Region, parameter: HirId) -> Diagnostic {
    Diagnostic::coded("E0621", at, format!("a parameter's type must mention `{named}`"))
        .here(format!("this needs `{named}`"))
        .label(parameter, "the lifetime that is left out here is a different one")
}

/// One of the two lifetimes in [`may_not_be_long_enough`].
pub struct Lifetime {
    pub region: Region,
    /// What a sentence calls it.
    pub words: String,
    pub is_declared: bool,
    /// The parameter that it is elided in. That is the only way to tell one that has no name.
    pub elided_in: Option<HirId>,
}

/// `fn second<'a, 'b>(a: &'a u8, b: &'b u8) -> &'a u8 { b }`
pub fn may_not_be_long_enough(at: Origin, longer: &Lifetime, shorter: &Lifetime) -> Diagnostic {
    let first = &longer.words;
    let second = if *first == shorter.words { "another" } else { &shorter.words };
    let mut error = Diagnostic::error(at, "a lifetime may not be long enough")
        .here(format!("here {first} must outlive {second}"));

    if longer.is_declared && shorter.is_declared {
        let bound = format!("{}: {}", longer.region, shorter.region);
        error = error.help(format!("add the bound `{bound}`, or use one lifetime for both"));
    }
    if let Some(parameter) = longer.elided_in {
        error = error.label(parameter, "the lifetime that is too short is left out here");
    }
    if let Some(parameter) = shorter.elided_in {
        error = error.label(parameter, "the lifetime that it must outlive is left out here");
    }
    error
}
