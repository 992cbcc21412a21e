//! The words of each help that comes with an edit. [`suggestions`](crate::suggestions) finds the edits.

use base::{DefId, Edit, Origin, Suggestion, Symbol, near_names};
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

/// `let n: u8 = answer;`
pub(crate) fn call(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("call the function", edits)
}

/// `let n: u8 = text.parse::<u8>();`, in a function that returns a `Result`.
pub(crate) fn question_mark(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("take the value out with `?`, which returns early if there is none", edits)
}

/// `if n < 0 { -1 }`, with more code after it.
pub(crate) fn add_return(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("to leave the function with this value, write `return`", edits)
}

/// `for n in all { seen.insert(n) }`
pub(crate) fn add_semicolon(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("to throw the value away, end the line with `;`", edits)
}

/// `"a" + "b"`
pub(crate) fn own_left_text(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("`+` adds to a `String`, so make one of the left side", edits)
}

/// `list.map(double)`
pub(crate) fn iterate(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("it is a method of iterators, so ask for one first", edits)
}

/// `"text".len`
pub(crate) fn call_method(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("it is a method: add `()` to call it", edits)
}

/// `fn add(a: u8, b: u8) { a + b }`
pub(crate) fn add_return_type(edit: Edit) -> Suggestion {
    Suggestion::likely("to return this value, give the function a return type", [edit])
}

/// `fn one() -> u8 { 1; }`
pub(crate) fn remove_semicolon(edit: Edit) -> Suggestion {
    Suggestion::likely("remove the `;`, and this is the value of the block", [edit])
}

/// `fn run() -> Result<(), String> { work(); }`
pub(crate) fn end_with_ok(edit: Edit) -> Suggestion {
    Suggestion::likely("say that all went well", [edit])
}

/// `if n = 1 {}`
pub(crate) fn compare(edit: Edit) -> Suggestion {
    Suggestion::likely("`=` assigns, and `==` compares", [edit])
}

/// `let words = text.split(' ').collect();`
pub(crate) fn choose_collection(edit: Edit) -> Suggestion {
    Suggestion::likely("say what kind of collection to make", [edit])
}

/// `let price: f64 = 3;`
pub(crate) fn respell_literal(expected: Ty, edit: Edit) -> Suggestion {
    Suggestion::likely(format!("write a literal of the type `{expected}`"), [edit])
}

/// `let name: String = "Ada";`
pub(crate) fn make_owned(expected: Ty, edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely(format!("make a `{expected}` of it"), edits)
}

/// `let last: u8 = list.pop();`
pub(crate) fn expect(edits: Vec<Edit>) -> Suggestion {
    Suggestion::outline("take the value out, and panic if there is none", edits)
}

/// `let maybe: Option<u8> = 1;`
pub(crate) fn wrap(maker: &str, edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely(format!("wrap it in `{maker}`"), edits)
}

/// `fn main() { work()?; }`
pub(crate) fn return_a_result(edits: [Edit; 2]) -> Suggestion {
    Suggestion::likely("have the function return a `Result`", edits)
}

/// `let list = Vec::new();`
pub(crate) fn annotate(edit: Edit) -> Suggestion {
    Suggestion::outline("write the variable's type", [edit])
}

/// `println!("{point:?}")`, given `struct Point;`.
pub(crate) fn derive(names: &str, adt: DefId, edit: Edit) -> Suggestion {
    Suggestion::likely(format!("derive `{names}` for `{}`", adt.name()), [edit])
}

/// `fn show<T>(value: T) { println!("{value}") }`
pub(crate) fn add_bound(param: Symbol, bound: &str, edit: Edit) -> Suggestion {
    Suggestion::likely(format!("require `{bound}` of every `{param}`"), [edit])
}

/// `stdout().flush()`
pub(crate) fn import_trait(path: &str, edit: Option<Edit>) -> Suggestion {
    Suggestion::likely(format!("a trait has it, but is not in scope: add `use {path};`"), edit)
}

/// `list.psuh(1)`
pub(crate) fn respell_name<'a>(
    name: Symbol,
    at: Origin,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<Suggestion> {
    let near = *near_names(name.as_str(), candidates).first()?;
    Some(Suggestion::likely(format!("did you mean `{near}`?"), [Edit::replace(at, near)]))
}

/// `let get = if up { || a } else { || b };`
pub(crate) fn box_closures(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("each closure has a type of its own, so box them as one `dyn`", edits)
}
