//! Helps that change a value, so that it has the type or the trait that is needed.

use base::{Edit, Suggestion, Symbol, with_article};
use types::*;

/// `greet(name)`, where a `&str` is needed.
pub(crate) fn borrow(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("borrow it", edits)
}

/// `grow(list)` or `grow(&list)`, where a `&mut Vec<u8>` is needed.
pub(crate) fn borrow_mutably(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("borrow it mutably", edits)
}

/// `keep(&text)`, where a `String` is needed.
pub(crate) fn remove_borrow(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("give the value itself, and not a reference to it", edits)
}

/// `double(n)`, given `n: &i32`.
pub(crate) fn dereference(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("dereference it", edits)
}

/// `keep(text)`, given `text: &String`.
pub(crate) fn clone(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("make a value of your own with `clone`", edits)
}

/// `let large: i64 = small;`
pub(crate) fn widen_number(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("convert it, which loses nothing", edits)
}

/// `let count: i32 = list.len();`
pub(crate) fn narrow_number(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("convert it, and panic if it does not fit", edits)
}

/// `let mean: f64 = list.len();`
pub(crate) fn cast_number(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("cast it, which may change its value", edits)
}

/// `let n: u8 = text.parse::<u8>();`, in a function that returns a `Result`.
pub(crate) fn question_mark(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("take the value out with `?`, which returns early if there is none", edits)
}

/// `"a" + "b"`
pub(crate) fn own_left_text(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("`+` adds to a `String`, so make one of the left side", edits)
}

/// `list.map(double)`
pub(crate) fn iterate(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("it is a method of iterators, so ask for one first", edits)
}

/// `if n = 1 {}`
pub(crate) fn compare(edit: Edit) -> Suggestion {
    Suggestion::likely("`=` assigns, and `==` compares", [edit])
}

/// `let price: f64 = 3;`
pub(crate) fn respell_literal(expected: Ty, edit: Edit) -> Suggestion {
    Suggestion::likely(format!("write a literal of the type `{expected}`"), [edit])
}

/// `let name: String = "Ada";`
pub(crate) fn make_owned(expected: Ty, edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely(format!("make {} of it", with_article(expected)), edits)
}

/// `let last: u8 = list.pop();`
pub(crate) fn expect(edits: Vec<Edit>) -> Suggestion {
    Suggestion::outline("take the value out, and panic if there is none", edits)
}

/// `let maybe: Option<u8> = 1;`
pub(crate) fn wrap(maker: &str, edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely(format!("wrap it in `{maker}`"), edits)
}

/// `list.len()?`
pub(crate) fn remove_question_mark(edit: Edit) -> Suggestion {
    Suggestion::likely("this cannot fail, so leave the `?` out", [edit])
}

/// `for c in text {}`
pub(crate) fn iterate_characters(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("ask for its characters", edits)
}

/// `for i in 10 {}`
pub(crate) fn count_up_to(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("to count up to it, write a range", edits)
}

/// `text[0]`
pub(crate) fn take_character(edit: Edit) -> Suggestion {
    Suggestion::likely(
        "characters differ in length, so they must be counted from the start",
        [edit],
    )
}

/// `list[position]`, given `position: i32`.
pub(crate) fn cast_index(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("a position is a `usize`", edits)
}

/// `list[-1]`
pub(crate) fn count_from_end(edit: Edit) -> Suggestion {
    Suggestion::likely(
        "an index is a `usize`: to count from the end, subtract from the length",
        [edit],
    )
}

/// `car.power`, for `car.engine.power`.
pub(crate) fn use_field(field: Symbol, edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely(format!("its field `{field}` would do"), edits)
}

/// `*n`, given `n: u8`.
pub(crate) fn remove_dereference(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("it is the value already, so leave the `*` out", edits)
}

/// `"7" as u8`
pub(crate) fn convert_without_as(edit: Edit) -> Suggestion {
    Suggestion::likely("convert it without `as`", [edit])
}

/// `let list: Vec<u8> = iter.map(double);`
pub(crate) fn collect(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("gather the items with `collect`", edits)
}

/// `if count {}`
pub(crate) fn compare_with_zero(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("a number is no condition, so compare it", edits)
}

/// `if list.pop() {}`
pub(crate) fn test_for_value(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("ask whether there is a value", edits)
}

/// `Err("bad")`, where the error is a `Box<dyn Error>`.
pub(crate) fn convert_with_into(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("convert it with `into`", edits)
}

/// `let first: Option<u8> = list.first();`
pub(crate) fn convert_inside(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("a method converts the one into the other", edits)
}

/// `list.pop()?`, in a function that returns a `Result`.
pub(crate) fn supply_error(edits: Vec<Edit>) -> Suggestion {
    Suggestion::outline("say which error a `None` stands for", edits)
}

/// `file.write_all("text")`
pub(crate) fn take_bytes(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("give its bytes", edits)
}

/// `fn sorted(mut list: Vec<u8>) -> Vec<u8> { list.sort() }`
pub(crate) fn give_after_change(method: Symbol, edit: Edit) -> Suggestion {
    Suggestion::likely(format!("`{method}` gives nothing back, so give the value after it"), [edit])
}

/// `let count: u8 = total.to_string();`
pub(crate) fn remove_last_call(method: Symbol, edit: Edit) -> Suggestion {
    Suggestion::likely(format!("it has the right type before `{method}` is called"), [edit])
}

/// `let last: u8 = -1;`
pub(crate) fn write_largest(edit: Edit) -> Suggestion {
    Suggestion::likely(
        "it cannot be negative; if all bits set are meant, that is its `MAX`",
        [edit],
    )
}

/// `[String::new(); 3]`
pub(crate) fn repeat_by_cloning(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("an array copies the value, where `vec!` clones it", edits)
}

/// `text.parse::<u8>()`, returned where the error is a `Box<dyn Error>`.
pub(crate) fn convert_error(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("`?` converts the error, and `Ok` wraps the value again", edits)
}

/// `println!("{}", vec![1])`
pub(crate) fn show_with_debug(edit: Option<Edit>) -> Suggestion {
    Suggestion::likely("it implements `Debug`, which `{:?}` shows", edit)
}
