//! Why the vectoriser gave up on a loop, in words that need no knowledge of LLVM.

/// Some words of a remark, and what it means. The first that fits is taken.
const OBSTACLES: &[(&str, &str)] = &[
    (
        "reorder floating-point",
        "its floats would be combined in another order, which could change the result",
    ),
    ("potentially faulting", "it can stop early, and to read ahead might be to read past the end"),
    ("number of loop iterations", UNCOUNTED),
    ("latch exit count", UNCOUNTED),
    ("uncountable loop", UNCOUNTED),
    ("early exit", LEFT_EARLY),
    ("uncountable exit", LEFT_EARLY),
    ("exiting", LEFT_EARLY),
    ("call instruction", CALLS),
    ("library call", CALLS),
    ("unsupported terminator", "it makes a call that may unwind"),
    ("switch", "it has a branch that goes many ways"),
    ("identified as reduction", CARRIES),
    ("induction variable", "LLVM finds no counter in it that goes up by even steps"),
    ("used outside the loop", "a value that it computes is used after it"),
    ("unsafe dependent memory", "one turn may use memory that another one writes"),
    ("identify array bounds", "LLVM cannot tell which addresses it will touch"),
    ("reorder memory operations", OVERLAPS),
    ("memory dependencies at runtime", OVERLAPS),
    ("loop invariant address", "every turn writes to the same address"),
    ("atomic ordering or volatile", "it has an atomic or volatile access"),
    (
        "substituted for a select",
        "it has a branch that guards work which is not safe in every lane",
    ),
    ("control flow is not understood", "its branches do not have a shape that LLVM can handle"),
    ("return type cannot", NO_VECTOR_FORM),
    ("instruction cannot be vectorized", NO_VECTOR_FORM),
    (
        "vectorization is not beneficial",
        "LLVM reckons that it would be no faster on this processor",
    ),
    ("trip count is below", "it has too few turns"),
    ("optimizing for size", NOT_WORTH_IT),
    ("-Os/-Oz", NOT_WORTH_IT),
];

pub(super) const CARRIES: &str =
    "each turn needs a value from the turn before, in a way that LLVM cannot split into lanes";
pub(super) const UNCOUNTED: &str = "LLVM cannot count its turns before it starts";
const LEFT_EARLY: &str = "it can be left part of the way through";
pub(super) const CALLS: &str = "it calls something that has no vector form";
const OVERLAPS: &str = "LLVM cannot show that what it writes does not overlap what it reads";
pub(super) const NO_VECTOR_FORM: &str = "it has an operation with no vector form";
const NOT_WORTH_IT: &str = "it has too few turns, or runs too seldom, to be worth more code";

/// `None` for a remark that gives no cause.
pub(super) fn obstacle(remark: &str) -> Option<String> {
    let lowered = remark.to_lowercase();
    let known = OBSTACLES.iter().find(|(words, _)| lowered.contains(&words.to_lowercase()));
    if let Some((_, meaning)) = known {
        return Some((*meaning).to_owned());
    }
    let cause = remark.strip_prefix("loop not vectorized: ")?.lines().next()?;
    Some(format!("LLVM says \"{cause}\""))
}
