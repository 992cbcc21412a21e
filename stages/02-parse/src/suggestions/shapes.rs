//! The slips that take more than a change of one word: a wrong order, or missing brackets.
//!
//! Where two guesses parse equally far, the earlier one wins.

use base::near_names;

use super::declarations::*;
use super::expressions::*;
use super::{Change, Guess, Scene};

type Shape = fn(&Scene) -> Option<Vec<Change>>;

const SHAPES: &[(Shape, &str)] = &[
    (conditional_operator, "Rust has no `?:`, since an `if` gives a value"),
    (statement_without_semicolon, "a `;` may be missing"),
    (single_colon, "the parts of a path are joined by `::`"),
    (label_without_quote, "a label starts with `'`"),
    (declaration_without_let, "a variable is declared with `let`"),
    (type_before_function, "a function starts with `fn`, and its return type follows `->`"),
    (type_before_variable, "a variable is declared as `let name: Type`"),
    (type_before_name, "the name comes first, and then its type"),
    (constant_without_type, "the type of a constant or a static must be written"),
    (arguments_without_colons, "in an expression, generic arguments follow `::`"),
    (arguments_without_angles, "generic arguments go in angle brackets"),
    (
        cast_before_less_than,
        "after a type, `<` starts generic arguments, so put the cast in parentheses",
    ),
    (cast_as_in_c, "a cast is written with `as`"),
    (chained_comparison, "make two comparisons, and join them with `&&`"),
    (increment_before, "Rust has no `++`"),
    (counting_loop, "count with a range"),
    (loop_in_parentheses, "`for` takes no parentheses"),
    (tuple_without_parentheses, "a tuple pattern needs its parentheses"),
    (array_in_braces, "an array is written in square brackets"),
    (statement_without_braces, "even one statement needs braces here"),
    (closure_without_braces, "a closure that has a return type needs braces"),
    (arm_without_braces, "an arm with several statements needs braces"),
    (alternatives_with_commas, "the alternatives of a pattern are joined by `|`"),
    (two_variables_in_one_let, "each variable has a `let` of its own"),
    (function_without_parentheses, "a function needs its parentheses, even with no parameters"),
    (keyword_before_field, "a field is only a name and a type; `mut` goes on the variable"),
    (arrow_function, "a closure's parameters stand between bars"),
    (new_before_type, "a value is made by a function of its type, by custom called `new`"),
    (named_argument, "arguments go by position, and have no names"),
    (brackets_after_type, "an array's type is `[Type; length]`, and one that can grow is a `Vec`"),
    (value_without_equals, "a value is given with `=`"),
    (other_mark_for_semicolon, "a `;` is needed here"),
    (else_without_if, "another condition follows `else if`"),
    (mut_without_ampersand, "a mutable reference is written `&mut`"),
    (struct_in_condition, "in a condition, a struct literal needs parentheses around it"),
    (values_without_parentheses, "several values are one tuple, in parentheses"),
    (typed_loop_variable, "the variable of a `for` takes its type from the items"),
    (generics_before_name, "generic parameters follow the name"),
    (method_without_call, "a method needs its parentheses"),
    (angle_left_open, "a `>` may be missing"),
    (fields_without_struct, "fields stand in a struct literal, which starts with the type"),
    (mut_before_tuple, "each variable has a `mut` of its own"),
    (slice_with_colon, "a range is written with `..`"),
    (misplaced_lifetime, "a lifetime stands just after the `&`"),
    (fraction_without_zero, "a number starts with a digit"),
    (keyword_as_name, "a keyword is a name only with `r#` before it"),
];

pub(super) fn guesses(scene: &Scene) -> Vec<Guess> {
    let guess = |&(shape, help): &(Shape, _)| Some(Guess { help, changes: shape(scene)? });
    SHAPES.iter().filter_map(guess).collect()
}

/// A name that is near a keyword, at the rejected terminal or up to two before: `retrun n;`.
pub(super) fn misspelt_keywords(scene: &Scene) -> Vec<Guess> {
    #[rustfmt::skip]
    const KEYWORDS: [&str; 20] = [
        "break", "const", "continue", "else", "enum", "fn", "for", "if", "impl", "let", "loop",
        "match", "mod", "mut", "pub", "return", "struct", "trait", "use", "while",
    ];
    let mut guesses = Vec::new();
    for at in (scene.at.saturating_sub(2)..=scene.at)
        .filter(|&at| scene.is_name(at) && scene.text(at).len() > 1)
    {
        for keyword in near_names(scene.text(at), KEYWORDS) {
            let changes = vec![Change::replace(at..at + 1, keyword)];
            guesses.push(Guess { help: "a keyword may be misspelt", changes });
        }
    }
    guesses
}
