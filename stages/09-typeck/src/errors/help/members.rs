//! Helps for calls, fields, methods and patterns.

use base::{Edit, Suggestion, Symbol};
use types::*;

/// `let n: u8 = answer;`
pub(crate) fn call(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("call the function", edits)
}

/// `for n in all { seen.insert(n) }`
pub(crate) fn add_semicolon(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("to throw the value away, end the line with `;`", edits)
}

/// `"text".len`
pub(crate) fn call_method(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("it is a method: add `()` to call it", edits)
}

/// `stdout().flush()`
pub(crate) fn import_trait(path: &str, edit: Option<Edit>) -> Suggestion {
    Suggestion::likely(format!("a trait has it, but is not in scope: add `use {path};`"), edit)
}

/// `add(1)`
pub(crate) fn add_arguments(edit: Edit) -> Suggestion {
    Suggestion::outline("give it an argument for each parameter", [edit])
}

/// `add(1, 2, 3)`
pub(crate) fn remove_arguments(edit: Edit) -> Suggestion {
    Suggestion::likely("leave out what it does not take", [edit])
}

/// `greet(3, "Ada")`
pub(crate) fn swap_arguments(edits: [Edit; 2]) -> Suggestion {
    Suggestion::likely("these two may be the wrong way round", edits)
}

/// `Some(1, 2)`
pub(crate) fn make_tuple(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("these are one tuple, which has parentheses of its own", edits)
}

/// `None()`
pub(crate) fn remove_call(edit: Edit) -> Suggestion {
    Suggestion::likely("it is a value already, so leave the parentheses out", [edit])
}

/// `2(n + 1)`
pub(crate) fn multiply(edit: Edit) -> Suggestion {
    Suggestion::likely("to multiply, write `*`", [edit])
}

/// `iter.map(|| 0)`
pub(crate) fn ignore_arguments(edit: Edit) -> Suggestion {
    Suggestion::likely("take each argument, with `_` for one that is not needed", [edit])
}

/// `list.iter().map(|n: u8| n)`
pub(crate) fn infer_parameters(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("leave the parameters' types out, and they are inferred", edits)
}

/// `list.iter().map(double)`
pub(crate) fn call_from_closure(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("call it from a closure, which can adapt the argument", edits)
}

/// `let shape: Shape = Shape::Circle;`
pub(crate) fn call_with_arguments(edits: Vec<Edit>) -> Suggestion {
    Suggestion::outline("call it, with its arguments", edits)
}

/// `file.drop()`
pub(crate) fn drop_early(edit: Edit) -> Suggestion {
    Suggestion::likely("`drop(value)` drops a value early", [edit])
}

/// `list.0`
pub(crate) fn use_index(edit: Edit) -> Suggestion {
    Suggestion::likely("an element is reached with `[..]`", [edit])
}

/// `pair[0]`
pub(crate) fn use_tuple_field(edit: Edit) -> Suggestion {
    Suggestion::likely("a tuple's parts are fields, and are reached with `.`", [edit])
}

/// `shared.push(1)`, given `shared: RefCell<Vec<u8>>`.
pub(crate) fn reach_inside(cell: &str, edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely(format!("reach what is inside the `{cell}` first"), edits)
}

/// `point.x()`
pub(crate) fn read_field(edit: Edit) -> Suggestion {
    Suggestion::likely("it is a field, so leave the parentheses out", [edit])
}

/// `button.on_click()`
pub(crate) fn call_field(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("to call what a field holds, put the field in parentheses", edits)
}

/// `point.new()`
pub(crate) fn call_through_type(edit: Edit) -> Suggestion {
    Suggestion::likely("it takes no `self`, so it is called through its type", [edit])
}

/// `Shape::Circle(1)`, given `Circle { radius: u8 }`.
pub(crate) fn name_fields(edit: Edit) -> Suggestion {
    Suggestion::outline("give each field its value by name", [edit])
}

/// `Meters { length: 1 }`, given `struct Meters(u8);`.
pub(crate) fn list_in_order(edit: Edit) -> Suggestion {
    Suggestion::likely("its fields have no names, and go in parentheses", [edit])
}

/// `Point { x: 1 }`
pub(crate) fn add_fields(edit: Edit) -> Suggestion {
    Suggestion::outline("give every field a value", [edit])
}

/// The pattern `Shape::Circle(r)`, given `Circle { radius: u8 }`.
pub(crate) fn match_fields(edit: Edit) -> Suggestion {
    Suggestion::likely("its fields have names, and go in braces", [edit])
}

/// The pattern `Shape::Rect(width)`.
pub(crate) fn ignore_fields(edit: Edit) -> Suggestion {
    Suggestion::likely("`_` stands for a field that does not matter", [edit])
}

/// `let Point { x } = point;`
pub(crate) fn ignore_other_fields(edit: Option<Edit>) -> Suggestion {
    Suggestion::likely("`..` stands for the fields that do not matter", edit)
}

/// `match name { "Ada" => .. }`, given `name: String`.
pub(crate) fn match_as_str(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("a literal matches a `&str`, so ask for one", edits)
}

/// `let [a, b] = list;`, given `list: Vec<u8>`.
pub(crate) fn match_as_slice(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("match on a slice of it", edits)
}

/// `fn greet(&name: String)`
pub(crate) fn move_reference_to_type(edits: [Edit; 2]) -> Suggestion {
    Suggestion::likely("to take a reference, write the `&` in the type", edits)
}

/// `for &n in list {}`
pub(crate) fn remove_reference_pattern(edit: Edit) -> Suggestion {
    Suggestion::likely("there is no such reference to look through", [edit])
}

/// `0..10.rev()`
pub(crate) fn enclose_range(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("to call it on the range, put that in parentheses", edits)
}

/// `value.name()`, where two traits have a `name`.
pub(crate) fn name_the_trait(of_trait: Symbol, edit: Edit) -> Suggestion {
    Suggestion::likely(format!("to call that of `{of_trait}`, name the trait"), [edit])
}

/// `by_point.get(&point)`, where `Point` is not `Hash`. With no `fix`, the words stand alone.
pub(crate) fn meet_bound(member: Symbol, bound: TraitRef, fix: Option<Suggestion>) -> Suggestion {
    let reason = format!("it has `{member}` only where `{bound}`");
    match fix {
        Some(fix) => Suggestion { message: format!("{reason}, so {}", fix.message), ..fix },
        None => Suggestion::likely(reason, []),
    }
}

/// `args.get(1).unwrap_or("none")`
pub(crate) fn coerce_other_value(edits: [Edit; 2]) -> Suggestion {
    Suggestion::likely("`map_or` lets the value inside become the type of the default", edits)
}
