//! The slips that one or two terminals make: habits from other languages, and things left out.
//!
//! Where two guesses parse equally far, the earlier row wins.

use super::{Change, Guess, Scene};

/// What was written, with its terminals apart and `/` between alternatives; what Rust has; the help.
#[rustfmt::skip]
const REPLACED: &[(&str, &str, &str)] = &[
    // Words
    ("def/function/func/fun/void/Fn", "fn", "a function starts with `fn`"),
    ("class/Struct", "struct", "a type with fields is a `struct`, and its methods go in an `impl`"),
    ("interface", "trait", "what several types can do is declared in a `trait`"),
    ("implement/implements", "impl", "the keyword is `impl`"),
    ("extends", ":", "a trait builds on another after a `:`"),
    ("public/export", "pub", "the keyword is `pub`"),
    ("private", "", "what is not `pub` is private"),
    ("import/include/using/require", "use", "a name is imported with `use`"),
    ("var/auto/val/Let", "let", "a variable is declared with `let`"),
    ("mut let", "let mut", "`mut` comes after `let`"),
    ("mut mut", "mut", "one `mut` is enough"),
    ("mut &", "&mut ", "`mut` comes after the `&`"),
    ("const mut", "static mut", "a constant cannot change, and a `static mut` can"),
    ("elif/elsif/elseif", "else if", "another condition follows `else if`"),
    ("switch", "match", "Rust chooses among cases with `match`"),
    ("case", "", "an arm starts with its pattern"),
    ("foreach", "for", "the keyword is `for`"),
    ("of", "in", "a loop is written `for item in items`"),
    ("then", "", "the block follows the condition at once"),
    // Operators
    ("and", "&&", "\"and\" is written `&&`"),
    ("or", "||", "\"or\" is written `||`"),
    ("not/~", "!", "\"not\" is written `!`, for bits too"),
    ("== =", "==", "`==` compares, and never converts"),
    ("!= =/< >", "!=", "\"not equal\" is written `!=`"),
    ("= <", "<=", "\"at most\" is written `<=`"),
    ("+ +", " += 1", "Rust has no `++`"),
    ("- -", " -= 1", "Rust has no `--`"),
    ("...", "..=", "a range that includes its end is written `..=`"),
    ("||/or", " |", "the alternatives of a pattern are joined by `|`"),
    // Punctuation
    ("...", "..", "the other fields are taken with `..`"),
    (";", ",", "these are separated by `,`"),
    (";/,/>/=>", "", "nothing is needed here"),
    ("->/:/=", " =>", "the pattern of an arm is followed by `=>`"),
    (":/=>", " ->", "a return type follows `->`"),
    ("=>", ">=", "\"at least\" is written `>=`"),
    ("->", ".", "`.` reaches a field or a method, through a reference too"),
    ("=", ":", "the name is followed by `:` here"),
    (".", "::", "the parts of a path are joined by `::`"),
    (":", " in", "a loop is written `for item in items`"),
    // A keyword in the wrong place
    ("mut", "let mut", "a variable is declared with `let`"),
    ("fn", "Fn", "the trait of what can be called is `Fn`"),
    ("let mut", "static mut", "outside a function, what can change is a `static mut`"),
    ("let", "const", "outside a function, a value is named with `const` or `static`"),
    ("static fn", "fn", "a function with no `self` is static already"),
    ("for let", "for", "the variable of a `for` needs no `let`"),
    ("pub", "", "this cannot be `pub`"),
];

/// What may be missing before the rejected terminal, and the help.
const LEFT_OUT: &[(&str, &str)] = &[
    (":", "a `:` goes between a name and what it is"),
    (",", "a `,` may be missing"),
    (" in", "a loop is written `for item in items`"),
    (" for", "a trait is given to a type with `impl Trait for Type`"),
    (" =>", "the pattern of an arm is followed by `=>`"),
    (" ->", "a return type follows `->`"),
    ("fn ", "a function starts with `fn`"),
    ("struct ", "a type with fields starts with `struct`"),
    ("const ", "a raw borrow is `&raw const` or `&raw mut`"),
];

pub(super) fn guesses(scene: &Scene) -> Vec<Guess> {
    let mut guesses = Vec::new();
    for &(alternatives, right, help) in REPLACED {
        for wrong in alternatives.split('/') {
            // The parser may take all of the wrong words, and stop only at what follows them.
            let length = wrong.split(' ').count();
            for start in scene.at.saturating_sub(length).max(1)..=scene.at {
                if (start..).zip(wrong.split(' ')).all(|(at, word)| scene.text(at) == word) {
                    let changes = vec![Change::replace(start..start + length, right)];
                    guesses.push(Guess { help, changes });
                }
            }
        }
    }

    for &(missing, help) in LEFT_OUT {
        guesses.push(Guess { help, changes: vec![Change::insert(scene.at, missing)] });
        // A name may start an item, as the path of a macro, so a missing keyword is seen late.
        if matches!(missing, "fn " | "struct ") && scene.is_name(scene.at - 1) {
            guesses.push(Guess { help, changes: vec![Change::insert(scene.at - 1, missing)] });
        }
    }
    guesses
}
